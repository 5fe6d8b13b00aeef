// Builds dist/. With --types it also writes the library's declarations, which takes several seconds.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';

process.chdir(join(import.meta.dirname, '..'));
const { resolve } = createRequire(import.meta.url);
const { dependencies, version } = JSON.parse(readFileSync('package.json', 'utf8'));

// Every call needs these, and one file loads faster than many. The rest load from node_modules on first use.
const INLINED = [
  'valibot',
  'ulid',
  'picocolors',
  'fastest-levenshtein',
  'diff',
  // Its default export does not survive require().
  'get-port',
];
const external = Object.keys(dependencies).filter((name) => !INLINED.includes(name));
const node = { bundle: true, platform: 'node', target: 'node20.19', metafile: true, logLevel: 'warning' };
const define = { INTENT_VERSION: JSON.stringify(version) };

const program = {
  ...node,
  format: 'cjs',
  external,
  minify: true,
  define: { ...define, 'import.meta.dirname': '__dirname', 'import.meta.url': '__filename' },
};

// As packages these take 45 MB on disk, mostly type files and source maps.
const CHAT_LIBRARIES = { bolt: '@slack/bolt', discord: 'discord.js' };

// Each of these is larger than the whole CLI, which would have to read it on every call.
const apart = {
  name: 'apart',
  setup({ onResolve }) {
    const beside = (name) => () => ({ path: `./${name}.cjs`, external: true });
    onResolve({ filter: /\/mcp\/server\.js$/ }, beside('mcp'));
    for (const [name, library] of Object.entries(CHAT_LIBRARIES))
      onResolve({ filter: new RegExp(`^${library}$`) }, beside(name));
  },
};

rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([
  build({
    ...program,
    entryPoints: ['src/cli/launch.ts'],
    outfile: 'dist/cli.cjs',
    banner: { js: '#!/usr/bin/env node' },
  }),
  build({
    ...program,
    entryPoints: ['src/cli/main.ts'],
    outfile: 'dist/main.cjs',
    // The launcher calls this function. To wrap the text there would copy it on every call.
    banner: { js: '(function (require, __filename, __dirname) {' },
    footer: { js: '})' },
    supported: {
      // Code that comes from V8's cache cannot call import().
      'dynamic-import': false,
      // An escape would change the text of a String.raw template, so `escapeToAscii` must meet none.
      'template-literal': false,
    },
    plugins: [apart],
  }),
  build({ ...program, entryPoints: ['src/adapters/browser/driver.ts'], outfile: 'dist/browser/driver.cjs' }),
  build({ ...program, entryPoints: ['src/mcp/server.ts'], outfile: 'dist/mcp.cjs' }),
  build({
    ...node,
    entryPoints: Object.fromEntries(
      Object.entries(CHAT_LIBRARIES).map(([name, library]) => [name, resolve(library)]),
    ),
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    minify: true,
    keepNames: true,
  }),
  build({
    ...node,
    platform: 'browser',
    target: 'es2023',
    entryPoints: ['main.tsx', 'layout.ts', 'main.css', 'index.html', 'icon.svg'].map(
      (file) => `src/board/page/${file}`,
    ),
    loader: { '.html': 'copy', '.svg': 'copy' },
    outdir: 'dist/board',
    minify: true,
  }),
  build({
    ...node,
    entryPoints: ['src/index.ts'],
    outdir: 'dist',
    // Without chunks, the libraries behind each import() would load with the entry.
    splitting: true,
    chunkNames: 'lib/[name]-[hash]',
    format: 'esm',
    packages: 'external',
    define,
  }),
]);
chmodSync('dist/cli.cjs', 0o755);
escapeToAscii('dist/main.cjs');
copyParser();
cpSync('src/adapters/test-reports/hooks', 'dist/hooks', { recursive: true });
cpSync('src/adapters/coverage/collectors', 'dist/collectors', { recursive: true });
writeFileSync('dist/THIRD-PARTY.txt', licences(results));

if (process.argv.includes('--types')) {
  const tsc = resolve('typescript/bin/tsc');
  const args = ['--declaration', '--emitDeclarationOnly', '--noCheck', '--outDir', 'dist/types'];
  execFileSync(process.execPath, [tsc, ...args], { stdio: 'inherit' });
}

/**
 * Every call reads the whole program, and one character outside ASCII makes V8 decode it byte by byte.
 * esbuild escapes such characters in strings, and leaves those in regular expressions.
 */
function escapeToAscii(path) {
  const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const code = readFileSync(path, 'utf8');
  writeFileSync(path, code.replace(/[\u0080-\uffff]/g, escape));
}

/** The package holds 20 MB of grammars, of which a verdict reads these. */
function copyParser() {
  const grammars = ['javascript', 'typescript', 'tsx', 'python', 'go', 'rust', 'java'];
  const from = 'node_modules/@vscode/tree-sitter-wasm';
  for (const name of ['tree-sitter.wasm', ...grammars.map((grammar) => `tree-sitter-${grammar}.wasm`)])
    cpSync(join(from, 'wasm', name), join('dist/syntax', name));
  cpSync(join(from, 'wasm', 'tree-sitter.js'), 'dist/syntax/tree-sitter.cjs');
  cpSync(join(from, 'LICENSE'), 'dist/syntax/LICENSE');
}

/** The licence of each package whose code was inlined. */
function licences(builds) {
  const inputs = builds.flatMap((result) => Object.keys(result.metafile.inputs));
  const folders = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  return [...new Set(folders)]
    .filter((folder) => existsSync(join(folder, 'package.json')))
    .sort()
    .map((folder) => {
      const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
      const file = readdirSync(folder).find((entry) => /^licen[sc]e/i.test(entry));
      return `${name} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
    })
    .join('\n\n');
}
