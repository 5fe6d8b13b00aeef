// Builds the CLI so that a call pays only for the code that it runs. In one plain bundle, V8 would read all of
// the program and create every function before any command began. So the program is split into chunks at each
// import(), and each chunk becomes a function that runs at its first use. The chunks of the commonest calls go in
// core.cjs, and the others in main.cjs. src/cli/launch.ts loads the two files and joins their chunks.
import { basename } from 'node:path';
import { build } from 'esbuild';
import { escapeToAscii } from './ascii.js';
import { cliVendorPlugin } from './vendor.js';

const ENTRY = 'src/cli/main.ts';

/** What `bead-status`, `next` and `hook stop` load when they run no check. */
const CORE_MODULES = [
  ENTRY,
  'src/cli/commands/bead-status.ts',
  'src/cli/commands/next.ts',
  'src/cli/commands/hook.ts',
  'src/app/hooks/stop.ts',
  'src/adapters/store/replace.ts',
];

const NAMED_IMPORTS = /^import \{([^}]*)\} from ("\.\/[^"/]+");$/gm;
const BARE_IMPORT = /^import ("\.\/[^"/]+");$/gm;
const EXPORTS = /^export \{([^}]*)\};$/gm;
const WRAPPED_COMMONJS_EXPORT = /^export default /gm;

function importsAsRequire(_statement, names, path) {
  return `const {${names.replaceAll(' as ', ': ')}} = require(${path});`;
}

/** `__esModule` tells an import() of the chunk to find the default export among these names. */
function exportsAsObject(_statement, names) {
  return `module.exports = { __esModule: true,${names.replace(/(\S+) as ([\w$]+)/g, '$2: $1')}};`;
}

/**
 * Rewrites the statements with which esbuild links a chunk. Each stays on its lines, so the source map holds.
 * esbuild's own conversion would put two getters in front of every name. This copies the values, which is sound
 * since chunks never import each other in a cycle, and no module exports a variable that changes.
 */
function toCommonJs(chunk) {
  return chunk
    .replace(NAMED_IMPORTS, importsAsRequire)
    .replace(BARE_IMPORT, 'require($1);')
    .replace(EXPORTS, exportsAsObject)
    .replace(WRAPPED_COMMONJS_EXPORT, 'module.exports = ');
}

function splitProgram(options) {
  return build({
    ...options,
    entryPoints: [ENTRY],
    entryNames: 'entry',
    outdir: 'dist',
    write: false,
    format: 'esm',
    splitting: true,
    minify: false,
    // No string can then hold a line that looks like an import or an export.
    supported: { 'template-literal': false },
    sourcemap: 'inline',
    plugins: [cliVendorPlugin],
  });
}

/** The names of the chunks that hold the core modules, and of all that those import. */
function coreChunksOf({ outputs }) {
  const paths = new Set(
    Object.keys(outputs).filter((path) => CORE_MODULES.includes(outputs[path].entryPoint)),
  );
  // A loop over a set also visits what is added on the way.
  for (const path of paths) {
    const imports = outputs[path].imports.filter(
      ({ kind, external }) => kind === 'import-statement' && !external,
    );
    for (const imported of imports) paths.add(imported.path);
  }
  return new Set([...paths].map((path) => basename(path)));
}

/** Serves the given chunks from memory, and asks the launcher for any other. */
function chunkPlugin(chunks) {
  const texts = new Map(chunks.map(({ path, text }) => [basename(path), text]));
  const codeOf = (name) =>
    texts.has(name) ? toCommonJs(texts.get(name)) : `module.exports = launcher.loadChunk("${name}");`;
  return {
    name: 'chunks',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^\.\/[^/]+\.js$/ }, ({ path }) => ({ path: basename(path), namespace: 'chunk' }));
      onResolve({ filter: /./ }, ({ path }) => ({ path, external: true }));
      onLoad({ filter: /./, namespace: 'chunk' }, ({ path }) => ({ contents: codeOf(path) }));
    },
  };
}

async function bundleChunks(chunks, outfile, options) {
  const names = chunks.map(({ path }) => basename(path));
  const definitions = names.map((name) => `launcher.chunks["${name}"] = () => require("./${name}");`);
  await build({
    ...options,
    stdin: { contents: definitions.join('\n') },
    outfile,
    // The launcher calls this function, which is both the script's value and the module's export.
    // To wrap the text there would copy it on every call.
    banner: { js: 'this.defineChunks = function (require, __filename, __dirname, launcher) { "use strict";' },
    footer: { js: '};' },
    supported: {
      // Code that comes from V8's cache cannot call import().
      'dynamic-import': false,
      // An escape would change the text of a String.raw template, so `escapeToAscii` must meet none.
      'template-literal': false,
    },
    sourcemap: true,
    plugins: [chunkPlugin(chunks)],
  });
  escapeToAscii(outfile);
}

/** Writes both files with their source maps, and gives esbuild's result for the program's sources. */
export async function buildCli(baseOptions) {
  const options = { ...baseOptions, sourcesContent: false };
  const split = await splitProgram(options);
  const coreChunks = coreChunksOf(split.metafile);
  const core = split.outputFiles.filter(({ path }) => coreChunks.has(basename(path)));
  const others = split.outputFiles.filter((chunk) => !core.includes(chunk));
  await Promise.all([
    bundleChunks(core, 'dist/core.cjs', options),
    bundleChunks(others, 'dist/main.cjs', options),
  ]);
  return split;
}
