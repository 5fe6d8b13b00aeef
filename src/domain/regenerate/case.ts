import { errorTypeOf, evidenceFromMessage } from '../failure/index.js';
import { isTestFile } from '../proof/file-roles.js';
import type { Lesson, Revision } from '../shapes/bead.js';
import type { Check, CheckResult } from '../shapes/check.js';
import type { Evidence, FailureKind } from '../shapes/evidence.js';
import type { Report } from '../shapes/feedback.js';
import { revisionOf } from '../state.js';
import { clip, code, oneLine } from '../text.js';
import { filesOf, type Surroundings } from './surroundings.js';

export type KeyedReport = Report & { key: string };
export type Section = Lesson['sections'][number];

/** Everything that is known about one bead's latest failure. */
export interface Case {
  bead: Revision;
  report: KeyedReport;
  /** Its failed reports before this one, oldest first. */
  earlier: Report[];
  evidence: Evidence;
  /** The report's `error.type`, in lower case. */
  type: string;
  /** The failed check that the evidence came from, when one was run. */
  result?: CheckResult;
  check?: Check;
  around: Surroundings;
}

/** What a strategy adds to a bead. */
export interface Addition {
  sections: Section[];
  must_not?: string[];
  edge_cases?: string[];
  checks?: Check[];
  requires?: string[];
}

export function evidenceOf(report: Report): Evidence {
  return report.evidence ?? evidenceFromMessage(report.error?.message || report.reason);
}

const KIND_OF_TYPE = new Map<string, FailureKind>([
  ['timeout', 'timeout'],
  ['network', 'connection_refused'],
  ['crash', 'crash'],
  ['assertion', 'wrong_value'],
]);

/** True when every failing test is in a file that is a finished bead's, and not this one's. */
function breaksOthers(bead: Revision, { kind, tests }: Evidence, around: Surroundings): boolean {
  const theirs = (file?: string) =>
    file && !filesOf(bead).includes(file) && around.ownersOf('finished', [file], bead).length > 0;
  return (
    (kind === 'wrong_value' || kind === 'crash') &&
    tests.length > 0 &&
    tests.every(({ file }) => theirs(file))
  );
}

export function openCase(bead: Revision, report: KeyedReport, earlier: Report[], around: Surroundings): Case {
  const failed = report.checks.filter(({ passed }) => !passed);
  const result = failed.find(({ role }) => role !== 'guard') ?? failed[0];
  const found = evidenceOf(report);
  const type =
    report.error?.type.toLowerCase() ??
    (report.blocked_by?.type === 'bead' ? 'dependency' : errorTypeOf(found));
  const shown = found.kind === 'unknown' ? (KIND_OF_TYPE.get(type) ?? 'unknown') : found.kind;
  // A check knows whether it is a guard. A log does not, so its test files have to tell.
  const kind = !result && breaksOthers(bead, found, around) ? 'regression' : shown;
  const check = bead.checks.find(({ id }) => id === result?.id);
  return { bead, report, earlier, evidence: { ...found, kind }, type, result, check, around };
}

/** A value from a log, as Markdown code on one line. */
export const quote = (text: string, max = 200) => code(clip(text.replaceAll('\n', '\\n'), max));

export const listed = (texts: readonly string[], most = 4) =>
  texts
    .slice(0, most)
    .map((text) => quote(text))
    .join(', ') + (texts.length > most ? ` and ${texts.length - most} more` : '');

export const named = ({ id, title }: Pick<Revision, 'id' | 'title'>) => `${id} (${oneLine(title, 80)})`;

/** The items that apply, where each is written as `condition && text`. */
export const present = <T>(...items: (T | false | '' | undefined)[]) =>
  items.filter((item): item is T => Boolean(item));

/** The two sides of a wrong value: a test's own, or else the check's. */
export function valuesOf({
  evidence,
  result,
  check,
}: Case): { expected: string; actual: string } | undefined {
  // These two kinds describe what they expect, rather than give a value.
  if (check?.kind === 'http' || check?.kind === 'file') return undefined;
  const { expected, actual } = evidence.tests[0] ?? result ?? {};
  return expected === undefined || actual === undefined ? undefined : { expected, actual };
}

/** What failed: the test, the check, or failing both the bead. */
export function subjectOf({ evidence, result, bead }: Case): string {
  const test = evidence.tests[0]?.name;
  if (test) return `the test ${quote(test)}`;
  return result ? quote(result.command) : `"${oneLine(bead.title, 80)}"`;
}

/** The command that shows the failure again. */
export function rerun({ check, result, bead }: Case): string {
  const typeable =
    result && (check ? check.kind === 'command' && !check.cwd && !check.env : result.id === 'suite');
  return quote(typeable ? result.command : `intent check ${bead.id}`, 300);
}

/** The modules that a call check's names come from. */
export const importsOf = ({ check, around }: Case) => (check?.kind === 'call' && around.spec.imports) || [];

/** The name that a call check uses and its imports do not give, if that is why it failed. */
export function unexported(failure: Case): string | undefined {
  const { check, evidence } = failure;
  const name = /([\w$]{1,80})'? is not defined/.exec(evidence.message)?.[1];
  const called = check?.kind === 'call' && !evidence.location && check.call.split(/[^\w$]+/);
  return called && called.find((word) => word === name) ? name : undefined;
}

/** The code to change: the sources in the trace, or else the bead's own, or else what its call imports. */
export function codeOf(failure: Case): string {
  const modules = importsOf(failure).map(
    (entry) => /from (\S+) import|['"](.+)['"]/.exec(entry)?.slice(1).join('') ?? entry,
  );
  const sources = [failure.evidence.files, filesOf(failure.bead), modules].map((files) =>
    files.filter((file) => !isTestFile(file)),
  );
  const files = sources.find((some) => some.length > 0);
  return files ? listed(files, 3) : 'the code under test';
}

/** Where to look first. A trace that stops in a test shows where the fault was noticed, not where it is. */
export function faultOf(failure: Case): string {
  const { location } = failure.evidence;
  if (!location) return codeOf(failure);
  return isTestFile(location.replace(/:\d+$/, ''))
    ? `${codeOf(failure)} or ${quote(location)}`
    : quote(location);
}

/** True when the check that failed has since been edited or removed, so its expectation no longer holds. */
export const isOutdated = (failure: Case) =>
  failure.result !== undefined && failure.result.id !== 'suite' && !failure.check && !lenderOf(failure);

/** The finished bead whose check failed, when the runner tried that check on this bead's work. */
export function lenderOf({ result, around }: Case): Revision | undefined {
  const parts = result?.role === 'guard' ? result.id.split('-') : [];
  return parts.flatMap((_, end) => revisionOf(around.state, parts.slice(0, end).join('-')) ?? [])[0];
}
