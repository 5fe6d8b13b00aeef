import { execSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { project } from '../../support/project.js';
import { plannedProject } from '../../support/run.js';
import {
  changeIn,
  HABITS,
  OK,
  ONLY_THE_WORK,
  runWith,
  SHARED,
  stateOf,
  untidyProject,
  untidyProjectWithOneBead,
} from '../../support/untidy.js';

describe.each([
  ['in place', []],
  ['in copies', ['--parallel', '1']],
])('%s', (_name, mode) => {
  test('a file that was ignored is neither committed nor deleted when the agent rewrites .gitignore', async () => {
    const p = await untidyProject();
    const own = HABITS.secrets(p);
    const before = stateOf(p, own);
    await runWith(p, 'echo dist >.gitignore', ...mode, '--max-attempts', '1');
    expect([stateOf(p, own), p.git('status', '--porcelain', '.gitignore', '.env')]).toEqual([before, '']);
    expect((await runWith(p, `git add -A; ${OK}`, ...mode)).exit).toBe(0);
    expect([stateOf(p, own), p.git('log', '--all', '--', ...own)]).toEqual([before, '']);
  });

  test('the commit holds every kind of file that the agent made, under its own name', async () => {
    const p = await untidyProjectWithOneBead();
    const script = [
      'mkdir -p src/target venv',
      'echo x >src/target/x.js; echo x >venv/notes.md',
      `echo x >"$(printf 'caf\\351.txt')"`,
      'head -c 6000000 /dev/zero >large.bin',
      'ln -s a.txt link; chmod +x b.txt',
      'rm c.txt; mkdir c.txt; echo x >c.txt/inner',
    ];
    expect((await runWith(p, `${script.join('; ')}; ${OK}`, ...mode)).exit).toBe(0);
    expect(p.git('show', '--format=', '--name-status', '--no-renames').split('\n')).toEqual([
      'A\tDEMO-001.txt',
      'M\tb.txt',
      'D\tc.txt',
      'A\tc.txt/inner',
      'A\t"caf\\351.txt"',
      'A\tlarge.bin',
      'A\tlink',
      'A\tsrc/target/x.js',
      'A\tvenv/notes.md',
    ]);
    expect(p.git('status', '--porcelain', '--', ':!.intent')).toBe('');
  });

  test('a large untracked file and an empty repository neither stop the run nor enter .git', async () => {
    const p = await untidyProjectWithOneBead();
    p.write({ 'data.bin': execSync('head -c 25000000 /dev/urandom', { maxBuffer: 2 ** 30 }) });
    p.git('init', '-q', 'scratch');
    expect((await runWith(p, `git clean -ffd; ${OK}`, ...mode)).exit).toBe(0);
    expect([statSync(p.path('data.bin')).size, p.exists('scratch/.git/HEAD')]).toEqual([25_000_000, true]);
    expect(Number.parseInt(execSync('du -sk .git', { cwd: p.dir }))).toBeLessThan(1000);
    expect(changeIn(p, 'HEAD')).toEqual(ONLY_THE_WORK);
  });

  test('work that lies in a submodule is held with its patch, and the edits there stay as they were', async () => {
    const library = project({ 'lib.txt': 'old\n', 'mine.txt': 'old\n' });
    library.commit();
    const p = await untidyProjectWithOneBead({
      files: ['sub'],
      checks: [{ kind: 'file', path: 'sub/lib.txt', expect: { contains: ['new'] } }],
    });
    p.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.dir, 'sub');
    p.commit('Add a submodule');
    p.write({ 'sub/mine.txt': 'my edit\n' });
    const { exit, error } = await runWith(p, 'git -C sub reset -q --hard; echo new >sub/lib.txt', ...mode);
    expect([exit, await p.reports('DEMO-001'), p.subjects()[0]]).toEqual([1, [], 'Add a submodule']);
    expect([p.read('sub/lib.txt'), p.read('sub/mine.txt')]).toEqual(['old\n', 'my edit\n']);
    execSync(/`(git -C sub apply .*?)`/.exec(error.message)[1], { cwd: p.dir });
    expect(p.read('sub/lib.txt')).toBe('new\n');
  });

  test("work never lands over a folder or an ignored file of the user's", async () => {
    const p = await untidyProjectWithOneBead();
    p.write({ 'notes/plan.md': 'mine', '.git/info/exclude': 'local.txt\n', 'local.txt': 'mine' });
    await runWith(p, `rm -rf notes; echo x >notes; echo x >local.txt; git add -f local.txt; ${OK}`, ...mode);
    expect([p.read('notes/plan.md'), p.read('local.txt')]).toEqual(['mine', 'mine']);
    expect(p.git('log', '--', 'notes', 'local.txt')).toBe('');
  });
});

test('a file of yours that the agent stashes and pops keeps its permissions', async () => {
  const p = await untidyProjectWithOneBead();
  const own = [...HABITS.untracked(p), ...HABITS.secrets(p)];
  const before = stateOf(p, own);
  const { exit, stderr } = await runWith(p, `git stash -aq; git stash pop -q; ${OK}`);
  expect([exit, stateOf(p, own), stderr.includes('went over')]).toEqual([0, before, false]);
});

