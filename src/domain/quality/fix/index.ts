import { changedFields } from '../../beads/merge.js';
import { isOpen, passesGate, type SessionState, statusOf } from '../../beads/state.js';
import { criterionOf, lostChecks, namesPath } from '../../checks/index.js';
import { likelyProfile } from '../../interview/questions.js';
import { folderOf } from '../../packages/folders.js';
import { isCode, isForeignCode } from '../../packages/test-kit.js';
import { isTestFile, subjectOfTest } from '../../proof/file-roles.js';
import { applyEdit } from '../../replan/edit.js';
import type { Revision } from '../../shapes/bead.js';
import type { Codebase, Spec } from '../../shapes/spec.js';
import { unique } from '../../text.js';
import { scoreBead } from '../index.js';
import { testability } from '../testability.js';
import { editFor, readAnswers } from './answers.js';
import { proposeForParent } from './by-children.js';
import { languagesIn } from './languages.js';
import { Layout } from './layout.js';
import { type Pair, pairTests } from './pairing.js';
import { fromProjectRoot } from './project-folder.js';
import type { NoProposal, ProjectFacts, Proposal } from './proposal.js';
import { proposeCheck, purposeOfBead } from './propose.js';
import { type FixQuestion, needsRunner, questionsOn, runnerQuestion } from './questions.js';
import { forbidsTests, mayAddPackages, planText, runnersNamed } from './runners.js';

export type { FixQuestion };

export interface Fix {
  bead_id: string;
  title: string;
  kind: Revision['kind'];
  reason: string;
  /** The checks that it gains. */
  checks: string[];
  score: { before: number; after: number };
}

export interface FixInput {
  state: SessionState;
  spec: Spec;
  /** In the spec's order. */
  beads: Revision[];
  codebase: Codebase;
  exists(path: string): boolean;
  /** The name of the folder that the project is in. */
  folderName: string;
  /** The project's files. */
  tree: readonly string[];
  /** The text of one of the project's files. Empty if there is no such file. */
  textOf(path: string): string;
  answers?: unknown;
}

export interface FixPlan {
  revised: Revision[];
  fixes: Fix[];
  questions: FixQuestion[];
}

const isMostlyForeignCode = (paths: readonly string[]) =>
  paths.filter(isForeignCode).length > paths.filter(isCode).length;

function testFoldersIn(text: string, files: readonly string[]): string[] {
  const ofFiles = files
    .filter((path) => isTestFile(path) && path.includes('/'))
    .map((path) => `${folderOf(path)}/`);
  return unique([...ofFiles, ...(text.match(/\b(?:tests?\/[\w-]+|tests?_\w+)\/(?:[\w-]+\/){0,4}/g) ?? [])]);
}

const LONGEST_SIMPLE_PLAN = 3000;

