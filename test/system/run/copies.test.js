import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { project, scratch } from '../../support/project.js';
import { fileBehavior, plannedProject } from '../../support/run.js';
import { OK, runWith, stateOf } from '../../support/untidy.js';

const runInCopies = (p, script, ...more) => runWith(p, script, '--parallel', '1', ...more);
const behaviorsThatNeed = (command) => [
  fileBehavior(1, { checks: undefined, check: `grep -q ok DEMO-001.txt && ${command}` }),
];
const IGNORED = { '.gitignore': '.env*\nlocal.cfg\nfixtures/\nnode_modules\ndist\ndep\n' };

test('a copy has .env, the built files and the submodules, and no other ignored file', async () => {
  const library = project({ 'lib.txt': 'x' });
  library.commit();
  const p = await plannedProject(behaviorsThatNeed('cat .env api/.env.test dist/app.js sub/lib.txt'), {
    files: { ...IGNORED, '.env': 'A=1', 'api/.env.test': 'B=1', 'dist/app.js': '', 'local.cfg': 'x' },
  });
  p.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.dir, 'sub');
  p.commit();
  p.env.TMPDIR = scratch();
  expect((await runInCopies(p, `test ! -e local.cfg && ${OK}`)).exit).toBe(0);
  expect([p.git('show', '--format=', '--name-only'), readdirSync(p.env.TMPDIR)]).toEqual([
    'DEMO-001.txt',
    [],
  ]);
});

test.each([
  ["the bead's check", behaviorsThatNeed('cat fixtures/rows.csv'), {}, 1],
  ['the suite', 1, { test_command: 'cat fixtures/rows.csv' }, 0],
])(
  'when %s needs a file that the copy lacks, the run names it and blames no bead',
  async (_what, behaviors, spec, attempts) => {
    const files = { ...IGNORED, 'fixtures/rows.csv': '1,2', 'local.cfg': 'x' };
    const p = await plannedProject(behaviors, { files, spec });
    const { exit, error, data } = await runInCopies(p, OK);
    expect([exit, error.code, data.attempts.length]).toEqual([69, 'copy_differs', attempts]);
    expect(error.message).toMatch(/ fixtures, which/);
    expect([await p.statuses(), await p.reports('DEMO-001')]).toEqual([['pending'], []]);
    p.write({ '.intent/config.yaml': 'run:\n  copy: [fixtures/rows.csv]\n' });
    expect((await runInCopies(p, OK)).exit).toBe(0);
  },
);

test('a suite that fails in your folder too is no fault of the copy, and neither is wrong work', async () => {
  const p = await plannedProject(1, {
    files: { ...IGNORED, 'local.cfg': 'x' },
    spec: { test_command: 'false' },
  });
  expect((await runInCopies(p, 'echo no >DEMO-001.txt', '--max-attempts', '1')).exit).toBe(1);
  expect(await p.reports('DEMO-001')).toMatchObject([{ result: 'failed' }]);
});

test('a write to a linked .env stays in the copy', async () => {
  const outside = project({ 'real.env': 'A=1' });
  const p = await plannedProject(behaviorsThatNeed('grep -q A=1 .env'), { files: IGNORED });
  symlinkSync(outside.path('real.env'), p.path('.env'));
  expect([(await runInCopies(p, `echo A=2 >.env; ${OK}`)).exit, outside.read('real.env')]).toEqual([
    0,
    'A=1',
  ]);
});

test("work that passes only with the agent's own build is kept until run.setup makes that build", async () => {
  const build = 'mkdir -p dist; cp *.txt dist';
  const p = await plannedProject(behaviorsThatNeed('test -e dist/DEMO-001.txt'), {
    files: { ...IGNORED, 'a.txt': '' },
  });
  const { exit, error } = await runInCopies(p, `${OK}; ${build}`);
  expect([exit, error.fix, await p.reports('DEMO-001')]).toEqual([
    69,
    expect.stringContaining('run.setup'),
    [],
  ]);
  p.write({ '.intent/config.yaml': { run: { setup: build } } });
  expect((await runInCopies(p, 'exit 3')).exit).toBe(0);
});

