// Listens to Mocha's runner directly, since Mocha takes only one reporter and that must remain the user's.
const { describeError, guarded, leaveEnvironment, openReport } = require('./report.cjs');

let report;

/**
 * Opens the report on first use. Mocha may restart itself to pass options to Node, and only the process that
 * loads the tests should report.
 */
function begin() {
  if (report) return report;
  leaveEnvironment();
  report = openReport('mocha');
  return report;
}

const OUTCOMES = { pass: 'passed', pending: 'skipped', fail: 'failed' };

function addTest(event, test, error) {
  const file = test.file ?? test.parent?.file ?? undefined;
  const record = { file, titles: test.titlePath(), outcome: OUTCOMES[event] };
  report(event === 'fail' ? { ...record, ...describeError(error) } : record);
}

function watchRunner(Runner) {
  let running;
  const hear = guarded((runner, event, test, error) => {
    if (event === 'start' && !running) {
      running = runner;
      begin();
    }
    // Ignore any other runner, which a test must have started.
    if (runner === running && Object.hasOwn(OUTCOMES, event)) addTest(event, test, error);
  });
  const { emit } = Runner.prototype;
  Runner.prototype.emit = function (...args) {
    hear(this, ...args);
    return emit.apply(this, args);
  };
}

/**
 * Reports a file that fails to load. Mocha stops at the first such file, before it has a runner to listen to.
 */
function watchLoading(Mocha) {
  const { loadFilesAsync } = Mocha.prototype;
  if (!loadFilesAsync) return;
  Mocha.prototype.loadFilesAsync = function (...args) {
    Mocha.prototype.loadFilesAsync = loadFilesAsync;
    const add = begin();
    let file;
    this.suite.on('pre-require', (_globals, path) => {
      file = path;
    });
    const loading = loadFilesAsync.apply(this, args);
    loading.catch(
      guarded((error) =>
        add({ file, titles: [], outcome: 'failed', load_error: true, ...describeError(error) }),
      ),
    );
    return loading;
  };
}

function watch(folder) {
  const exported = require(folder);
  const Mocha = exported.default ?? exported;
  watchRunner(Mocha.Runner);
  watchLoading(Mocha);
}

module.exports = { watch };
