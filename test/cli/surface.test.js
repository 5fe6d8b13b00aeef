import { isAscii } from 'node:buffer';
import { execFileSync, spawnSync } from 'node:child_process';
import { closeSync, cpSync, existsSync, openSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'shell-quote';
import { expect, onTestFinished, test } from 'vitest';
import { wordsOf } from '../../src/cli/command.js';
import { readWithYargs } from '../../src/cli/explain.js';
import { parseCommandLine } from '../../src/cli/parse.js';
import { COMMANDS } from '../../src/cli/table/index.js';
import { CLI, project, ROOT } from '../support/project.js';
import { INTENT, plannedProject } from '../support/run.js';

test.each(COMMANDS.map((command) => [wordsOf(command).join(' '), command]))(
  '%s has help, with examples that parse',
  async (name, { examples }) => {
    const help = await readWithYargs([...name.split(' '), '--help']);
    expect(help).toMatch(new RegExp(`Examples:\\s+intent ${name}`));
    for (const example of examples) {
      const words = parse(example);
      const end = words.findIndex((word) => typeof word !== 'string');
      await expect(parseCommandLine(end === -1 ? words : words.slice(0, end))).resolves.toHaveProperty('run');
    }
  },
);

test.each(['next', 'bead edit'])('the built CLI prints the help of %s, and exits 0', async (name) => {
  const { exit, stdout } = await project().run([...name.split(' '), '--help']);
  expect([exit, stdout]).toEqual([0, expect.stringMatching(new RegExp(`Examples:\\s+intent ${name}`))]);
});

test.each([
  [['stauts'], 'status'],
  [['bead', 'shwo', 'DEMO-001'], 'bead show'],
  [['next', '--clam'], '--claim'],
  [['beads', 'dmeo'], 'demo'],
  [['check', 'DEMO-01'], 'DEMO-001'],
  [['bead-status', 'DEMO-001', '--status', 'sucess'], 'success'],
  [['beads-regenerate', 'demo', '--strategy', 'hybird'], 'hybrid'],
  [['interview', '--questions', '--profile', 'libary'], 'library'],
])('%j is exit 2, and offers %s', async (args, near) => {
  const { exit, ok, version, error } = await (await plannedProject(1)).json(args);
  expect([exit, ok, version, error.fix]).toEqual([
    2,
    false,
    1,
    expect.stringContaining(`Did you mean ${near}`),
  ]);
});

test('a session name that is a path is refused', async () => {
  expect((await (await plannedProject(1)).json(['beads', '../x'])).error.code).toBe('bad_session_name');
});

test('any text comes back exactly, and cannot drive the terminal', async () => {
  const p = await plannedProject(1);
  const awkward = fc.constantFrom(
    '"',
    '\\',
    '\\(x)',
    '\n',
    '\r',
    '🎉',
    '\u001b]0;x\u0007',
    '\u009b',
    '\uFEFF',
    '\u202E',
    '// ',
    '$(x)',
    'é',
  );
  const property = fc.asyncProperty(fc.array(awkward, { minLength: 8 }), async (parts) => {
    const text = `a${parts.join('')}z`;
    await p.ok(['bead-status', 'DEMO-001', '--status', 'failed', '--reason', text]);
    await p.ok(['bead', 'edit', 'DEMO-001', '--title', text]);
    const { bead, feedback } = await p.ok(['history', 'DEMO-001']);
    expect([bead.title, feedback.at(-1).reason]).toEqual([text, text]);
    for (const args of [['status'], ['bead', 'show', 'DEMO-001'], ['history', 'DEMO-001']])
      expect((await p.run(args)).stdout).not.toMatch(/[^\P{Cc}\n]|\u202E/u);
  });
  await fc.assert(property, { numRuns: 5 });
});

test('colour is on when forced, and NO_COLOR wins', async () => {
  const p = await plannedProject(1);
  const coloured = async (env) => (await p.run(['status'], { env })).stdout.includes('\u001b[');
  expect([
    await coloured({ NO_COLOR: '', FORCE_COLOR: '1' }),
    await coloured({ FORCE_COLOR: '1' }),
    await coloured({ NO_COLOR: '' }),
  ]).toEqual([true, false, false]);
});

test('compiled code that is damaged, or of another program, is not used', async () => {
  const p = project();
  for (const name of ['cli.cjs', 'core.cjs', 'main.cjs']) cpSync(join(ROOT, 'dist', name), p.path(name));
  const types = async () => (await p.run(['decision', 'types'], { cli: p.path('cli.cjs') })).stdout;
  const first = await types();
  const compiled = p.path(`compiled/decision-${process.version}-main`);
  writeFileSync(compiled, readFileSync(compiled).fill(255, 5000, 50_000));
  expect(await types()).toBe(first);
  p.write({ 'main.cjs': p.read('main.cjs').replaceAll('no clear winner', 'no clear WINNER') });
  expect(await types()).toBe(first.replace('winner', 'WINNER'));
  expect(first).toContain('winner');
});

test("help on a command does not fill that command's cache, which would leave it slow", async () => {
  const install = project();
  for (const name of ['cli.cjs', 'core.cjs', 'main.cjs', 'vendor/yargs.cjs']) {
    cpSync(join(ROOT, 'dist', name), install.path(name));
  }
  await install.run(['bead-status', '--help'], { cli: install.path('cli.cjs') });
  const caches = readdirSync(install.path('compiled'));
  expect(caches.map((name) => name.split('-')[0]).sort()).toEqual(['help', 'help', 'vendor']);
});

test('the first call caches every library that it loads, and adds no exit listener for each', async () => {
  const install = project({ 'limit.cjs': 'process.setMaxListeners(3);' });
  for (const name of ['cli.cjs', 'core.cjs', 'main.cjs', 'vendor'])
    cpSync(join(ROOT, 'dist', name), install.path(name), { recursive: true });
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(install.path('limit.cjs'))}` };
  const scan = () => project({ 'package.json': {} }).json(['scan'], { cli: install.path('cli.cjs'), env });
  const first = await scan();
  expect([first.exit, first.stderr]).toEqual([0, '']);
  expect(readdirSync(install.path('compiled'))).toContain(`vendor-${process.version}-yaml`);
  expect((await scan()).data.codebase).toEqual(first.data.codebase);
});

test.each(['core.cjs', 'main.cjs'])('%s is ASCII, which the launcher reads without decoding', (name) => {
  expect(isAscii(readFileSync(join(ROOT, 'dist', name)))).toBe(true);
});

test('the commonest calls need only core.cjs, and none of the slow modules of Node', async () => {
  const planned = await plannedProject(1);
  const install = project({
    'modules.cjs':
      "process.on('exit', () => require('fs').writeSync(2, process.moduleLoadList.join('\\n')));",
  });
  for (const name of ['cli.cjs', 'core.cjs']) cpSync(join(ROOT, 'dist', name), install.path(name));
  const options = {
    cli: install.path('cli.cjs'),
    env: { NO_COLOR: '', NODE_OPTIONS: `--require ${JSON.stringify(install.path('modules.cjs'))}` },
    input: '{"session_id":"test"}',
  };
  for (const line of ['next', 'bead-status DEMO-001 --status failed --reason Wrong']) {
    const { exit, stderr } = await planned.run(line.split(' '), options);
    expect(exit, line).toBe(0);
    expect(stderr).toContain('NativeModule zlib');
    expect(stderr, line).not.toMatch(/^NativeModule (?:net|child_process|internal\/crypto\/webcrypto)$/m);
  }
  expect(await planned.json(['hook', 'stop'], options)).toMatchObject({ exit: 0, ok: true });
});

test.each([1, 300])('a closed pipe is a quiet exit, with %i beads to print', async (beads) => {
  const running = (await plannedProject(beads)).start(['status', '--json']);
  running.child.stdout.destroy();
  expect(await running.done).toMatchObject({ exit: 0, stderr: '' });
});

test.runIf(existsSync('/dev/full'))('a result that the disk cannot take is exit 74', () => {
  const { dir, env } = project();
  const full = openSync('/dev/full', 'w');
  onTestFinished(() => closeSync(full));
  const stdio = ['ignore', full, 'pipe'];
  expect(spawnSync(process.execPath, [CLI, 'decision', 'types'], { cwd: dir, env, stdio }).status).toBe(74);
});

test.each([
  ['intent bead-s', ['bead-status']],
  ['intent bead w', ['waive']],
  ['intent next --cl', ['--claim']],
])('bash completes "%s" to %j', (line, offers) => {
  const { dir, env } = project();
  const script = execFileSync(process.execPath, [CLI, 'completion'], {
    env: { ...env, SHELL: '/bin/bash' },
    encoding: 'utf8',
  });
  const ask = `COMP_WORDS=(${line}); COMP_CWORD=${line.split(' ').length - 1}; $(complete -p intent | grep -o '_[a-z_]*'); echo "\${COMPREPLY[@]}"`;
  const { stdout } = spawnSync('bash', ['-c', `intent() { ${INTENT} "$@"; }\n${script}\n${ask}`], {
    cwd: dir,
    env: { ...env, SHELL: '/bin/bash' },
    encoding: 'utf8',
  });
  expect(stdout.trim().split(' ')).toEqual(offers);
});
