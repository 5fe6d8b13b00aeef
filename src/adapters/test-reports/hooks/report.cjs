// What the hooks share: which process reports, and the file that it writes. `../records.ts` reads that file.
const { appendFileSync } = require('node:fs');
const { delimiter, join } = require('node:path');
const { inspect } = require('node:util');

const LONGEST_TEXT = 8000;
/** Compared values get a higher limit, since two of them may differ only near their ends. */
const LONGEST_VALUE = 200_000;
const folder = process.env.INTENT_TEST_REPORTS;

/** True if the check expects nothing of the output, so that a hook may ask the runner for more. */
const mayChangeOutput = process.env.INTENT_TEST_OUTPUT === 'free';

function setOrDelete(name, value) {
  if (value) process.env[name] = value;
  else Reflect.deleteProperty(process.env, name);
}

/** Takes the hooks out of the environment that the tests see, so that a runner which a test starts is left alone. */
function leaveEnvironment() {
  delete process.env.INTENT_TEST_REPORTS;
  delete process.env.INTENT_TEST_OUTPUT;
  const options = process.env.NODE_OPTIONS?.replace(/--require "[^"]*intent-hook\.cjs"/g, '');
  setOrDelete('NODE_OPTIONS', options?.trim());
  for (const name of ['PATH', 'PYTHONPATH']) {
    const entries = process.env[name]?.split(delimiter) ?? [];
    const others = entries.filter(
      (entry) => entry !== join(folder, 'bin') && entry !== join(__dirname, 'python'),
    );
    setOrDelete(name, others.join(delimiter));
  }
}

/**
 * Wraps a function so that it never throws. It runs inside the user's runner, which our errors must not end.
 */
function guarded(work) {
  return (...args) => {
    try {
      return work(...args);
    } catch {
      return undefined;
    }
  };
}

function cut(key, value) {
  if (typeof value !== 'string') return value;
  return value.slice(0, key === 'expected' || key === 'actual' ? LONGEST_VALUE : LONGEST_TEXT);
}

// A test may mock the clock, so the time that orders the reports is read at load time.
const reportName = `${Date.now()}-${process.pid}`;
const cwd = process.cwd();

/** Starts this process's report, and gives the function that adds a test to it. */
function openReport(runner, xml) {
  const path = join(folder, `${reportName}.jsonl`);
  const add = guarded((record) => appendFileSync(path, `${JSON.stringify(record, cut)}\n`));
  add({ runner, cwd, xml });
  return add;
}

const WHOLE = { depth: 12, breakLength: 100, maxArrayLength: 10_000, maxStringLength: LONGEST_VALUE };

const show = (value) => (typeof value === 'string' ? value : inspect(value, WHOLE));

/**
 * Formats the compared values. Two strings stay as they are. A string compared with another type is quoted,
 * to tell '1' from 1.
 */
function showValues({ expected, actual }) {
  if (expected === undefined && actual === undefined) return {};
  if (typeof expected === 'string' && typeof actual === 'string') return { expected, actual };
  const isShort = [expected, actual].every((value) => inspect(value, WHOLE).length <= 80);
  // With one item a line and the keys in order, a diff shows only what differs.
  const options = isShort ? WHOLE : { ...WHOLE, compact: false, sorted: true };
  return { expected: inspect(expected, options), actual: inspect(actual, options) };
}

/** The errors behind an error, as lines to follow its message. */
function causesOf(error) {
  const lines = [];
  for (let { cause } = error; cause?.message && lines.length < 3; cause = cause.cause)
    lines.push(`\ncause: ${cause.name ?? 'Error'}: ${cause.message}`);
  return lines.join('');
}

/** The further errors of one test, such as those of soft assertions, as lines to follow its message. */
const laterErrors = (messages) =>
  messages.map((message) => `\nand then: ${String(message).split('\n', 1)[0]}`).join('');

/** The fields of a failed test's record, from what the test threw. */
function describeError(error) {
  if (typeof error?.message !== 'string') return { message: show(error) };
  // An error that came from another process may have its type only in its stack.
  const type = /^\w+Error\b/.exec(error.stack)?.[0] ?? error.name ?? 'Error';
  const message = error.message.startsWith(type) ? error.message : `${type}: ${error.message}`;
  return { message: message + causesOf(error), stack: String(error.stack ?? ''), ...showValues(error) };
}

module.exports = {
  describeError,
  folder,
  guarded,
  laterErrors,
  leaveEnvironment,
  mayChangeOutput,
  openReport,
  showValues,
};

// The sourceURL below is not a file path, which keeps this script out of Node's coverage.
//# sourceURL=intent:report
