import { withoutNoise } from '../failure/signature.js';
import type { CheckSummary, TestOutcome } from '../shapes/check-summary.js';
import type { Check } from '../shapes/check.js';
import type { TestResult } from '../shapes/test-result.js';
import { oneLine, tally, unique } from '../text.js';
import { listOf } from './remarks.js';

const PROBLEM = /\b(?:error|fail(?:ed|ure)?|not ok|warning)\b|^\S+\.\w{1,4}[:(]\d+/i;

/** A rough count of the errors in a tool's output, to tell whether a failing command got worse. */
export const countProblems = (lines: readonly string[]) => lines.filter((line) => PROBLEM.test(line)).length;

/**
 * True for a command check that only has to exit 0, such as a test run. False for an example whose result
 * intent compares with an expected one.
 */
export function runsTests(check: Check): boolean {
  if (check.kind !== 'command') return false;
  const { exit = 0, stdout, stdout_contains, stderr_contains } = check.expect;
  return exit === 0 && stdout === undefined && !stdout_contains && !stderr_contains;
}

const hasOutcome = (outcome: TestOutcome['outcome']) => (test: TestOutcome) => test.outcome === outcome;

export const isPassed = hasOutcome('passed');
export const isFailed = hasOutcome('failed');
export const isSkipped = hasOutcome('skipped');

/**
 * The ids of the tests that passed in a run. Empty if there is no summary, or if it has no results by test.
 */
export function passedIds(summary: CheckSummary | undefined): Set<string> {
  const passed = summary?.tests?.filter(isPassed) ?? [];
  return new Set(passed.map(({ id }) => id));
}

/** True when two results are the same failure of one test. */
export function failsAlike(a: TestResult, b: TestResult): boolean {
  const isSaidAlike =
    withoutNoise(a.message) === withoutNoise(b.message) && withoutNoise(a.actual) === withoutNoise(b.actual);
  return a.id === b.id && isFailed(a) && isFailed(b) && isSaidAlike;
}

export const namesOf = (tests: readonly TestOutcome[]) =>
  listOf(unique(tests.map(({ name }) => `"${oneLine(name, 90)}"`)));

/**
 * The tests that fail in `now` and did not fail in `before`. Tests in a file that failed to load in `before`
 * are left out, since none of them passed then.
 */
export function newFailures<T extends TestOutcome>(before: CheckSummary, now: readonly T[] = []): T[] {
  const failed = (before.tests ?? []).filter(isFailed);
  const failedIds = new Set(failed.map(({ id }) => id));
  const unloaded = new Set(failed.filter(({ load_error }) => load_error).map(({ file }) => file));
  return now.filter(
    (test) => isFailed(test) && !failedIds.has(test.id) && !(test.file && unloaded.has(test.file)),
  );
}

/**
 * True when a check has got worse: it passed before and now fails, or it has new failing tests or more
 * errors.
 */
export function gotWorse(before: CheckSummary, now: CheckSummary): boolean {
  if (now.passed) return false;
  if (before.passed) return true;
  if (before.tests && now.tests) return newFailures(before, now.tests).length > 0;
  // This time the runner stopped before it ran any test. That is worse if some test passed before.
  if (before.tests) return before.tests.some(isPassed);
  return !now.tests && (now.problems ?? 0) > (before.problems ?? 0);
}

function countByFile(tests: readonly TestOutcome[]): Map<string | undefined, number> {
  return tally(tests.map(({ file }) => file));
}

/**
 * The tests that ran before and are now skipped or gone. If a file still runs as many tests as before, a
 * missing one is taken to have been renamed. That happens to tests whose names are made from their data.
 */
export function lostTests(before: CheckSummary | undefined, now: CheckSummary): TestOutcome[] {
  if (!before?.tests || !now.tests) return [];
  const ranBefore = before.tests.filter((test) => !isSkipped(test) && !test.load_error);
  const countsBefore = countByFile(ranBefore);
  const countsNow = countByFile(now.tests.filter((test) => !isSkipped(test)));
  const present = new Map(now.tests.map((test) => [test.id, test]));
  return ranBefore.filter(({ id, file }) => {
    const test = present.get(id);
    return test ? isSkipped(test) : (countsNow.get(file) ?? 0) < (countsBefore.get(file) ?? 0);
  });
}
