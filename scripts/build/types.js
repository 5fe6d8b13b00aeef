import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';

const TYPES = 'dist/types';
const RELATIVE_IMPORT = /(?:from |import\(?\s?)['"](\.[^'"]*)\.js['"]/g;
const VALIBOT_IMPORT = /(?<=from |import\()['"]valibot['"]/g;

/** The library's shapes are inferred from valibot's, so a copy of its declarations ships with them. */
function withShippedValibot(file, text) {
  const toRoot = posix.relative(posix.dirname(file), '.') || '.';
  return text.replace(VALIBOT_IMPORT, `'${toRoot}/valibot.js'`);
}

/** Copies the declarations that the entry leads to. A consumer can import no others. */
function copyReachable(emitted) {
  const files = new Set(['index.d.ts']);
  // A loop over a set also visits what is added on the way.
  for (const file of files) {
    const text = readFileSync(join(emitted, file), 'utf8');
    const folder = posix.dirname(file);
    for (const [, path] of text.matchAll(RELATIVE_IMPORT)) files.add(posix.join(folder, `${path}.d.ts`));
    mkdirSync(join(TYPES, folder), { recursive: true });
    writeFileSync(join(TYPES, file), withShippedValibot(file, text));
  }
}

export function writeTypes() {
  const emitted = mkdtempSync(join(tmpdir(), 'intent-types-'));
  try {
    const options = ['--declaration', '--emitDeclarationOnly', '--noCheck', '--outDir', emitted];
    execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...options], { stdio: 'inherit' });
    copyReachable(emitted);
    copyFileSync('node_modules/valibot/dist/index.d.mts', join(TYPES, 'valibot.d.ts'));
  } finally {
    rmSync(emitted, { recursive: true, force: true });
  }
}