test('work that needs to replace your uncommitted lines is held, and costs no attempt', async () => {
  const p = await untidyProjectWithOneBead({
    checks: [{ kind: 'file', path: 'shared.txt', expect: { contains: ['agent'] } }],
  });
  const mine = SHARED.replace('three', 'mine');
  p.write({ 'shared.txt': mine });
  const agent = 'sed s/mine/agent/ shared.txt >next; mv next shared.txt';
  const { exit, error, stderr } = await runWith(p, agent);
  expect([exit, p.read('shared.txt'), await p.reports('DEMO-001')]).toEqual([1, mine, []]);
  expect(error.message).toContain('your uncommitted changes to shared.txt');
  expect(readFileSync(join(/kept in (.*)\./.exec(stderr)[1], 'shared.txt.kept'), 'utf8')).toContain('agent');
  p.commit();
  expect((await runWith(p, agent)).exit).toBe(0);
});

test('work that builds on an untracked file of yours is done, and none of it is committed', async () => {
  const p = await untidyProjectWithOneBead();
  p.write({ 'draft.txt': 'mine\n' });
  chmodSync(p.path('draft.txt'), 0o600);
  const { exit, stderr } = await runWith(p, `echo agent >>draft.txt; ${OK}`);
  expect([exit, p.subjects()[0], p.read('draft.txt'), p.read('DEMO-001.txt')]).toEqual([
    0,
    'My last commit',
    'mine\nagent\n',
    'ok\n',
  ]);
  expect(stderr).toContain('not committed: it builds on your uncommitted changes to draft.txt');
});

test("a test's ignored output does not keep a real failure from being recorded", async () => {
  const p = await untidyProjectWithOneBead();
  p.write({ 'private/report.xml': 'old' });
  await runWith(p, 'echo new >private/report.xml', '--max-attempts', '1');
  expect(await p.reports('DEMO-001')).toMatchObject([{ result: 'failed' }]);
});

test("what an agent's test destroys when the runner runs it comes back too", async () => {
  const p = await untidyProjectWithOneBead({ checks: undefined, check: 'sh check.sh' });
  const own = [...HABITS.secrets(p), ...HABITS.edit(p)];
  const before = stateOf(p, own);
  const check = 'echo TEST=1 >.env; rm -rf private; git checkout -- a.txt; grep -q ok DEMO-001.txt';
  const { exit, stderr } = await runWith(p, `echo '${check}' >check.sh; ${OK}`);
  expect([exit, stateOf(p, own), stderr]).toEqual([
    0,
    before,
    expect.stringContaining('what the checks had destroyed'),
  ]);
});

test('what the suite writes is not taken for a change of yours', async () => {
  const suite = 'date +%N >stamp.txt; echo run >>results.txt';
  const p = await plannedProject(2, { files: { 'stamp.txt': '0\n' }, spec: { test_command: suite } });
  const { exit, stderr } = await runWith(p, `${suite}; ${OK}`);
  expect([exit, stderr.includes('!'), p.subjects().length]).toEqual([0, false, 3]);
  expect(Object.keys(changeIn(p, 'HEAD'))).toEqual(['DEMO-002.txt', 'results.txt', 'stamp.txt']);
});

test.each([
  'mv .env env.bak',
  'cp .env env.bak',
  'mv private public',
  'mv notes docs',
  'git mv shared.txt moved.txt; echo more >>moved.txt',
])('`%s` commits nothing of yours under another name', async (move) => {
  const p = await untidyProjectWithOneBead();
  p.write({ 'shared.txt': `${SHARED}mine\n` });
  const own = ['shared.txt', ...HABITS.secrets(p), ...HABITS.untracked(p)];
  const before = stateOf(p, own);
  expect((await runWith(p, `${move}; ${OK}`)).exit).toBe(0);
  expect([stateOf(p, own), changeIn(p, 'HEAD')]).toEqual([before, ONLY_THE_WORK]);
});

test('packages that a failed attempt changed are back before the next bead starts', async () => {
  const p = await untidyProject();
  const own = HABITS.packages(p);
  const before = stateOf(p, own);
  const agent = `case $INTENT_BEAD_ID in *1) rm -r node_modules/dep; echo [] >node_modules/.package-lock.json; echo {} >package.json;; *) test -d node_modules/dep && ${OK};; esac`;
  await runWith(p, agent, '--max-attempts', '1');
  expect([await p.statuses(), stateOf(p, own), p.exists('.git/intent')]).toEqual([
    ['pending', 'completed'],
    before,
    false,
  ]);
});

test('packages change with the work only when it changes what the project depends on', async () => {
  const p = await untidyProjectWithOneBead();
  HABITS.packages(p);
  const install = 'rm -r node_modules/dep; mkdir node_modules/other; echo {} >package.json';
  expect((await runWith(p, `${install}; ${OK}`)).exit).toBe(0);
  expect(readdirSync(p.path('node_modules'))).toEqual(['.package-lock.json', 'other']);
  expect(p.exists('.git/intent')).toBe(false);
});

test('a file is never put back through a link that the agent made', async () => {
  const outside = project({ 'key.pem': 'not ours' });
  const p = await untidyProjectWithOneBead();
  HABITS.secrets(p);
  await runWith(p, `rm -r private; ln -s ${outside.dir} private; ${OK}`);
  expect([outside.read('key.pem'), p.read('private/key.pem')]).toEqual(['not ours', 'a key\n']);
});

test.each([
  ['outside git', () => {}, 'rm README.md'],
  ['before the first commit', (p) => p.git('init', '-q'), 'git clean -fdx'],
])('%s, a deleted file comes back', async (_where, prepare, harm) => {
  const p = await plannedProject(1);
  rmSync(p.path('.git'), { recursive: true });
  prepare(p);
  expect([(await runWith(p, `${harm}; ${OK}`)).exit, p.read('README.md')]).toEqual([0, 'A project\n']);
});
