import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin, SourceMap } from 'node:module';
import { basename, join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { escapeToAscii } from '../../scripts/build/ascii.js';
import { notices, SEPARATOR } from '../../scripts/build/notices.js';
import { project, ROOT } from '../support/project.js';
import { plannedProject } from '../support/run.js';

const read = (...parts) => readFileSync(join(ROOT, ...parts), 'utf8');
const filesIn = (folder, pattern) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));

describe('the licence notices', () => {
  const shipped = read('dist', 'THIRD-PARTY.txt').split(SEPARATOR);
  const covered = new Set(shipped.flatMap((notice) => notice.split('\n')[0].split(/,? /)));
  const withoutNotice = (names) => names.filter((name) => !covered.has(name));

  test('each holds the terms of a licence', () => {
    const terms = /permission\s+(?:is\s+hereby|to\s+use)|redistribution and use|Apache License|Blue Oak/i;
    expect(shipped.filter((notice) => !terms.test(notice))).toEqual([]);
  });

  test('cover each package that the sources import', () => {
    const valueImport = /^import (?!type )(?:[^';]* from )?'([^.'][^']*)'|await import\('([^.'][^']*)'\)/gm;
    const matches = filesIn('src', /\.tsx?$/).flatMap((file) => [...read(file).matchAll(valueImport)]);
    const specifiers = matches.map((match) => match[1] ?? match[2]).filter((name) => !isBuiltin(name));
    const packages = specifiers.map((specifier) => /^(?:@[^/]+\/)?[^/]+/.exec(specifier)[0]);
    expect(packages).toContain('bullmq');
    // msgpackr stands for the packages that only other packages import.
    expect(withoutNotice([...packages, 'msgpackr'])).toEqual([]);
  });

  test('cover each WebAssembly module, and the Go modules that are built into CUE', () => {
    const modules = filesIn('dist', /\.wasm\.br$/).map((file) => basename(file, '.br'));
    const cue = brotliDecompressSync(readFileSync(join(ROOT, 'dist', 'cue', 'cue.wasm.br')));
    // Go lists a program's dependencies in the program.
    const goModules = [...cue.toString('latin1').matchAll(/^dep\t(\S+)\tv/gm)].map((match) => match[1]);
    expect(modules).toContain('tree-sitter-rust.wasm');
    expect(goModules).toContain('github.com/spf13/cobra');
    expect(withoutNotice([...modules, ...goModules, 'cuelang.org/go', 'wasm_exec.js'])).toEqual([]);
  });

  test('the build stops at any bundled package that has none', () => {
    const { path } = project({ 'node_modules/bare/package.json': { name: 'bare', version: '1.0.0' } });
    const bundled = path('node_modules/bare/index.js').replaceAll('\\', '/');
    expect(() => notices([bundled])).toThrow('bare 1.0.0 has no licence file');
  });
});

test('no module exports a variable that can change, since the chunks of the CLI copy what they import', () => {
  expect(filesIn('src', /\.tsx?$/).filter((file) => /^export (?:let|var) /m.test(read(file)))).toEqual([]);
});

test('the lockfile names no registry', () => {
  const { packages } = JSON.parse(read('package-lock.json'));
  expect(Object.values(packages).filter(({ resolved }) => resolved)).toEqual([]);
});

test('with INTENT_DEBUG, a trace names the files and lines of src/', async () => {
  const planned = await plannedProject(1);
  const args = ['board', '--port', 'eighty'];
  const { exit, stderr } = await planned.run(args, { env: { INTENT_DEBUG: '1' } });
  const frames = [...stderr.matchAll(/^ +at .*[\\/](src[\\/].*\.ts):(\d+):\d+\)?$/gm)];
  const lines = frames.map(([, file, line]) => read(file).split('\n')[line - 1]);
  expect(exit).toBe(2);
  expect(lines.slice(0, 3)).toEqual([
    expect.stringContaining("new IntentError('usage'"),
    expect.stringContaining('needs a number'),
    expect.stringContaining("args.number('port')"),
  ]);
  expect(lines.at(-1)).toContain('call.run(');
  expect((await planned.run(args)).stderr).not.toMatch(/^ +at /m);
});

test('a source map stays true when the build escapes what is not ASCII', () => {
  const folder = project({ 'in.js': 'first(/ééééééééé/);\nsecond();\nthird();\nfourth();\n' });
  const outfile = folder.path('out.js');
  buildSync({ entryPoints: [folder.path('in.js')], outfile, minify: true, sourcemap: true });
  escapeToAscii(outfile);
  const map = new SourceMap(JSON.parse(folder.read('out.js.map')));
  const column = folder.read('out.js').indexOf('second');
  expect(folder.read('out.js')).toContain('\\u00e9');
  expect(map.findEntry(0, column)).toMatchObject({ originalLine: 1, originalColumn: 0 });
});
