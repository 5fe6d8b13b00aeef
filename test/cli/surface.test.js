import { isAscii } from 'node:buffer';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'shell-quote';
import { expect, test } from 'vitest';
import { parseCommandLine } from '../../src/cli/parse.js';
import { COMMANDS, wordsOf } from '../../src/cli/table/index.js';
import { CLI, project, ROOT } from '../support/project.js';
import { INTENT, plannedProject } from '../support/run.js';

test.each(COMMANDS.map((command) => [wordsOf(command).join(' '), command]))(
  '%s has help, with examples that parse',
  async (name, { examples }) => {
    const { exit, stdout } = await project().run([...name.split(' '), '--help']);
    expect([exit, stdout]).toEqual([0, expect.stringMatching(new RegExp(`Examples:\\s+intent ${name}`))]);
    for (const example of examples) {
      const words = parse(example);
      const end = words.findIndex((word) => typeof word !== 'string');
      await expect(parseCommandLine(end === -1 ? words : words.slice(0, end))).resolves.toHaveProperty('run');
    }
  },
);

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
  for (const name of ['cli.cjs', 'main.cjs']) cpSync(join(ROOT, 'dist', name), p.path(name));
  const types = async () => (await p.run(['decision', 'types'], { cli: p.path('cli.cjs') })).stdout;
  const first = await types();
  const compiled = p.path(`compiled/decision-${process.version}`);
  writeFileSync(compiled, readFileSync(compiled).fill(255, 5000, 50_000));
  expect(await types()).toBe(first);
  p.write({ 'main.cjs': p.read('main.cjs').replaceAll('no clear winner', 'no clear WINNER') });
  expect(await types()).toBe(first.replace('winner', 'WINNER'));
  expect(first).toContain('winner');
});

test('the program is ASCII, which V8 reads without decoding', () => {
  expect(isAscii(readFileSync(join(ROOT, 'dist', 'main.cjs')))).toBe(true);
});

test('a closed pipe is a quiet exit', async () => {
  const running = (await plannedProject(300)).start(['status', '--json']);
  running.child.stdout.destroy();
  expect(await running.done).toMatchObject({ exit: 0, stderr: '' });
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
