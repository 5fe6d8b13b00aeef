import { decisionsOn, revisionOf, type SessionState, statusOf, trackOf } from '../beads/state.js';
import { withChecks } from '../checks/index.js';
import { withoutHidden } from '../proof/hidden.js';
import { rulesFor } from '../proof/rules.js';
import { isOwn, ITS_PARTS } from '../regenerate/marks.js';
import type { Revision } from '../shapes/bead.js';
import type { Report } from '../shapes/feedback.js';
import type { Spec } from '../shapes/spec.js';
import { plainTerms, type Terms } from '../shapes/terms.js';
import type { Track } from '../store/feedback-log.js';
import { canonical, clip, code, oneLine, unique } from '../text.js';
import { backgroundOf, prerequisitesOf, referencesFor } from './background.js';
import {
  caveatsOf,
  checkLine,
  decisionLine,
  descriptionOf,
  list,
  MAX_ITEM_LENGTH,
  MAX_TEXT_LENGTH,
  requirementsOf,
} from './sections.js';

function lastAttempt(report: Report): string[] {
  const failed = report.checks
    .filter(({ passed }) => !passed)
    .map(({ command, expected, actual, location }) => {
      const values =
        expected === undefined ? 'failed' : `should give ${code(expected)} and gave ${code(actual ?? '')}`;
      return `${code(command)} ${values}${location ? `, at ${location}` : ''}`;
    });
  const said = [report.reason, report.error?.message, report.blocked_by?.details].flatMap(
    (text) => text || [],
  );
  const location = report.evidence?.location;
  const items = failed.length > 0 ? failed : [...new Set(said), ...(location ? [`At ${location}`] : [])];
  return list(report.result === 'failed' ? 'The last attempt failed' : 'The last attempt was blocked', items);
}

/**
 * A part's brief includes the task and the lesson of the bead that it was split from, until it has a lesson
 * of its own.
 */
function fromParent(state: SessionState, part: Revision): string[] {
  const stored = part.part_of === undefined ? undefined : revisionOf(state, part.part_of);
  if (!stored) return [];
  const parent = withoutHidden(stored, trackOf(state, stored.id).revealed);
  const lesson = part.lesson ? undefined : parent.lesson;
  const sections = lesson?.sections.filter(({ heading }) => heading !== ITS_PARTS) ?? [];
  return [
    ...list(`What ${parent.id} asks besides`, [
      ...parent.must_return,
      ...parent.edge_cases.filter((line) => !isOwn(line)),
    ]),
    ...(lesson ? [`## What went wrong in ${parent.id}`, lesson.root_cause] : []),
    ...sections.flatMap(({ heading, items }) => list(heading, items)),
  ];
}

/**
 * The reason for a person's rejection. It comes first in the brief, since the checks missed what that person
 * saw.
 */
function sentBack(state: SessionState, bead: Revision): string[] {
  const rejections = trackOf(state, bead.id).rejections?.toReversed() ?? [];
  const [latest, ...earlier] = rejections;
  if (!latest || statusOf(state, bead) === 'completed') return [];
  const whereItIs = latest.reverted
    ? 'That work has been taken out of the files, so do the task anew.'
    : 'That work is still in the files, so correct it there.';
  return [
    '## A person rejected the earlier work',
    clip(latest.reason, MAX_TEXT_LENGTH),
    `${whereItIs} It passed the checks below, so add a test for this fault where you can.`,
    ...list(
      'Rejected before that for',
      earlier.map(({ reason }) => reason),
    ),
    '## The task',
  ];
}

function history(bead: Revision, { last, log }: BriefParts): string[] {
  const unanswered =
    last && last.key !== bead.lesson?.report && ['failed', 'blocked'].includes(last.record.result);
  const { lesson } = bead;
  return [
    ...(unanswered ? lastAttempt(last.record) : []),
    ...(lesson ? ['## What went wrong before', lesson.root_cause] : []),
    ...(lesson?.sections.flatMap(({ heading, items }) => list(heading, items)) ?? []),
    ...(log ? [`The whole log of the last failure is in ${code(log)}.`] : []),
  ];
}

