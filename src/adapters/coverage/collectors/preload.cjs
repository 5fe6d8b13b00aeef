// NODE_OPTIONS loads this into each Node process and thread of a check. It chooses what to watch there.
const { realpathSync } = require('node:fs');
const { isMainThread } = require('node:worker_threads');

const MOCHA = /^(.*[\\/]mocha)[\\/](?:bin|lib)[\\/]/;
const JEST = /[\\/]node_modules[\\/](?:jest|jest-cli|jest-worker|react-scripts|@craco)[\\/]/;
const VITEST = /[\\/]node_modules[\\/](?:vitest|tinypool)[\\/]/;

/** These run none of the project's code themselves, and counting would slow them down. */
const TOOLS = /[\\/]node_modules[\\/](?:npm|pnpm|yarn|corepack|typescript|eslint|prettier)[\\/]/;

function mainScript() {
  try {
    return realpathSync(process.argv[1]);
  } catch {
    return '';
  }
}

function install() {
  const script = mainScript();
  if (isMainThread && TOOLS.test(script)) return;
  const tests = require('./tests.cjs');
  if (tests.parentTest) return require('./program.cjs').watch();
  // A worker thread cannot see its script yet, so watch for both Vitest and Jest there.
  if (!isMainThread || VITEST.test(script)) require('./vitest.cjs').watch();
  if (!isMainThread || JEST.test(script)) require('./jest.cjs').watch();
  if (!isMainThread || VITEST.test(script) || JEST.test(script)) return;
  const mocha = MOCHA.exec(script)?.[1];
  if (mocha) return require('./mocha.cjs').watch(mocha);
  // Any script may import node:test.
  require('./node-test.cjs').watch();
  require('./program.cjs').watch();
}

try {
  if (process.env.INTENT_COVERAGE && !process.versions.bun) install();
} catch {
  // A version of a runner that the collector does not know runs as usual, with no coverage.
}

// The sourceURL below is not a file path, which keeps this script out of Node's coverage.
//# sourceURL=intent:coverage-preload