test('the set-up command always finds a fresh copy', async () => {
  const p = await plannedProject(3, {
    files: { ...IGNORED, 'dist/app.js': '', '.intent/config.yaml': 'run:\n  setup: mkdir dep dist\n' },
  });
  const { exit, data } = await runWith(p, OK, '--parallel', '2');
  expect([exit, data.attempts.length]).toEqual([0, 3]);
});

test('a set-up command that has stopped working blames no bead, and one that the work breaks does', async () => {
  const outside = project();
  const setup = `test ! -e ${outside.path('offline')} && test ! -e broken.txt`;
  const p = await plannedProject(1, { files: { '.intent/config.yaml': { run: { setup } } } });
  const { exit, error } = await runInCopies(p, `touch ${outside.path('offline')}; ${OK}`);
  expect([exit, error.code, await p.reports('DEMO-001')]).toEqual([69, 'setup_failed', []]);

  const other = await plannedProject(1, {
    files: { '.intent/config.yaml': { run: { setup: 'test ! -e broken.txt' } } },
  });
  await runInCopies(other, `touch broken.txt; ${OK}`, '--max-attempts', '1');
  expect(await other.reports('DEMO-001')).toMatchObject([{ result: 'failed' }]);
});

test("whatever an agent does to its packages reaches neither the user's nor the next agent's", async () => {
  const script = "console.log(require('dep') + require('text'))";
  const says = (number, word) =>
    fileBehavior(number, {
      checks: [
        {
          kind: 'command',
          run: `cat DEMO-00${number}.txt; node -e "${script}"`,
          expect: { stdout: `ok\ndep ${word}` },
        },
      ],
    });
  const p = await plannedProject([says(1, 'new'), { ...says(2, 'new'), requires: ['b1'] }], {
    files: {
      ...IGNORED,
      'package.json': { dependencies: { dep: '1' } },
      'packages/text/index.js': "module.exports = 'old';",
      'node_modules/dep/index.js': "module.exports = 'dep ';",
      'node_modules/unused/index.js': '',
    },
    spec: { codebase: { language: 'javascript', setup_command: 'npm install; exit 1' } },
  });
  mkdirSync(p.path('node_modules/.bin'));
  symlinkSync('../packages/text', p.path('node_modules/text'));
  const before = stateOf(p, ['node_modules/dep', 'node_modules/unused']);
  const first = `echo "module.exports = 'new';" >packages/text/index.js; echo broken >>node_modules/unused/index.js; mkdir node_modules/extra`;
  const second =
    'test ! -s node_modules/unused/index.js && test ! -e node_modules/extra || exit 3; git clean -fdxq';
  const { exit, data, stderr } = await runInCopies(
    p,
    `case $INTENT_BEAD_ID in *1) ${first};; *) ${second};; esac; ${OK}`,
  );
  expect([exit, data.attempts.length, stderr.includes('npm install')]).toEqual([0, 2, false]);
  expect(stateOf(p, ['node_modules/dep', 'node_modules/unused'])).toEqual(before);
});

test('a dependency that one bead adds is installed for the next, and not for the user', async () => {
  const outside = project({ 'package.json': { name: 'extra', version: '1.0.0' }, 'index.js': '' });
  const uses = {
    checks: undefined,
    check: `grep -q ok DEMO-002.txt && node -e "require('extra')"`,
    requires: ['b1'],
  };
  const p = await plannedProject([fileBehavior(1), fileBehavior(2, uses)], {
    files: {
      ...IGNORED,
      'package.json': {},
      '.npmrc': 'offline=true\npackage-lock=false\naudit=false\n',
      'node_modules/.keep': '',
    },
    spec: { codebase: { language: 'javascript', setup_command: 'npm install' } },
  });
  const adds = `echo '{"dependencies":{"extra":"file:${outside.dir}"}}' >package.json`;
  const { exit, data } = await runInCopies(p, `${adds}; ${OK}`);
  expect([exit, data.attempts.length, readdirSync(p.path('node_modules'))]).toEqual([0, 2, ['.keep']]);
});
