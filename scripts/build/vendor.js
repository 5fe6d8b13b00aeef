// Most commands read the whole of dist/main.cjs, so a library that few of them need goes in a file of its own in
// dist/vendor/. The CLI and the library entry share those files. A package that is not listed here is inlined.

/** The imports that each file serves. Those that share code are in one file, which then holds it once. */
const VENDOR_FILES = {
  clack: ['@clack/prompts'],
  'cross-spawn': ['cross-spawn'],
  csv: ['csv-stringify/sync'],
  discord: ['discord.js'],
  gherkin: ['@cucumber/gherkin'],
  hono: [
    '@hono/node-server',
    'hono',
    'hono/bearer-auth',
    'hono/body-limit',
    'hono/etag',
    'hono/http-exception',
    'hono/secure-headers',
  ],
  ignore: ['ignore'],
  jsonc: ['jsonc-parser'],
  mcp: [
    '@modelcontextprotocol/sdk/server/index.js',
    '@modelcontextprotocol/sdk/server/stdio.js',
    '@modelcontextprotocol/sdk/types.js',
    'zod',
  ],
  queue: ['bullmq', 'ioredis'],
  saxes: ['saxes'],
  slack: ['@slack/bolt'],
  toml: ['smol-toml'],
  'tough-cookie': ['tough-cookie'],
  'tree-sitter': ['@vscode/tree-sitter-wasm'],
  which: ['which'],
  yaml: ['yaml'],
  yargs: ['yargs'],
};

/**
 * BullMQ asks for these only for other servers than Redis. Its msgpackr falls back to JavaScript without the
 * native extractor. Its Lua scripts need no care, since the package holds them as strings in its modules.
 */
const OPTIONAL_PACKAGES = ['pg', '@valkey/valkey-glide', 'msgpackr-extract'];

/**
 * The CLI loads a vendor file from V8's cache, and code from there cannot call import(), so esbuild turns each such
 * call into require(). That would break tree-sitter, which calls import() to make a `require` of its own.
 */
const isCached = (file) => file !== 'tree-sitter';

function vendorEntry(specifiers) {
  const lines = specifiers.map((name) => `exports['${name}'] = unwrap(require('${name}'));`);
  // Node's require() gives an ES module's export of this name in place of the module, and esbuild's does not.
  return [`const unwrap = (loaded) => loaded['module.exports'] ?? loaded;`, ...lines].join('\n');
}

/** esbuild's options for each vendor file. */
export function vendorBundles(baseOptions) {
  return Object.entries(VENDOR_FILES).map(([file, specifiers]) => ({
    ...baseOptions,
    stdin: { contents: vendorEntry(specifiers), resolveDir: '.' },
    outfile: `dist/vendor/${file}.cjs`,
    format: 'cjs',
    minify: true,
    keepNames: true,
    external: OPTIONAL_PACKAGES,
    supported: { 'dynamic-import': !isCached(file) },
    // The main file of jsonc-parser hides its imports in a UMD wrapper.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    define: { 'import.meta.url': 'importMetaUrl' },
    banner: { js: `const importMetaUrl = require('node:url').pathToFileURL(__filename).href;` },
  }));
}

const vendorFileOf = (specifier) =>
  Object.keys(VENDOR_FILES).find((file) => VENDOR_FILES[file].includes(specifier));

/** Sends the listed imports of a bundle in dist/ to their vendor files. `loadCall` gives the code that loads one. */
function vendorPlugin(loadCall) {
  return {
    name: 'vendor',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^[^.]/ }, ({ path }) =>
        vendorFileOf(path) ? { path, namespace: 'vendor' } : null,
      );
      onResolve({ filter: /^\.\/vendor\//, namespace: 'vendor' }, ({ path }) => ({ path, external: true }));
      onLoad({ filter: /./, namespace: 'vendor' }, ({ path }) => ({
        contents: `module.exports = ${loadCall(vendorFileOf(path))}['${path}'];`,
      }));
    },
  };
}

const requireCall = (file) => `require('./vendor/${file}.cjs')`;
const launcherCall = (file) => (isCached(file) ? `launcher.loadVendor('${file}.cjs')` : requireCall(file));

export const libraryVendorPlugin = vendorPlugin(requireCall);
export const cliVendorPlugin = vendorPlugin(launcherCall);
