// Writes the lesson's account of a failure. It holds everything that the log shows, except what the root
// cause already says.
import { callsServer } from '../checks/index.js';
import { besideValues } from '../failure/from-tests.js';
import { showPlace } from '../failure/places.js';
import { diffOf } from '../failure/value-diff.js';
import { equalValues, isShortValue } from '../failure/values.js';
import { anyOf, pattern } from '../patterns.js';
import type { CheckResult } from '../shapes/check.js';
import type { Evidence, FailedTest, Frame } from '../shapes/evidence.js';
import { block, code, oneLine, plural, unique } from '../text.js';
import type { FailureCase, LessonSection } from './case.js';
import { WHAT_HAPPENED } from './marks.js';
import { present, quote } from './wording.js';

/** Once the tests fill this many characters, further ones come without their source and their stack. */
const ROOM = 1200;
const MOST_CHECKS = 5;
/** How many lines of output are quoted for each failed check other than the main one. */
const OTHER_LINES = 12;

/** Assertions that compare a left side with a right one, and do not say which is the expected value. */
const SIDED = ['pytest', 'unittest', 'cargo'];

const COMPARISON = anyOf(
  /assert .* == |.* != /,
  /expected .* to (?:be|(?:deeply |strictly )?equal) ['"[{]/,
  /Expected values to be .*equal:$/,
);
/**
 * Matches a headline that only compares two values, and so adds nothing to a diff. It may even mislead, since
 * a runner may shorten the two values until they look alike.
 */
const ONLY_COMPARES = pattern`^AssertionError(?:$|: ${COMPARISON})`;

const sidesOf = (tool = '') => (SIDED.includes(tool) ? ['right', 'left'] : ['expected', 'actual']);

function frameLine(frame: Frame): string {
  const place = `at ${showPlace(frame)}${frame.function ? ` in ${frame.function}` : ''}`;
  return frame.code ? `${place}: ${frame.code}` : place;
}

/** The expected and actual values, unless the runner's message already holds them. */
function valueLines({ expected, actual, diff, message, details }: FailedTest, tool?: string): string[] {
  const [first, second] = sidesOf(tool);
  if (diff) return [`- ${first}, + ${second}:`, diff];
  if (expected === undefined || actual === undefined) return [];
  const isSaid = [expected, actual].every((value) => `${message}\n${details}`.includes(value));
  return isSaid ? [] : [`${first}: ${expected}`, `${second}: ${actual}`];
}

/** What the runner said of a test, in one phrase. */
export function outcomeOf(test: FailedTest): string {
  const values = equalValues(test);
  if (values) return `gave ${quote(values.actual)} where ${quote(values.expected)} is expected`;
  if (test.diff && ONLY_COMPARES.test(test.message ?? '')) return 'finds two values that differ';
  return test.message ? `fails with ${quote(test.message, 300)}` : 'fails';
}

const headingOf = (test: FailedTest) =>
  present(test.name && quote(test.name), test.location && `at ${quote(test.location)}`, outcomeOf(test)).join(
    ' ',
  );

/**
 * The runner's message after its first line. If the test compared two values, the runner's display of them is
 * left out, since the lesson shows them in its own form.
 */
function saidBy(test: FailedTest, tool: string | undefined): string[] {
  const onlyCompares = test.actual !== undefined && ONLY_COMPARES.test(test.message ?? '');
  const details = onlyCompares || equalValues(test) ? besideValues(test.details) : test.details;
  const values = equalValues(test) ? [] : valueLines({ ...test, details }, tool);
  return present(details, ...values, test.printed && `printed: ${test.printed}`);
}

/**
 * Where the test failed: its stack, and then its source. The frame that the quoted source already marks is
 * left out of the stack.
 */
function placesOf({ file, source, frames = [] }: FailedTest): string[] {
  const isMarked = (frame: Frame) =>
    frame.file === file && new RegExp(`^> *${frame.line}\\|`, 'm').test(source ?? '');
  const stack = frames.filter((frame) => !isMarked(frame)).map(frameLine);
  return present(...stack, source && `${file}:\n${source}`);
}

/**
 * Describes each test in a runner's report. Parameterised tests share their source and much of their stack,
 * so anything repeated is given only once.
 */
function reportedTests({ tests, tool }: Evidence, cause: string): string[] {
  const given = new Set<string>();
  let used = 0;
  return tests.flatMap((test, index) => {
    const parts = [...(test.calls?.split('\n') ?? []), ...(used < ROOM ? placesOf(test) : [])];
    const places = parts.filter((part) => !given.has(part));
    for (const part of places) given.add(part);
    const body = [...saidBy(test, tool), ...places].join('\n');
    const isIntroduced = index === 0 && cause.includes(outcomeOf(test));
    const heading = isIntroduced ? 'That test' : headingOf(test);
    used += heading.length + body.length;
    if (body === '') return isIntroduced ? [] : `${heading}.`;
    return `${heading}:${block(body)}`;
  });
}

/**
 * Describes a failure that was read from a log. The log is quoted word for word, since a summary could
 * misread the tool's output.
 */
function loggedFailure({ tests }: Evidence, trace: string, cause: string): string[] {
  const lines = trace.split('\n').map((line) => line.trim());
  const isSaid = lines.length <= 2 && lines.every((line) => cause.includes(line));
  const beyond = tests.slice(1).filter(({ name, message = '' }) => !trace.includes(name || message));
  return [...present(!isSaid && `Output: ${code(trace)}`), ...beyond.map((test) => `${headingOf(test)}.`)];
}

function comparedBy({ expected, actual, timed_out }: CheckResult) {
  if (expected === undefined || actual === undefined || timed_out) return undefined;
  return { expected, actual, isShort: isShortValue(expected) && isShortValue(actual) };
}

/**
 * The expected and actual values of the failed check. Undefined for an HTTP, browser or file check, whose
 * `expected` is a description and not a value.
 */
export function checkValuesOf({ check, result }: FailureCase) {
  const describes = check && (callsServer(check) || check.kind === 'file');
  return describes ? undefined : result && comparedBy(result);
}

function checkDiff(result: CheckResult): string | undefined {
  const values = comparedBy(result);
  if (!values || values.isShort) return undefined;
  return code(`- expected, + actual:\n${diffOf(values.expected, values.actual)}`);
}

/** Quotes the page on which a browser check failed, since a page has no expected value to compare with. */
function pageSeen({ screenshot, actual = '' }: CheckResult): string | undefined {
  return screenshot && `What the browser found, of which ${code(screenshot)} is a picture:${block(actual)}`;
}

function otherCheck(result: CheckResult): string {
  const { command, expected = '', actual = '', output = '' } = result;
  const lead = `${quote(command)} fails too`;
  if (expected === 'exit 0' && output) return `${lead}:${block(output.split('\n', OTHER_LINES).join('\n'))}`;
  const page = pageSeen(result);
  if (page) return `${lead}. ${page}`;
  const diff = checkDiff(result);
  return diff ? `${lead}:${diff}` : `${lead}: it gave ${quote(actual)} where ${quote(expected)} is expected.`;
}

function failureItems(
  failure: Pick<FailureCase, 'evidence' | 'trace' | 'result' | 'failedChecks'>,
  cause: string,
): string[] {
  const { evidence, trace, result, failedChecks } = failure;
  const isReported = evidence.tests[0]?.id !== undefined;
  const page = result && pageSeen(result);
  const isWrongValue = result && !page && evidence.tests.length === 0 && evidence.kind === 'wrong_value';
  const diff = isWrongValue && checkDiff(result);
  const isValue = oneLine(trace, 500) === oneLine(result?.actual ?? '', 500) || Boolean(diff);
  const others = failedChecks.filter(
    (other) => other !== result && (!other.location || other.location !== result?.location),
  );
  return present(
    diff && `The difference:${diff}`,
    page,
    ...(isReported ? reportedTests(evidence, cause) : []),
    evidence.more_tests
      ? `And ${plural(evidence.more_tests, 'more test')}, which the whole log has.`
      : undefined,
    ...(isReported || isValue ? [] : loggedFailure(evidence, trace, cause)),
    ...others.slice(0, MOST_CHECKS).map(otherCheck),
  );
}

/**
 * Describes how the bead's checks failed when intent ran them, if that is not the failure that was reported.
 */
function freshItems({ found: { fresh }, evidence }: FailureCase): string[] {
  const [result] = fresh?.checks ?? [];
  if (!fresh || !result || fresh.evidence.tests === evidence.tests) return [];
  const hasTests = fresh.evidence.tests.length > 0;
  const lead = hasTests
    ? `${quote(result.command)} fails here.`
    : `The failure in this checkout: ${quote(fresh.evidence.message, 400)}.`;
  return [lead, ...failureItems({ ...fresh, result, failedChecks: fresh.checks }, lead)];
}

export function observed(failure: FailureCase, cause: string): LessonSection {
  const { report, evidence } = failure;
  const words = unique(present(report.reason, report.error?.message).map((text) => oneLine(text, 400)));
  const unsaid = words.filter(
    (text) => ![evidence, report.evidence].some((known) => known?.message === text),
  );
  return {
    heading: WHAT_HAPPENED,
    items: [
      ...failureItems(failure, cause),
      ...unsaid.filter((text) => !cause.includes(text)).map((text) => `Reported: ${text}`),
      ...freshItems(failure),
    ],
  };
}
