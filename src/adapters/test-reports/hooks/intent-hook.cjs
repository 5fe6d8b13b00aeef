// NODE_OPTIONS loads this into each Node process of a check. It finds out whether the process is a test runner.
const { realpathSync } = require('node:fs');
const { isMainThread } = require('node:worker_threads');

/** Each hook, with the scripts that start its runner. The first group is the folder of the runner's package. */
const RUNNERS = [
  ['./vitest.cjs', /^(.*[\\/]vitest)[\\/](?:vitest\.mjs|dist[\\/]cli\.m?js)$/],
  ['./jest.cjs', /^(.*[\\/]jest(?:-cli)?)[\\/]bin[\\/]jest\.js$/],
  ['./jest.cjs', /^(.*[\\/](?:react-scripts|craco(?:[\\/]dist)?))[\\/]scripts[\\/]test\.js$/],
  ['./mocha.cjs', /^(.*[\\/]mocha)[\\/](?:bin[\\/]_?mocha(?:\.c?js)?|lib[\\/]cli[\\/]cli\.c?js)$/],
  ['./playwright.cjs', /^(.*[\\/](?:playwright|@playwright[\\/]test))[\\/]cli\.js$/],
];

/**
 * Runners that have no hook. A runner started by one of their tests must not be mistaken for the check's own.
 */
const OTHER_RUNNERS = /[\\/]node_modules[\\/](?:ava|tap|tape|jasmine|uvu|qunit)[\\/]/;

function mainScript() {
  try {
    return realpathSync(process.argv[1]);
  } catch {
    return '';
  }
}

function install() {
  const script = mainScript();
  for (const [hook, pattern] of RUNNERS) {
    const match = pattern.exec(script);
    if (match) return require(hook).watch(match[1]);
  }
  if (OTHER_RUNNERS.test(script)) return require('./report.cjs').leaveEnvironment();
  // Any script may import node:test.
  require('./node-test.cjs').watch();
}

try {
  if (process.env.INTENT_TEST_REPORTS && isMainThread && !process.versions.bun) install();
} catch {
  // A version of a runner that the hook does not know runs as usual, with no report.
}

// The sourceURL below is not a file path, which keeps this script out of Node's coverage.
//# sourceURL=intent:hook
