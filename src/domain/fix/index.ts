import { criterionOf, lostChecks } from '../checks.js';
import { applyEdit } from '../edit.js';
import { checkCommands } from '../import/commands.js';
import { WORDING } from '../interview/profiles.js';
import { likelyProfile } from '../interview/questions.js';
import { changedFields } from '../merge.js';
import { scoreBead } from '../quality/index.js';
import { testability } from '../quality/testability.js';
import { isTestFile } from '../proof/file-roles.js';
import type { Revision } from '../shapes/bead.js';
import type { Codebase, Profile } from '../shapes/spec.js';
import { isOpen, passesGate, type SessionState, statusOf } from '../state.js';
import { oneLine } from '../text.js';
import { editFor, readAnswers, RUNNER_KEY } from './answers.js';
import { type Project, type Proposal, proposeCheck } from './propose.js';
import { RUNNER_NAMES } from './test-kit.js';

export interface FixQuestion {
  /** The key to answer under. */
  key: string;
  prompt: string;
  example: string;
}

export interface Fix {
  bead_id: string;
  title: string;
  reason: string;
  /** The checks that it gains. */
  checks: string[];
  score: { before: number; after: number };
}

export interface FixInput {
  state: SessionState;
  /** In the spec's order. */
  beads: Revision[];
  profile: Profile;
  codebase: Codebase;
  exists(path: string): boolean;
  /** The project's files. */
  tree: readonly string[];
  answers?: unknown;
}

type Lack = Extract<Proposal, { lacks: string }>['lacks'];

function questionsOn(bead: Revision, lacks: Lack | undefined, profile: Profile): FixQuestion[] {
  const about = `"${oneLine(bead.title, 120)}":`;
  const { findings } = scoreBead(bead);
  const wording = findings.flatMap(({ dimension, field, word, problem, question }): FixQuestion | [] => {
    if (word)
      return {
        key: `${bead.id}/${word}`,
        prompt: `${about} ${problem} What should stand in its place?`,
        example: 'in under 200 ms',
      };
    const isTitle = dimension === 'clarity' && field === 'title';
    return isTitle
      ? { key: `${bead.id}/title`, prompt: `${about} ${problem} ${question}`, example: 'Add the login form' }
      : [];
  });
  if (lacks === 'runner' || lacks === 'wording' || (!lacks && wording.length > 0)) return wording;
  const offered = checkCommands({ ...bead, description: bead.what }).map(
    (run) => ` ${(bead.suggested_commands?.indexOf(run) ?? 0) + 1} accepts the plan's \`${oneLine(run)}\`.`,
  );
  const [worst] = findings.toSorted((a, b) => b.points - a.points);
  const ask = {
    criteria:
      'How will you see that it is done? Give an example, a test command, a file that it changes, or an exact criterion.',
    proof: 'Which new file, command or example shows that it is done?',
    other: `${worst?.problem} ${worst?.question} (intent bead edit ${bead.id} ${worst?.fix})`,
  }[lacks ?? 'other'];
  const weak =
    lacks && testability(bead).strength === 'broad' ? ' Its check could pass without the work.' : '';
  const example = WORDING[profile].behavior.replace(/^.*?: /, '');
  return [{ key: bead.id, prompt: `${about}${weak} ${ask}${offered.join('')}`, example }];
}

function projectOf({ beads, codebase, exists, tree }: FixInput, runner: string | undefined): Project {
  const text = beads.map(({ what, done_when }) => [what, ...done_when].join('\n')).join('\n');
  // The shorter names are also plain words.
  const named = RUNNER_NAMES.filter((name) => name.length > 3 && new RegExp(`\\b${name}\\b`, 'i').test(text));
  const words = beads.flatMap(({ checks }) =>
    checks.flatMap((check) => (check.kind === 'command' ? check.run.split(/[\s"]+/) : [])),
  );
  const places = new Map<string, string | undefined>();
  for (const path of tree) {
    const name = path.slice(path.lastIndexOf('/') + 1);
    places.set(name, places.has(name) ? undefined : path);
  }
  const looked = beads.flatMap(({ checks }) =>
    checks.flatMap((check) => (check.kind === 'file' ? check.path : [])),
  );
  return {
    promised: new Set(looked),
    placeOf: (name) => places.get(name),
    ...{ codebase, exists, files: beads.flatMap(({ files }) => files) },
    runners: [...(runner ? [runner] : []), ...named],
    taken: new Set(words.filter(isTestFile)),
    beads,
  };
}

/** Applies the answers, proposes a check for each gated bead, and asks about what is still gated. */
export function planFixes(input: FixInput): { revised: Revision[]; fixes: Fix[]; questions: FixQuestion[] } {
  const { state, profile } = input;
  const open = input.beads.filter((bead) => isOpen(statusOf(state, bead)));
  const { runner, answers } = readAnswers(
    input.answers ?? {},
    input.beads.map(({ id }) => id),
  );
  const project = projectOf(input, runner);
  const plan: ReturnType<typeof planFixes> = { revised: [], fixes: [], questions: [] };
  let withoutRunner = 0;
  for (const before of open) {
    let bead = before;
    for (const answer of answers.filter(({ id }) => id === before.id))
      bead = { ...bead, ...applyEdit(bead, editFor(bead, answer), profile) };
    const unaimed = ['none', 'hollow', 'broad'].includes(testability(bead).strength);
    const proposal = unaimed && !passesGate(state, bead) ? proposeCheck(bead, project) : undefined;
    const [edit, lacks] =
      proposal && 'edit' in proposal ? [proposal, undefined] : [undefined, proposal?.lacks];
    if (edit) bead = { ...bead, ...applyEdit(bead, edit.edit, profile) };
    if (changedFields(before, bead).length > 0) {
      const reason = edit?.reason ?? 'its questions were answered';
      plan.revised.push({ ...bead, revision: before.revision + 1, origin: { kind: 'fix', reason } });
      const score = { before: scoreBead(before).overall, after: scoreBead(bead).overall };
      const checks = lostChecks(bead.checks, before.checks).map(criterionOf);
      plan.fixes.push({ bead_id: bead.id, title: bead.title, reason, checks, score });
    }
    if (lacks === 'runner') withoutRunner += 1;
    if (!passesGate(state, bead))
      plan.questions.push(
        ...questionsOn(bead, lacks, profile === 'cli' ? likelyProfile(input.codebase) : profile),
      );
  }
  if (withoutRunner > 0) {
    const prompt = `Which test runner will the project use? It settles ${withoutRunner} of the beads. One of: ${RUNNER_NAMES.join(', ')}.`;
    plan.questions.unshift({ key: RUNNER_KEY, prompt, example: 'vitest' });
  }
  return plan;
}
