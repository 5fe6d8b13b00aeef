// Listens to node:test's stream of events directly. Adding a second --test-reporter would mean rewriting the
// user's own reporter options.
const { Readable, Stream } = require('node:stream');

const KEPT_STDERR = 8000;

/** The error that Node printed as it gave up on a file. */
function errorIn(stderr) {
  const start = stderr.search(/^\w*(?:Error|Exception)\b.*:/m);
  return start < 0 ? undefined : stderr.slice(start).split(/\n\s+at |\n\n/)[0];
}

function listener() {
  const { resolve } = require('node:path');
  const { fileURLToPath } = require('node:url');
  const { describeError, guarded, leaveEnvironment, openReport } = require('./report.cjs');
  leaveEnvironment();
  const add = openReport('node:test');
  const filtered = process.execArgv.some((option) => /^--test-(?:(?:name|skip)-pattern|only)/.test(option));
  const stderr = new Map();
  const filesWithTests = new Set();
  /** The tests that have started and not ended, the outermost first. */
  const open = [];

  const pathOf = (file) => (file.startsWith('file:') ? fileURLToPath(file) : resolve(file));

  function endFile(file, error) {
    if (!error) return filtered ? undefined : add({ script: file });
    if (error.failureType === 'subtestsFailed') return;
    const stack = stderr.get(file) ?? '';
    const message = errorIn(stack) ?? describeError(error).message;
    add({ file, titles: [], outcome: 'failed', load_error: !filesWithTests.has(file), message, stack });
  }

  function endTest(data, failed) {
    const file = data.file ? pathOf(data.file) : process.argv[1];
    const error = data.details?.error;
    const own = open[data.nesting];
    const parents = open.slice(0, data.nesting);
    if (data.nesting === 0 && resolve(data.name) === file) return endFile(file, error);
    filesWithTests.add(file);
    const isGroup = own?.hasChildren || data.details?.type === 'suite';
    const failedItself = failed && error?.failureType !== 'subtestsFailed';
    if (isGroup && !failedItself) return;
    const test = { file, titles: [...parents.map((parent) => parent.name), data.name] };
    const excused = [data.skip, data.todo, data.expectFailure].some((mark) => mark || mark === '');
    if (excused && !(failed && data.expectFailure)) return add({ ...test, outcome: 'skipped' });
    if (!failed) return add({ ...test, outcome: 'passed' });
    const thrown = typeof error?.cause === 'object' ? error.cause : error;
    add({ ...test, outcome: 'failed', ...describeError(thrown) });
  }

  return guarded((type, data) => {
    if (type === 'test:start') {
      open.length = data.nesting;
      if (open.at(-1)) open.at(-1).hasChildren = true;
      open.push({ name: data.name, hasChildren: false });
    }
    if (type === 'test:stderr') {
      const file = pathOf(data.file);
      stderr.set(file, ((stderr.get(file) ?? '') + data.message).slice(-KEPT_STDERR));
    }
    if (type === 'test:pass' || type === 'test:fail') endTest(data, type === 'test:fail');
  });
}

/**
 * Intercepts `emit` on node:test's event stream. Its class is private, so it is recognised by name. A getter
 * is used rather than a wrapper, so that other streams get no extra frame in their stack traces.
 */
function watch() {
  Object.defineProperty(Readable.prototype, 'emit', {
    configurable: true,
    get() {
      if (this.constructor?.name !== 'TestsStream') return Stream.prototype.emit;
      // Only the first stream is the run. A later one belongs to a test.
      delete Readable.prototype.emit;
      const hear = listener();
      this.emit = function (...args) {
        hear(...args);
        return Stream.prototype.emit.apply(this, args);
      };
      return this.emit;
    },
    set(value) {
      Object.defineProperty(this, 'emit', { value, configurable: true, enumerable: true, writable: true });
    },
  });
}

module.exports = { watch };

// The sourceURL below is not a file path, which keeps this script out of Node's coverage.
//# sourceURL=intent:node-test
