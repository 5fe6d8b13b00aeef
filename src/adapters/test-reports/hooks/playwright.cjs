// A reporter that Playwright adds to the user's own when PW_TEST_REPORTER names it.
const { stripVTControlCharacters } = require('node:util');
const { guarded, leaveEnvironment, openReport } = require('./report.cjs');

function failure(error = {}) {
  const message = stripVTControlCharacters(error.message ?? error.value ?? 'The test was expected to fail.');
  const expected = /^Expected(?: \w+)?: +(.*)/m.exec(message)?.[1];
  const actual = /^Received(?: \w+)?: +(.*)/m.exec(message)?.[1];
  return { outcome: 'failed', message, expected, actual, stack: error.stack };
}

function addTest(add, test) {
  // The path is the root, the project, the file, and then the titles.
  const [, project, , ...titles] = test.titlePath();
  let suite = test.parent;
  while (suite.parent?.parent?.parent) suite = suite.parent;
  const place = { file: (suite.location ?? test.location).file, scope: project || undefined, titles };
  const outcome = test.outcome();
  if (outcome === 'unexpected') return add({ ...place, ...failure(test.results.at(-1)?.error) });
  const passed = outcome !== 'skipped' && test.expectedStatus === 'passed';
  add({ ...place, outcome: passed ? 'passed' : 'skipped' });
}

class Reporter {
  errors = [];

  constructor() {
    delete process.env.PW_TEST_REPORTER;
  }

  printsToStdio() {
    return false;
  }

  onBegin(_config, suite) {
    this.suite = suite;
  }

  onError(error) {
    this.errors.push(error);
  }

  onEnd() {
    guarded(() => this.report())();
  }

  report() {
    const add = openReport('playwright');
    const tests = this.suite?.allTests() ?? [];
    for (const test of tests) addTest(add, test);
    for (const error of this.errors) {
      const file = error.location?.file;
      if (file) add({ file, titles: [], load_error: tests.length === 0, ...failure(error) });
    }
  }
}

function watch() {
  leaveEnvironment();
  if (process.argv[2] !== 'test' || process.argv.includes('--list')) return;
  process.env.PW_TEST_REPORTER ??= __filename;
}

module.exports = Object.assign(Reporter, { watch });
