// Listens to the events that jest-circus sends to a test file's environment.
const Module = require('node:module');
const { guarded } = require('./record.cjs');
const tests = require('./tests.cjs');

const CIRCUS = /[\\/]jest-circus[\\/](?:build[\\/])?runner\.js$/;

function titlesOf({ name, parent }) {
  return parent ? [...titlesOf(parent), name] : [];
}

const listen = guarded((config, environment, file) => {
  const hear = guarded(({ name, test, hook }, { currentlyRunningTest }) => {
    // Do not use `test_start`, which is also sent for a skipped test.
    const starts = name === 'test_fn_start' || (name === 'hook_start' && hook.type === 'beforeEach');
    if (!starts && name !== 'test_done') return;
    const own = test ?? currentlyRunningTest;
    if (starts)
      tests.begin(own, own.parent, { file, scope: config.displayName?.name, titles: titlesOf(own) });
    else tests.end((running) => running === own);
    tests.nameTestIn(environment.global.process.env);
  });
  const { handleTestEvent } = environment;
  environment.handleTestEvent = function (...args) {
    hear(...args);
    return handleTestEvent?.apply(this, args);
  };
});

function watched(runFile) {
  return async (globalConfig, config, environment, runtime, file, ...rest) => {
    listen(config, environment, file);
    try {
      return await runFile(globalConfig, config, environment, runtime, file, ...rest);
    } catch (error) {
      // Flush here. A file that did not load has no test to trigger a flush, and the worker may be killed
      // without an `exit` event.
      tests.flush();
      throw error;
    }
  };
}

function watch() {
  const load = Module._load;
  Module._load = function (request, ...rest) {
    const loaded = load.call(this, request, ...rest);
    if (!CIRCUS.test(request)) return loaded;
    guarded(tests.startAfresh)();
    return loaded.default ? { __esModule: true, default: watched(loaded.default) } : watched(loaded);
  };
}

module.exports = { watch };

// The sourceURL below is not a file path, which keeps this script out of Node's coverage.
//# sourceURL=intent:coverage-jest
