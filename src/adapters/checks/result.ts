import { describeAction, describeExpectation, namesPath } from '../../domain/checks/index.js';
import { UNDERLYING } from '../../domain/failure/diagnose.js';
import { evidenceOfTests } from '../../domain/failure/from-tests.js';
import { type LogReading, readLines } from '../../domain/failure/log.js';
import { withSignature } from '../../domain/failure/signature.js';
import { clipApart } from '../../domain/failure/value-diff.js';
import { countProblems, isFailed } from '../../domain/proof/check-summaries.js';
import type { CheckSummary } from '../../domain/shapes/check-summary.js';
import type { Check, CheckResult } from '../../domain/shapes/check.js';
import type { Evidence } from '../../domain/shapes/evidence.js';
import type { TestResult } from '../../domain/shapes/test-result.js';
import { clip, oneLine, unique } from '../../domain/text.js';
import { ownFiles } from '../failure/own-files.js';
import type { CheckEnvironment, Observation } from './environment.js';

const LONGEST_VALUE = 1000;
const LONGEST_OUTPUT = 1500;
const LONGEST_TEST_VALUE = 8000;

/** One run of one check. */
export interface CheckRun extends CheckSummary {
  check: Check;
  result: CheckResult;
  tests?: TestResult[] | undefined;
  /** What the output of a failed check says. */
  reading?: LogReading;
  /** Gives all the output of a failed check, masked, in pieces. */
  log?(): string[];
  /** The test runner that it started. */
  runner?: string | undefined;
  /** A PNG of the page on which a browser check failed. */
  screenshot?: Buffer | undefined;
}

/**
 * The evidence from the test runner's own report. Undefined if the log says more: when a test file did not
 * load and the log shows why, such as where a compile error is, or when the report has no message.
 */
function fromReport(logged: Evidence, { tests = [], runner }: Observation): Evidence | undefined {
  const failed = tests.filter(isFailed);
  const didNotLoad = failed.some(({ load_error }) => load_error) && logged.kind !== 'unknown';
  if (!failed[0]?.message || didNotLoad) return undefined;
  const reported = evidenceOfTests(failed, runner);
  // The error behind a crash may have been printed rather than thrown, in which case only the log has it.
  const isExplained = reported.kind === 'crash' && UNDERLYING.includes(logged.kind);
  return isExplained ? withSignature({ ...reported, kind: logged.kind, subject: logged.subject }) : reported;
}

/**
 * Explains a failure from the test report or the output. If the check has set `observation.kind` itself, or
 * the output shows nothing useful, the check's own account is used.
 */
function explain(
  environment: CheckEnvironment,
  check: Check,
  observation: Observation,
  fit: (text: string) => string,
): LogReading {
  const lines = environment.scrub((observation.lines ?? []).join('\n'), check).split('\n');
  const { evidence, trace } = readLines(lines, ownFiles(environment.root, environment.cwd(check)));
  const reported = observation.kind ? undefined : fromReport(evidence, observation);
  if (reported) return { evidence: reported, trace };
  const kind = observation.kind ?? observation.otherwise ?? 'unknown';
  if (!observation.kind && (evidence.kind !== 'unknown' || evidence.tests.length > 0))
    return { evidence, trace };

  const last = kind === 'unknown' && evidence.message ? `: ${evidence.message}` : '';
  const message = oneLine(
    `${oneLine(fit(describeAction(check)), 150)} ${fit(observation.message ?? 'failed')}${last}`,
    400,
  );
  const files = unique([...(namesPath(check) ? [check.path] : []), ...evidence.files]);
  const subject = observation.subject && fit(observation.subject);
  return {
    evidence: withSignature({ kind, message, subject, location: evidence.location, tests: [], files }),
    trace,
  };
}

function masked(test: TestResult, scrub: (text: string) => string): TestResult {
  const fit = (text?: string) => text && scrub(text);
  const expected = fit(test.expected);
  const actual = fit(test.actual);
  const isCompared = expected !== undefined && actual !== undefined;
  const [wanted, got] = isCompared ? clipApart(expected, actual, LONGEST_TEST_VALUE) : [expected, actual];
  return {
    ...test,
    name: scrub(test.name),
    message: fit(test.message),
    calls: fit(test.calls),
    printed: fit(test.printed),
    expected: wanted,
    actual: got,
  };
}

/** Turns an observation into what a report stores: masked, and cut to size. */
export function summarise(
  environment: CheckEnvironment,
  check: Check,
  observation: Observation,
  durationMs: number,
): CheckRun {
  const scrub = (text: string) => environment.scrub(text, check);
  // Masking comes before the last cut, which could otherwise leave half of a secret.
  const fit = (text: string) => clip(scrub(clip(text, 20 * LONGEST_VALUE)), LONGEST_VALUE);
  const { exit, signal, timedOut } = observation.process ?? {};
  const result: CheckResult = {
    id: check.id,
    role: check.role,
    command: fit(describeAction(check)),
    passed: observation.passed,
    duration_ms: Math.round(durationMs),
    ...(typeof exit === 'number' && check.kind === 'command' ? { exit_code: exit } : {}),
    ...(signal ? { signal } : {}),
    ...(timedOut ? { timed_out: true } : {}),
  };
  const { runner, lines = [] } = observation;
  const tests = observation.tests?.map((test) => (isFailed(test) ? masked(test, scrub) : test));
  if (observation.passed) return { check, passed: true, result, tests, runner };

  const reading = explain(environment, check, { ...observation, tests }, fit);
  const expected = observation.expected ?? describeExpectation(check);
  const [wanted, got] = clipApart(expected, observation.actual ?? '', 20 * LONGEST_VALUE);
  [result.expected, result.actual] = clipApart(scrub(wanted), scrub(got), LONGEST_VALUE);
  if (reading.evidence.location) result.location = reading.evidence.location;
  if (reading.trace) result.output = clip(reading.trace, LONGEST_OUTPUT);
  const whole = check.kind === 'command' ? observation.process?.whole : undefined;
  const { page, screenshot } = observation;
  const logged = page === undefined ? lines : [page, ...lines];
  const log = () => (whole?.read(lines) ?? [logged.join('\n')]).map(scrub);
  const problems = countProblems(lines);
  return { check, passed: false, result, tests, runner, reading, log, problems, screenshot };
}
