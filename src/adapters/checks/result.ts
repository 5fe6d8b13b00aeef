import { describeAction, describeExpectation } from '../../domain/checks.js';
import { type Reading, readLines } from '../../domain/failure/log.js';
import { signed } from '../../domain/failure/signature.js';
import { countProblems } from '../../domain/proof/standings.js';
import type { Check, CheckResult } from '../../domain/shapes/check.js';
import type { Standing } from '../../domain/shapes/standing.js';
import type { TestResult } from '../../domain/shapes/test-result.js';
import { clip, oneLine, unique } from '../../domain/text.js';
import { ownFiles } from '../logs/own-files.js';
import type { Bench, Observation } from './bench.js';

const LONGEST_VALUE = 1000;
const LONGEST_OUTPUT = 1500;

/** One run of one check. */
export interface CheckRun extends Standing {
  check: Check;
  result: CheckResult;
  tests?: TestResult[] | undefined;
  /** What the output of a failed check says. */
  reading?: Reading;
}

/** The output explains the failure, unless the check itself knows better. */
function explain(
  bench: Bench,
  check: Check,
  observation: Observation,
  fit: (text: string) => string,
): Reading {
  const lines = bench.scrub((observation.lines ?? []).join('\n'), check).split('\n');
  const { evidence, trace } = readLines(lines, ownFiles(bench.root, bench.cwd(check)));
  const kind = observation.kind ?? observation.otherwise ?? 'unknown';
  if (!observation.kind && (evidence.kind !== 'unknown' || evidence.tests.length > 0))
    return { evidence, trace };

  const last = kind === 'unknown' && evidence.message ? `: ${evidence.message}` : '';
  const message = oneLine(
    `${oneLine(fit(describeAction(check)), 150)} ${fit(observation.message ?? 'failed')}${last}`,
    400,
  );
  const files = unique([...(check.kind === 'file' ? [check.path] : []), ...evidence.files]);
  const subject = observation.subject && fit(observation.subject);
  return {
    evidence: signed({ kind, message, subject, location: evidence.location, tests: [], files }),
    trace,
  };
}

function masked(test: TestResult, fit: (text: string) => string): TestResult {
  const { message, expected, actual } = test;
  return {
    ...test,
    message: message && fit(message),
    expected: expected && fit(expected),
    actual: actual && fit(actual),
  };
}

/** Turns an observation into what a report stores: masked, and cut to size. */
export function summarise(
  bench: Bench,
  check: Check,
  observation: Observation,
  durationMs: number,
): CheckRun {
  // Masking comes before the last cut, which could otherwise leave half of a secret.
  const fit = (text: string) => clip(bench.scrub(clip(text, 20 * LONGEST_VALUE), check), LONGEST_VALUE);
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
  const tests = observation.tests?.map((test) => (test.outcome === 'failed' ? masked(test, fit) : test));
  if (observation.passed) return { check, passed: true, result, tests };

  const reading = explain(bench, check, observation, fit);
  result.expected = fit(observation.expected ?? describeExpectation(check));
  result.actual = fit(observation.actual ?? '');
  if (reading.evidence.location) result.location = reading.evidence.location;
  if (reading.trace) result.output = clip(reading.trace, LONGEST_OUTPUT);
  return { check, passed: false, result, tests, reading, problems: countProblems(observation.lines ?? []) };
}
