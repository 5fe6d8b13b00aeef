// Follows tests by watching the `current` task in a Vitest worker's state. A setup file is not used, since it
// would have to be added to the user's config.
const { join } = require('node:path');
const vm = require('node:vm');
const { guarded } = require('./record.cjs');
const tests = require('./tests.cjs');

const watched = new WeakSet();

const isFile = (task) => 'filepath' in task;

function placeOf(test) {
  const titles = [];
  for (let task = test; task && !isFile(task); task = task.suite) titles.unshift(task.name);
  // Before version 2, the tests at the top of a file are in a suite with no name.
  if (titles.length > 1 && titles[0] === '') titles.shift();
  return { file: test.file.filepath, scope: test.file.projectName || undefined, titles };
}

const hear = guarded((task) => {
  tests.end(({ result }) => result && result.state !== 'run');
  if (!task) return;
  const starts = !task.tasks && task.mode === 'run' && !task.result;
  if (starts) tests.begin(task, task.suite ?? task.file, placeOf(task));
  // Flush for a file that did not load. It has no test to trigger a flush, and the worker is killed without
  // an `exit` event.
  if (isFile(task) && task.result?.state === 'fail' && task.tasks.length === 0) tests.flush();
});

const watchWorker = guarded((globals) => {
  const state = globals.__vitest_worker__;
  if (!state || watched.has(state)) return;
  watched.add(state);
  tests.start();
  let { current } = state;
  Object.defineProperty(state, 'current', {
    configurable: true,
    enumerable: true,
    get: () => current,
    set(task) {
      current = task;
      hear(task);
    },
  });
});

/** True for Vitest 1, in whose contexts counting would crash Node 20. */
const isVersion1 = guarded(({ __vitest_worker__: state }) => {
  const { version } = require(join(state.ctx.worker, '..', '..', '..', 'package.json'));
  return version.startsWith('1.');
});

/**
 * Hooks `node:vm`, with which Vitest compiles each module. The worker's state exists by the time it does so.
 */
function watch() {
  const { runInContext, runInThisContext } = vm;
  vm.runInThisContext = (...args) => {
    watchWorker(globalThis);
    return runInThisContext(...args);
  };
  vm.runInContext = (...args) => {
    if (!isVersion1(args[1])) watchWorker(args[1]);
    return runInContext(...args);
  };
}

module.exports = { watch };

// The sourceURL below is not a file path, which keeps this script out of Node's coverage.
//# sourceURL=intent:coverage-vitest
