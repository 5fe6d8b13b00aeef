// Listens to Mocha's runner.
const { guarded } = require('./record.cjs');
const tests = require('./tests.cjs');

const placeOf = (test) => ({ file: test.file ?? test.parent?.file ?? undefined, titles: test.titlePath() });
const endAll = () => tests.end(() => true);

/** `afterEach` hooks run after `test end`, so a test lasts until something else starts. */
function hearEvent(event, subject) {
  const startsSuiteHook = event === 'hook' && /^"(?:before|after) all"/.test(subject.title);
  if (startsSuiteHook || ['test', 'suite', 'suite end'].includes(event)) endAll();
  if (event === 'test') tests.begin(subject.retriedTest?.() ?? subject, subject.parent, placeOf(subject));
  // A hook that fails has a result of its own.
  if (event === 'fail' && subject.type === 'hook') tests.include(subject, placeOf(subject));
}

function watch(folder) {
  const exported = require(folder);
  const { Runner } = exported.default ?? exported;
  let outermost;
  const hear = guarded((runner, event, subject) => {
    // In parallel mode, the main process only repeats what its workers did.
    if (event === 'start' && !runner.isParallelMode?.()) outermost ??= runner;
    // Ignore any other runner, which a test must have started.
    if (runner !== outermost) return;
    if (event === 'end') outermost = undefined;
    hearEvent(event, subject);
  });
  const { emit } = Runner.prototype;
  Runner.prototype.emit = function (...args) {
    hear(this, ...args);
    return emit.apply(this, args);
  };
  tests.start();
}

module.exports = { watch };

// The sourceURL below is not a file path, which keeps this script out of Node's coverage.
//# sourceURL=intent:coverage-mocha
