// Keeps track of the tests that are running, and credits them with the code that ran.
const { declareTest, guarded, write } = require('./record.cjs');

const { env } = process;

/** The key of the test that started this process. All the code that runs here is credited to that test. */
const parentTest = env.INTENT_COVERAGE_TEST;

/** Both of these map the runner's own object for a test to that test's key. */
const keys = new WeakMap();
const running = new Map();

let counts;
let lastSuite;

/** Credits the running tests with the code that ran since the last time. */
const flush = guarded(() => {
  const ran = counts.take();
  const tests = parentTest ? [parentTest] : [...running.values()];
  if (ran.length + tests.length > 0) write({ ran, tests });
});

function start() {
  if (counts) return;
  counts = require('./counts.cjs');
  counts.start();
  process.on('exit', flush);
}

/** Call this before each test file, in a runner that reloads the project's code for every file. */
function startAfresh() {
  counts?.forgetLoadedCode();
  start();
}

/** Names the latest running test in `environment`, so that a child process's coverage is credited to it. */
function nameTestIn(environment) {
  if (running.size > 0) environment.INTENT_COVERAGE_TEST = [...running.values()].at(-1);
  else delete environment.INTENT_COVERAGE_TEST;
}

/** Counts a test as running since the last flush. One that is tried again keeps its key. */
function include(test, place) {
  if (!keys.has(test)) keys.set(test, declareTest(place));
  running.set(test, keys.get(test));
  nameTestIn(env);
}

/**
 * Marks the start of a test. A flush takes milliseconds, so it is skipped between two tests of one suite,
 * where no other code runs.
 */
function begin(test, suite, place) {
  if (running.has(test)) return;
  if (suite !== lastSuite || running.size > 0) flush();
  lastSuite = suite;
  include(test, place);
}

/** Ends each running test for which `isOver` holds. */
function end(isOver) {
  const over = [...running.keys()].filter(isOver);
  if (over.length === 0) return;
  flush();
  for (const test of over) running.delete(test);
  nameTestIn(env);
}

const hasBegun = () => lastSuite !== undefined;

module.exports = { begin, end, flush, hasBegun, include, nameTestIn, parentTest, start, startAfresh };

// The sourceURL below is not a file path, which keeps this script out of Node's coverage.
//# sourceURL=intent:coverage-tests
