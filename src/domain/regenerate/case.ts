import { revisionOf } from '../beads/state.js';
import { errorTypeOf, evidenceFromMessage } from '../failure/index.js';
import { isSuite } from '../proof/terms.js';
import type { Lesson, Revision } from '../shapes/bead.js';
import type { Check, CheckResult } from '../shapes/check.js';
import type { Evidence, FailureKind } from '../shapes/evidence.js';
import type { Report } from '../shapes/feedback.js';
import { oneLine } from '../text.js';
import type { Investigation } from './investigation.js';
import { filesOf, type SessionIndex } from './session-index.js';
import { quote } from './wording.js';

export type KeyedReport = Report & { key: string };
export type LessonSection = Lesson['sections'][number];

/** Everything that is known about one bead's latest failure. */
export interface FailureCase {
  bead: Revision;
  report: KeyedReport;
  /** Its failed reports before this one, oldest first. */
  earlier: KeyedReport[];
  evidence: Evidence;
  /** The part of its output that shows the failure. */
  trace: string;
  failedChecks: CheckResult[];
  /** The report's `error.type`, in lower case. */
  type: string;
  /** The failed check that the evidence came from, when one was run. */
  result?: CheckResult;
  check?: Check;
  around: SessionIndex;
  found: Investigation;
  /** True when no strategy was asked for. */
  isAuto: boolean;
}

/** What a strategy adds to a bead. */
export interface Addition {
  sections?: LessonSection[];
  must_not?: string[];
  edge_cases?: string[];
  checks?: Check[] | undefined;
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
function breaksOthers(bead: Revision, { kind, tests }: Evidence, around: SessionIndex): boolean {
  const theirs = (file?: string) =>
    file && !filesOf(bead).includes(file) && around.ownersOf('finished', [file], bead).length > 0;
  return (
    (kind === 'wrong_value' || kind === 'crash') &&
    tests.length > 0 &&
    tests.every(({ file }) => theirs(file))
  );
}

/** True when a run here failed each test that a log names. */
export function recurs(logged: Evidence, failedNames: readonly string[]): boolean {
  // Logs and reports join a test's titles in different ways.
  const lastTitle = (name: string) => name.replace(/^.*(?: > |^\w+\.(?=test)|^Test\w*\/)/s, '');
  const here = new Set(failedNames.map((name) => lastTitle(oneLine(name))));
  return logged.tests.length > 0 && logged.tests.every(({ name }) => here.has(lastTitle(name)));
}

export function openCase(
  given: Pick<FailureCase, 'bead' | 'report' | 'earlier' | 'around' | 'found' | 'isAuto'>,
): FailureCase {
  const { bead, report, around } = given;
  const failedChecks = report.checks.filter(({ passed }) => !passed);
  const result = failedChecks.find(({ role }) => role !== 'guard') ?? failedChecks[0];
  const logged = evidenceOf(report);
  const type =
    report.error?.type.toLowerCase() ??
    (report.blocked_by?.type === 'bead' ? 'dependency' : errorTypeOf(logged));
  // The runner's own report of the same tests says more than their log did.
  const fresh = given.found.fresh?.evidence;
  const freshNames = fresh?.tests.map(({ name }) => name) ?? [];
  const isSuperseded = fresh && recurs(logged, freshNames);
  const seen = isSuperseded ? { ...fresh, signature: logged.signature } : logged;
  const shown = seen.kind === 'unknown' ? (KIND_OF_TYPE.get(type) ?? 'unknown') : seen.kind;
  // A check's role says whether it is a guard. A log has no role, so the files of its failing tests decide.
  const kind = !result && breaksOthers(bead, seen, around) ? 'regression' : shown;
  const check = bead.checks.find(({ id }) => id === result?.id);
  const trace = report.error?.trace?.trim() ?? '';
  return { ...given, evidence: { ...seen, kind }, trace, failedChecks, type, result, check };
}

/** The name of what failed: the test, or else the check, or else the bead. */
export function subjectOf({ evidence, result, bead }: FailureCase): string {
  const test = evidence.tests[0]?.name;
  if (test) return `the test ${quote(test)}`;
  return result ? quote(result.command) : `"${oneLine(bead.title, 80)}"`;
}

/** The modules that a call check's names come from. */
export const importsOf = ({ check, around }: FailureCase) =>
  (check?.kind === 'call' && around.spec.imports) || [];

/** The name that a call check uses and its imports do not give, if that is why it failed. */
export function unexported(failure: FailureCase): string | undefined {
  const { check, evidence } = failure;
  const name = /([\w$]{1,80})'? is not defined/.exec(evidence.message)?.[1];
  const called = check?.kind === 'call' && !evidence.location && check.call.split(/[^\w$]+/);
  return called && called.find((word) => word === name) ? name : undefined;
}

/** True when the check that failed has since been edited or removed, so its expectation no longer holds. */
export function isOutdated(failure: FailureCase): boolean {
  const { bead, report, result, check, around } = failure;
  const isSameSet = report.checks_digest === around.state.heads[bead.id.toUpperCase()]?.checks_digest;
  // The project's guards and a test bead's checks are not among the bead's own either.
  if (!result || check || isSameSet) return false;
  return !isSuite(result.id) && !ownerOfFailedCheck(failure);
}

/** The finished bead whose check failed, when the runner tried that check on this bead's work. */
export function ownerOfFailedCheck({ result, around }: FailureCase): Revision | undefined {
  const parts = result?.role === 'guard' ? result.id.split('-') : [];
  return parts.flatMap((_, end) => revisionOf(around.state, parts.slice(0, end).join('-')) ?? [])[0];
}
