// Watches the tests of node:test start and end. A reporter cannot be used for this, since it is told about a
// test only after later ones have run.
const { AsyncResource } = require('node:async_hooks');
const { resolve } = require('node:path');
const { fileURLToPath } = require('node:url');
const { guarded } = require('./record.cjs');
const tests = require('./tests.cjs');

function titlesOf({ name, parent }) {
  return parent ? [...titlesOf(parent), name] : [];
}

function placeOf(test) {
  const file = test.loc?.file ?? process.argv[1];
  return { file: file.startsWith('file:') ? fileURLToPath(file) : resolve(file), titles: titlesOf(test) };
}

function callFirst(prototype, method, hear) {
  const original = prototype[method];
  const listener = guarded(hear);
  prototype[method] = function (...args) {
    listener(this);
    return original.apply(this, args);
  };
}

/** Patches Node's `Test` class. Its subclasses (suites, hooks and whole files) do not count as tests. */
function watchClass(Test) {
  callFirst(Test.prototype, 'run', (test) => {
    if (test.constructor === Test && test.parent && !test.skipped)
      tests.begin(test, test.parent, placeOf(test));
  });
  callFirst(Test.prototype, 'postRun', (test) => tests.end((running) => running === test));
}

/** Gets hold of Node's private `Test` class, by intercepting the root test's assignment to `subtests`. */
function watch() {
  Object.defineProperty(AsyncResource.prototype, 'subtests', {
    configurable: true,
    set(value) {
      Object.defineProperty(this, 'subtests', {
        value,
        configurable: true,
        enumerable: true,
        writable: true,
      });
      if (this.constructor.name !== 'Test') return;
      delete AsyncResource.prototype.subtests;
      watchClass(this.constructor);
    },
  });
}

module.exports = { watch };

// The sourceURL below is not a file path, which keeps this script out of Node's coverage.
//# sourceURL=intent:coverage-node-test
