import { withoutNoise } from '../failure/signature.js';
import type { CheckSummary, TestOutcome } from '../shapes/check-summary.js';
import type { Check } from '../shapes/check.js';
import type { TestResult } from '../shapes/test-result.js';
import { oneLine, unique } from '../text.js';
import { listOf } from './remarks.js';

const PROBLEM = /\b(?:error|fail(?:ed|ure)?|not ok|warning)\b|^\S+\.\w{1,4}[:(]\d+/i;

/** A rough count of the errors in a tool's output, to tell whether a failing command got worse. */
export const countProblems = (lines: readonly string[]) => lines.filter((line) => PROBLEM.test(line)).length;

/** True for a command that judges the code itself, as against an example whose result we compare. */
export function runsTests(check: Check): boolean {
  if (check.kind !== 'command') return false;
  const { exit = 0, stdout, stdout_contains, stderr_contains } = check.expect;
  return exit === 0 && stdout === undefined && !stdout_contains && !stderr_contains;
}

const hasOutcome = (outcome: TestOutcome['outcome']) => (test: TestOutcome) => test.outcome === outcome;

export const isPassed = hasOutcome('passed');
export const isFailed = hasOutcome('failed');
export const isSkipped = hasOutcome('skipped');

/** The ids of the tests that passed in a run. A run that is unknown, or gave no results by test, has none. */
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

/** The tests of `now` that fail and did not before. A file that did not load before had no test that passed. */
export function newFailures<T extends TestOutcome>(before: CheckSummary, now: readonly T[] = []): T[] {
  const failed = (before.tests ?? []).filter(isFailed);
  const failedIds = new Set(failed.map(({ id }) => id));
  const unloaded = new Set(failed.filter(({ load_error }) => load_error).map(({ file }) => file));
  return now.filter(
    (test) => isFailed(test) && !failedIds.has(test.id) && !(test.file && unloaded.has(test.file)),
  );
}

/** True when a failing check is no better than it was: some test or some part of it is newly broken. */
export function gotWorse(before: CheckSummary, now: CheckSummary): boolean {
  if (now.passed) return false;
  if (before.passed) return true;
  if (before.tests && now.tests) return newFailures(before, now.tests).length > 0;
  // The runner did not get as far as its tests this time.
  if (before.tests) return before.tests.some(isPassed);
  return !now.tests && (now.problems ?? 0) > (before.problems ?? 0);
}

function countByFile(tests: readonly TestOutcome[]): Map<string | undefined, number> {
  const counts = new Map<string | undefined, number>();
  for (const { file } of tests) counts.set(file, (counts.get(file) ?? 0) + 1);
  return counts;
}

/**
 * The tests that ran before and are now skipped or gone. Where a file still runs as many tests, one that is
 * gone was renamed, as happens to those that are named after their data.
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
