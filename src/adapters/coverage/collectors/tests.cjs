// Keeps track of the tests that are running, and credits them with the code that ran.
const { declareTest, guarded, write } = require('./record.cjs');

const { env } = process;

/** The key of the test that started this process, which then gets all that runs here. */
const parentTest = env.INTENT_COVERAGE_TEST;

/** Each has the runner's own object for a test, and that test's key. */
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

/** For a runner that loads the project's code anew for each test file, to call before it does. */
function startAfresh() {
  counts?.forgetLoadedCode();
  start();
}

/** A process that inherits this environment counts for the latest test that is running. */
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

/** A flush takes milliseconds, and none is needed between two tests of one suite, where no other code runs. */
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

// Under a name that is no file's, this stays out of Node's coverage.
//# sourceURL=intent:coverage-tests
