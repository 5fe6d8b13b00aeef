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

/** True when every failing test is in a file that belongs to a finished bead, and not to this one. */
function breaksOthers(bead: Revision, { kind, tests }: Evidence, around: SessionIndex): boolean {
  const theirs = (file?: string) =>
    file && !filesOf(bead).includes(file) && around.ownersOf('finished', [file], bead).length > 0;
  return (
    (kind === 'wrong_value' || kind === 'crash') &&
    tests.length > 0 &&
    tests.every(({ file }) => theirs(file))
  );
}

/**
 * True when every test that failed in a reported log is among `failedNames`, the tests that failed when
 * intent ran them again.
 */
export function recurs(logged: Evidence, failedNames: readonly string[]): boolean {
  // Compare only the last title, since logs and runners' reports join a test's titles in different ways.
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
  // If the same tests failed when intent ran them again, prefer the evidence from that run. The runner's
  // structured report has more detail than the log.
  const fresh = given.found.fresh?.evidence;
  const freshNames = fresh?.tests.map(({ name }) => name) ?? [];
  const isSuperseded = fresh && recurs(logged, freshNames);
  const seen = isSuperseded ? { ...fresh, signature: logged.signature } : logged;
  const shown = seen.kind === 'unknown' ? (KIND_OF_TYPE.get(type) ?? 'unknown') : seen.kind;
  // When a check failed, its role already shows whether the failure is a regression. A reported log has no
  // check, so decide by whose files hold the failing tests.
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

/** The name that a call check uses but that its imports do not export, if that is why it failed. */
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
  // A failed check that the bead does not have was not necessarily removed. It may be one of the project's
  // guards or a test bead's check, which the bead never had.
  if (!result || check || isSameSet) return false;
  return !isSuite(result.id) && !ownerOfFailedCheck(failure);
}

/**
 * If the failed check belongs to a finished bead and was run as a guard on this bead's work, gives that
 * finished bead.
 */
export function ownerOfFailedCheck({ result, around }: FailureCase): Revision | undefined {
  const parts = result?.role === 'guard' ? result.id.split('-') : [];
  return parts.flatMap((_, end) => revisionOf(around.state, parts.slice(0, end).join('-')) ?? [])[0];
}
