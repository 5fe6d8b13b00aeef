import { isTestFile } from '../proof/file-roles.js';
import type { Evidence, FailedTest, FailureKind } from '../shapes/evidence.js';
import type { TestResult } from '../shapes/test-result.js';
import { clip, digest, oneLine, unique } from '../text.js';
import { diagnose, exceptionIn, UNDERLYING } from './diagnose.js';
import { showPlace } from './places.js';
import { withSignature } from './signature.js';
import { clipApart, diffOf, shortDiff } from './value-diff.js';
import { equalValues, isShortValue } from './values.js';

const MOST = {
  tests: 10,
  files: 10,
  message: 300,
  value: 500,
  detailLine: 200,
  detailLines: 20,
  printedLines: 5,
  details: 1500,
  calls: 800,
};

/** The lines of a runner's message that add something to the expected and actual values. */
const BESIDE_A_DIFF = /^(?:cause: |and then\b|in the subtest | +\+ +(?:where|and) )/;

export const besideValues = (details = '') =>
  details
    .split('\n')
    .filter((line) => BESIDE_A_DIFF.test(line))
    .join('\n');

/**
 * Takes the diff that Jest printed out of its message. That is better than a computed diff, since it leaves
 * out what the matcher ignores. For a snapshot it is also the only diff available.
 */
function diffIn(message: string): string | undefined {
  const [, rows] = /^- (?:Expected|Snapshot) .*\n\+ Received .*\n\n((?:[-+ @].*\n?)+)/m.exec(message) ?? [];
  return (
    rows &&
    shortDiff(
      rows
        .trimEnd()
        .split('\n')
        .map((row) => (row.startsWith('@@') ? ' …' : row.charAt(0) + row.slice(2))),
    )
  );
}

function valuesOf({
  expected,
  actual,
  message = '',
}: TestResult): Pick<FailedTest, 'expected' | 'actual' | 'diff'> {
  const given = diffIn(message);
  if (expected === undefined || actual === undefined || expected === actual) return { diff: given };
  const [wanted, got] = clipApart(expected, actual, MOST.value);
  const isShort = isShortValue(expected) && isShortValue(actual);
  return { expected: wanted, actual: got, diff: isShort ? undefined : (given ?? diffOf(expected, actual)) };
}

/**
 * The key under which a test is stored, which is a hash of its id. The id itself may hold a secret, and
 * masking that could make two ids equal.
 */
export const keyOf = ({ id }: TestResult) => digest(id);

function failedTest(test: TestResult): FailedTest {
  const { name, file, frames, calls, printed } = test;
  const [headline = '', ...rest] = (test.message ?? '').split('\n').filter((line) => line.trim() !== '');
  const values = valuesOf(test);
  const kept = values.diff ? rest.filter((line) => BESIDE_A_DIFF.test(line)) : rest;
  const lines = kept.slice(0, MOST.detailLines).map((line) => clip(line, MOST.detailLine));
  // Detect a headline that is only the first line of a long value. It is dropped, since the diff shows the
  // whole value.
  const isFragment = values.diff !== undefined && /(?: \+|[[{])$/.test(headline);
  return {
    id: keyOf(test),
    name,
    file,
    frames,
    ...values,
    location: frames?.[0] && showPlace(frames[0]),
    message: isFragment ? (exceptionIn(headline) ?? '') : clip(headline.trim(), MOST.message),
    details: clip(lines.join('\n'), MOST.details) || undefined,
    printed: printed
      ?.trimEnd()
      .split('\n')
      .slice(-MOST.printedLines)
      .map((line) => clip(line, MOST.detailLine))
      .join('\n'),
    calls: calls && clip(calls, MOST.calls),
  };
}

function diagnosisOf({ message = '', expected, frames }: TestResult): {
  kind: FailureKind;
  subject?: string;
} {
  const found = diagnose(message.split('\n', 50).map((line) => clip(line, 1000)));
  // Some failed assertions are not recognisable by their error type: Go's have no type, and a matcher or a
  // test's helper may throw a plain Error. Count those as wrong values too.
  const isAssertion =
    expected !== undefined || (/^Error: /.test(message) && isTestFile(frames?.[0]?.file ?? ''));
  return !found || (found.kind === 'crash' && isAssertion) ? { kind: 'wrong_value' } : found;
}

/** Makes evidence from the failed tests in a runner's report. There must be at least one. */
export function evidenceOfTests(failed: readonly TestResult[], tool?: string): Evidence {
  const diagnosed = failed.slice(0, 50).map((test) => ({ test, ...diagnosisOf(test) }));
  const main = diagnosed.find(({ kind }) => UNDERLYING.includes(kind)) ?? diagnosed[0];
  const tests = unique([...(main ? [main.test] : []), ...failed.slice(0, MOST.tests)])
    .slice(0, MOST.tests)
    .map(failedTest);
  const first = tests[0] as FailedTest;
  const values = equalValues(first);
  const said = values ? `got ${values.actual}, expected ${values.expected}` : first.message;
  const files = tests.flatMap(({ file, frames = [] }) => [...frames.map((frame) => frame.file), file ?? []]);
  return withSignature({
    kind: main?.kind ?? 'unknown',
    message: oneLine(`${first.name}: ${said}`, 400),
    tool,
    exception: exceptionIn(first.message ?? ''),
    location: first.location,
    subject: main?.subject && clip(main.subject, 200),
    tests,
    more_tests: failed.length - tests.length || undefined,
    files: unique(files.flat()).slice(0, MOST.files),
  });
}
