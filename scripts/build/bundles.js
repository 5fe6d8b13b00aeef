import { chmodSync, readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { buildCli } from './cli.js';
import { libraryVendorPlugin, vendorBundles } from './vendor.js';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const VERSION = { INTENT_VERSION: JSON.stringify(version) };

const NODE = { bundle: true, platform: 'node', target: 'node20.19', metafile: true, logLevel: 'warning' };

const PROGRAM = {
  ...NODE,
  format: 'cjs',
  minify: true,
  define: { ...VERSION, 'import.meta.dirname': '__dirname', 'import.meta.url': '__filename' },
};

const LAUNCHER = {
  ...PROGRAM,
  entryPoints: ['src/cli/launch.ts'],
  outfile: 'dist/cli.cjs',
  banner: { js: '#!/usr/bin/env node' },
};

const LIBRARY = {
  ...NODE,
  entryPoints: ['src/index.ts'],
  outfile: 'dist/index.js',
  format: 'esm',
  define: VERSION,
  // The vendor files are CommonJS, so that each can load at its first use.
  banner: {
    js: `import { createRequire as createVendorRequire } from 'node:module';
const require = createVendorRequire(import.meta.url);`,
  },
  plugins: [libraryVendorPlugin],
};

const BROWSER_DRIVER = {
  ...PROGRAM,
  entryPoints: ['src/adapters/browser/driver.ts'],
  outfile: 'dist/browser/driver.cjs',
};

const CUE_PROGRAM = {
  ...PROGRAM,
  entryPoints: ['src/adapters/cue/wasm-program.ts'],
  outfile: 'dist/cue/program.cjs',
};

const BOARD_FILES = ['main.tsx', 'layout.ts', 'main.css', 'index.html', 'icon.svg'];
const BOARD_PAGE = {
  ...NODE,
  platform: 'browser',
  target: 'es2023',
  entryPoints: BOARD_FILES.map((file) => `src/board/page/${file}`),
  loader: { '.html': 'copy', '.svg': 'copy' },
  outdir: 'dist/board',
  minify: true,
};

/** Writes every bundle, and gives the paths of the files that went into them. */
export async function buildBundles() {
  const bundles = [LAUNCHER, LIBRARY, BROWSER_DRIVER, CUE_PROGRAM, BOARD_PAGE, ...vendorBundles(NODE)];
  const results = await Promise.all([buildCli(PROGRAM), ...bundles.map((options) => build(options))]);
  chmodSync(LAUNCHER.outfile, 0o755);
  return results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
}