/** The bead's own files, and then those in which the last failure is suspected. */
function fileLines({ files, lesson }: Revision): string[] {
  const suspected = unique(lesson?.suspects?.map(({ file }) => file) ?? []).filter(
    (file) => !files.includes(file),
  );
  return [...files.map(code), ...suspected.map((file) => `${code(file)} (suspected)`)];
}

export function handoffSection({ actor, decision, note }: NonNullable<Track['route']>): string[] {
  return list('Handed over to you', [
    `From ${actor}: ${decision.reason}`,
    `Routing metadata: ${code(canonical(decision.metadata))}`,
    ...(note ? [`Its closing words:${code(`${note}\n`)}`] : []),
  ]);
}

function project(bead: Revision, spec: Spec): string[] {
  const { codebase, service } = spec;
  const facts = {
    Language: bead.codebase.language,
    Framework: bead.codebase.framework,
    'Package manager': codebase.package_manager,
  };
  // The pattern for new tests is that of the root, and a package may have another.
  const mayBeInPackage = bead.checks.some(({ cwd, kind }) => cwd ?? (kind === 'tests' && codebase.packages));
  const commands = {
    'All tests': spec.test_command,
    'New tests go in': mayBeInPackage ? undefined : codebase.test_pattern,
    Lint: codebase.lint_command,
    Build: codebase.build_command,
    'Run before the checks': spec.setup,
    'Calls run through': spec.runner,
    'Calls import': spec.imports?.join('; '),
    'The service must listen on $PORT when started with': service?.start,
    'Requests go to': service ? undefined : spec.base_url,
  };
  return [
    ...Object.entries(facts).flatMap(([name, value]) =>
      value && value !== 'unknown' ? `${name}: ${value}` : [],
    ),
    ...Object.entries(commands).flatMap(([name, value]) => (value ? `${name}: ${code(value)}` : [])),
  ];
}

function howToReport(id: string, session: string): string {
  const report = `intent bead-status ${id} --session ${session} --status`;
  return [
    `- Try the checks as often as you like: \`intent check ${id} --session ${session}\``,
    `- Done: \`${report} success\`. It judges the work, and records a failure if that is refused.`,
    '- If the task itself changes what an existing test expects, add `--changed-test PATH --reason "WHY"` to that.',
    `- Could not do it: \`${report} failed --reason "WHY" --output TEST.LOG\``,
    `- Need a person: \`intent decision request --bead ${id} --prompt "QUESTION" --option A --option B\``,
    '- Leave `.intent/` as it is.',
  ].join('\n');
}

export interface BriefParts {
  terms?: Terms;
  last?: { key: string; record: Report };
  /** The path of the last report's whole log, if this checkout has it. */
  log?: string | undefined;
  /** False leaves out how to report, for an agent that does not do so by itself. */
  closing?: boolean;
}

/** Everything an agent needs to do one bead, as Markdown. */
export function renderBrief(
  state: SessionState,
  parent: Revision,
  spec: Spec,
  { terms = plainTerms(), last, log, closing = true }: BriefParts = {},
): string {
  const bead = withoutHidden(parent, terms.revealed);
  const { route } = trackOf(state, bead.id);
  const blocks = [
    `# ${bead.id}: ${oneLine(bead.title, MAX_ITEM_LENGTH)}`,
    ...sentBack(state, bead),
    ...descriptionOf(bead),
    ...(statusOf(state, bead) === 'completed'
      ? []
      : [...fromParent(state, bead), ...history(bead, { last, log })]),
    ...(route?.decision.next_agent_id ? handoffSection(route) : []),
    ...list('Decisions', decisionsOn(state, bead.id).slice(-10).map(decisionLine)),
    ...list('Checks that must pass', withChecks(bead.checks, terms.inherited).map(checkLine)),
    ...list('How the work is judged', [...rulesFor(parent, spec, terms), ...caveatsOf(bead)]),
    ...requirementsOf(bead),
    ...list('Files', fileLines(bead)),
    ...list('Builds on', prerequisitesOf(state, bead)),
    ...list('From the plan', referencesFor(bead, spec)),
    ...list('Background', backgroundOf(bead, spec)),
    ...list('Project', project(bead, spec)),
    ...(closing ? ['## When you finish', howToReport(bead.id, state.name)] : []),
  ];
  return `${blocks.join('\n\n')}\n`;
}