function projectOf(
  { spec, codebase, exists, tree, textOf }: FixInput,
  beads: Revision[],
  answered?: string,
): ProjectFacts {
  const layout = new Layout(tree, exists);
  const taken = new Set<string>();
  for (const check of beads.flatMap(({ checks }) => checks)) {
    if (namesPath(check)) layout.promise(check.path);
    const tests = check.kind === 'command' ? check.run.split(/[\s"]+/).filter(isTestFile) : [];
    for (const path of tests) taken.add(check.cwd ? `${check.cwd}/${path}` : path);
  }
  const files = beads.flatMap((bead) => bead.files);
  const text = planText(spec, beads);
  return {
    spec,
    codebase,
    exists,
    layout,
    taken,
    plannedTests: new Set(files.filter(isTestFile).map(subjectOfTest)),
    hasLauncher: /\b(?:uv (?:run|init|sync|add)|[Pp]oetry|pdm|Angular)\b/.test(text),
    isDetailed: text.length > LONGEST_SIMPLE_PLAN,
    forbidsTests: forbidsTests(text, spec),
    mentioned: new Set(),
    textOf,
    testFolders: testFoldersIn(text, files),
    suites: new Map(),
    withOwnTests: [],
    isScaffolded: false,
    languages: languagesIn(text),
    mayAddPackages: mayAddPackages(spec),
    isForeign: isMostlyForeignCode(tree) || isMostlyForeignCode(files),
    files,
    runners: runnersNamed(text, spec, codebase),
    answered,
  };
}

/** Maps the id of each parent bead to the ids of its children, excluding optional ones. */
function childrenByParent({ spec, beads }: FixInput): Map<string, string[]> {
  const ids = new Map(beads.map(({ key, id }) => [key, id]));
  const children = new Map<string, string[]>();
  for (const { key, parent, source } of spec.behaviors) {
    const id = key === undefined ? undefined : ids.get(key);
    const parentId = parent === undefined ? undefined : ids.get(parent);
    if (!id || !parentId || source?.labels?.includes('optional')) continue;
    const siblings = children.get(parentId) ?? [];
    siblings.push(id);
    children.set(parentId, siblings);
  }
  return children;
}

/**
 * True for a parent task with a long list of its own, which its children do not cover. Usually a parent only
 * sums them up, and Task Master's always does, since it makes the subtasks from that list.
 */
const hasWorkOfItsOwn = ({ what, source }: Revision) =>
  source?.format !== 'taskmaster' && (what.match(/^- (?!_)/gm)?.length ?? 0) > 3;

/** True when `bead` waits for `id`, directly or through others. */
function waitsFor(bead: Revision, id: string, beads: ReadonlyMap<string, Revision>): boolean {
  const required = new Set(bead.requires);
  for (const each of required) {
    if (required.size > 1000 || each === id) return each === id;
    for (const next of beads.get(each)?.requires ?? []) required.add(next);
  }
  return false;
}

/** The open beads with their answers applied, by id. */
function answeredBeads(input: FixInput): { beads: Map<string, Revision>; runner: string | undefined } {
  const { state, spec } = input;
  const ids = input.beads.map(({ id }) => id);
  const { runner, answers } = readAnswers(input.answers ?? {}, ids);
  const open = input.beads.filter((bead) => isOpen(statusOf(state, bead)));
  const beads = new Map(open.map((bead) => [bead.id, bead]));
  for (const answer of answers) {
    const bead = beads.get(answer.id);
    if (bead) beads.set(bead.id, { ...bead, ...applyEdit(bead, editFor(bead, answer), spec.profile) });
  }
  return { beads, runner };
}

/** Applies a proposal to each of the open beads that needs one, and gives the proposals by id. */
function proposeAll(input: FixInput, open: Map<string, Revision>, runner?: string): Map<string, Proposal> {
  const current = input.beads.filter(({ retired }) => !retired).map((bead) => open.get(bead.id) ?? bead);
  const all = fromProjectRoot(current, input);
  const project = projectOf(input, all, runner);
  const pairs = pairTests(
    all.map((bead) => ({ bead, purpose: purposeOfBead(bead, project), isOpen: open.has(bead.id) })),
  );
  const children = childrenByParent(input);
  const openChildren = (bead: Revision) => {
    const ids = children.get(bead.id);
    if (!ids || hasWorkOfItsOwn(bead) || purposeOfBead(bead, project) === 'docs') return [];
    return ids.flatMap((child) => open.get(child) ?? []);
  };
  const pairsOf = ({ id }: Revision): Pair[] =>
    (pairs.get(id) ?? [])
      .map((pair) => ({ ...pair, test: open.get(pair.test.id) ?? pair.test }))
      .filter(({ test }) => !waitsFor(test, id, open));

  const proposals = new Map<string, Proposal>();
  const apply = (bead: Revision, proposal: Proposal) => {
    proposals.set(bead.id, proposal);
    if ('edit' in proposal)
      open.set(bead.id, { ...bead, ...applyEdit(bead, proposal.edit, input.spec.profile) });
  };
  const wanting = all.filter(
    (bead) =>
      open.has(bead.id) &&
      ['none', 'hollow', 'broad'].includes(testability(bead).strength) &&
      !passesGate(input.state, bead),
  );
  for (const bead of wanting.filter((each) => openChildren(each).length === 0))
    apply(bead, proposeCheck(bead, project, pairsOf(bead)));
  // Handle parents last, since they take their checks from their children. The plan lists a parent before its
  // children, so reversing the order does nested parents from the inside out.
  for (const bead of wanting.filter((each) => openChildren(each).length > 0).reverse())
    apply(bead, proposeForParent(openChildren(bead)) ?? { lacks: 'parts' });
  return proposals;
}

/** Applies the answers, proposes a check for each gated bead, and asks about what is still gated. */
export function planFixes(input: FixInput): FixPlan {
  const { beads, runner } = answeredBeads(input);
  const proposals = proposeAll(input, beads, runner);
  const profile = input.spec.profile === 'cli' ? likelyProfile(input.codebase) : input.spec.profile;
  const plan: FixPlan = { revised: [], fixes: [], questions: [] };
  const withoutRunner: NoProposal[] = [];
  for (const before of input.beads) {
    const bead = beads.get(before.id);
    if (!bead) continue;
    const proposal = proposals.get(bead.id);
    if (changedFields(before, bead).length > 0) {
      const reason = proposal && 'reason' in proposal ? proposal.reason : 'its questions were answered';
      plan.revised.push({ ...bead, revision: before.revision + 1, origin: { kind: 'fix', reason } });
      const score = { before: scoreBead(before).overall, after: scoreBead(bead).overall };
      const checks = lostChecks(bead.checks, before.checks).map(criterionOf);
      plan.fixes.push({ bead_id: bead.id, title: bead.title, kind: bead.kind, reason, checks, score });
    }
    const lacking = proposal && 'lacks' in proposal ? proposal : undefined;
    if (lacking && needsRunner(lacking)) withoutRunner.push(lacking);
    if (!passesGate(input.state, bead)) plan.questions.push(...questionsOn(bead, lacking, profile));
  }
  if (withoutRunner.length > 0) plan.questions.unshift(runnerQuestion(withoutRunner));
  return plan;
}
