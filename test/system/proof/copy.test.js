import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, ROOT, scratch } from '../../support/project.js';
import { HONEST, ID, SHOUT, TASK, testFile, textProject, TRIM } from '../../support/proof.js';
import { isRunning, until } from '../../support/run.js';
import { fileHashes } from '../../support/file-hashes.js';

test.each(['SIGKILL', 'SIGINT'])(
  '%s in an experiment changes nothing, and the next command clears up',
  async (signal) => {
    const p = await textProject();
    const pidFile = join(scratch(), 'pid');
    p.env.TMPDIR = scratch();
    await p.claim();
    const hang = `process.getBuiltinModule('fs').writeFileSync(${JSON.stringify(pidFile)}, String(process.pid)); for (;;);`;
    p.write({ ...HONEST, 'test/shout.test.js': testFile({ shouts: `if (!text.shout) { ${hang} }` }) });
    const before = fileHashes(p);
    const running = p.start(['bead-status', ID, '--status', 'success']);
    await until(() => existsSync(pidFile) && readFileSync(pidFile, 'utf8'));
    running.child.kill(signal);
    await running.done;
    await until(() => !isRunning(Number(readFileSync(pidFile, 'utf8'))));
    expect((await p.ok(['history', ID])).feedback).toEqual([]);
    expect([fileHashes(p), readdirSync(p.env.TMPDIR)]).toEqual([before, []]);
  },
);

const WEAK = { shouts: "text.shout('a');" };
const STRONG = { shouts: "assert.equal(text.shout('a'), 'A');" };
const BOTH = [
  ['that asserts nothing is refused', WEAK, 'refused'],
  ['that asserts the result proves the work', STRONG, 'proven'],
];

test.each(BOTH)('in an npm workspace, a test of another package %s', async (_name, tests, level) => {
  const files = {
    '.gitignore': 'node_modules\n',
    'packages/text/package.json': { name: '@demo/text', type: 'module', exports: './index.js' },
    'packages/text/index.js': TRIM,
  };
  const p = await textProject({ files, behaviors: [{ ...TASK, files: ['packages/text/index.js'] }] });
  mkdirSync(p.path('node_modules/@demo'), { recursive: true });
  symlinkSync('../../packages/text', p.path('node_modules/@demo/text'));
  await p.claim();
  p.write({ 'packages/text/index.js': TRIM + SHOUT, 'test/shout.test.js': testFile(tests, '@demo/text') });
  expect((await p.report()).level).toBe(level);
});

test.each(BOTH)('with a build that no check runs, a test of its output %s', async (_name, tests, level) => {
  const tsc = `node ${join(ROOT, 'node_modules/typescript/bin/tsc')} lib/*.ts --outDir dist --target es2022 --lib es5`;
  const files = {
    '.gitignore': 'dist\n',
    'package.json': { type: 'module', scripts: { build: tsc } },
    'lib/trim.ts': 'export const trim = (value: string) => value.trim();\n',
  };
  const p = await textProject({ files, behaviors: [{ ...TASK, files: ['lib/loud.ts'] }] });
  await p.claim();
  p.write({
    'lib/loud.ts': 'export const shout = (value: string): string => value.toUpperCase();\n',
    'dist/loud.js': SHOUT,
    'test/shout.test.js': testFile(tests, '../dist/loud.js'),
  });
  expect((await p.report()).level).toBe(level);
});

test('the copy has the ignored files that the tests need, and no dot folder in its path', async () => {
  const needs =
    "assert.ok(process.getBuiltinModule('fs').existsSync('.env')); assert.doesNotMatch(process.cwd(), /\\/\\./);";
  const p = await textProject({ files: { '.gitignore': '.env\n', '.env': 'A=1\n' } });
  await p.claim();
  p.write({ ...HONEST, 'test/shout.test.js': testFile({ shouts: needs + STRONG.shouts }) });
  expect(await p.report()).toMatchObject({ level: 'proven', codes: [] });
});

test('a copy in which the tests fail untouched is not held against the work', async () => {
  const p = await textProject();
  await p.claim();
  const onlyHere = `assert.equal(process.cwd(), ${JSON.stringify(p.dir)});`;
  p.write({ ...HONEST, 'test/shout.test.js': testFile({ shouts: onlyHere + STRONG.shouts }) });
  const { level, findings } = await p.report();
  expect([level, findings]).toEqual([
    'passed',
    [{ code: 'copy_differs', message: expect.stringContaining('"shouts" fails') }],
  ]);
});

test('a set-up command installs nothing from the copy', async () => {
  const log = join(scratch(), 'installs');
  const tools = project();
  writeFileSync(tools.path('pip'), `#!/bin/sh\npwd >> "${log}"\n`, { mode: 0o755 });
  const p = await textProject({ spec: { setup: 'pip install -e . && node --version' } });
  p.env.PATH = `${tools.dir}:${p.env.PATH}`;
  await p.claim();
  p.write(HONEST);
  expect((await p.report()).level).toBe('proven');
  expect(readFileSync(log, 'utf8')).toBe(`${p.dir}\n${p.dir}\n`);
});
