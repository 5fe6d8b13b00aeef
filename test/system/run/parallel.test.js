import { expect, test } from 'vitest';
import { project } from '../../support/project.js';
import {
  fileBehavior,
  plannedProject,
  runInParallel,
  scriptedAgent,
  SUCCEED,
  until,
} from '../../support/run.js';

test('beads work at the same time, each in its own set-up worktree', async () => {
  const files = {
    '.intent/config.yaml': 'run:\n  setup: node setup.cjs\n',
    'setup.cjs': "require('fs').writeFileSync('installed.txt', 'ok');",
  };
  const p = await plannedProject(4, { files });
  const agent = scriptedAgent({
    '*': [
      {
        together: 4,
        shell: `node -e "require('fs').copyFileSync('installed.txt', process.env.INTENT_BEAD_ID + '.txt')"`,
      },
    ],
  });
  expect((await runInParallel(p, agent)).exit).toBe(0);
  expect(new Set(agent.calls().map(({ cwd }) => cwd)).size).toBe(4);
  expect(p.git('ls-files', '*.txt').split('\n')).toEqual([1, 2, 3, 4].map((n) => `DEMO-00${n}.txt`));
});

test('a conflict is evidence, and beads that all edit one file still finish', async () => {
  const listed = (n) =>
    fileBehavior(n, { checks: [{ kind: 'file', path: 'list.txt', expect: { contains: [`DEMO-00${n}`] } }] });
  const p = await plannedProject([1, 2, 3, 4].map(listed), { files: { 'list.txt': 'start\n' } });
  const shell = `node -e "require('fs').appendFileSync('list.txt', process.env.INTENT_BEAD_ID + '\\n')"`;
  const agent = scriptedAgent({ '*': [{ together: 4, shell }] });
  const { exit, data } = await runInParallel(p, agent);
  expect(exit).toBe(0);
  expect(p.read('list.txt').trim().split('\n').sort()).toEqual([
    'DEMO-001',
    'DEMO-002',
    'DEMO-003',
    'DEMO-004',
    'start',
  ]);
  const { bead_id } = data.attempts.find(({ result }) => result === 'failed');
  expect((await p.reports(bead_id))[0].evidence).toMatchObject({ kind: 'conflict', files: ['list.txt'] });
  expect(agent.calls(bead_id)[1].brief).toContain('Merge conflict');
});

test("a merge never goes over the user's own edit, and the work is kept for the next run", async () => {
  const p = await plannedProject(1);
  p.write({ 'README.md': 'mine\n' });
  const agent = scriptedAgent({ '*': [{ write: { '{id}.txt': 'ok', 'README.md': 'theirs\n' } }, {}] });
  const { exit, error } = await runInParallel(p, agent);
  expect([exit, p.read('README.md'), await p.reports('DEMO-001')]).toEqual([1, 'mine\n', []]);
  expect(error.message).toContain('uncommitted changes to README.md');
  p.git('checkout', 'README.md');
  expect([(await runInParallel(p, agent)).exit, p.read('README.md')]).toEqual([0, 'theirs\n']);
});

test('a run killed between the merge and the report merges once', async () => {
  const slow = { kind: 'command', run: 'node check.cjs', expect: { stdout: 'ok' } };
  const p = await plannedProject([fileBehavior(1, { checks: [slow], files: ['DEMO-001.txt'] })], {
    files: { 'check.cjs': "console.log(require('fs').readFileSync('DEMO-001.txt', 'utf8'));" },
  });
  const agent = scriptedAgent({ '*': [{ ...SUCCEED, until: 'go' }] });
  const running = p.start(['run', 'demo', ...agent.option, '--parallel', '4']);
  await until(() => agent.calls().length > 0);
  p.write({ '.intent/feedback-demo.cue.lock/held': '' });
  agent.allow('go');
  await until(() => p.exists('DEMO-001.txt'));
  running.child.kill('SIGKILL');
  await running.done;
  p.git('clean', '-fdxq', '.intent/feedback-demo.cue.lock');
  expect(await p.reports('DEMO-001')).toEqual([]);
  expect((await runInParallel(p, agent)).exit).toBe(0);
  expect([agent.calls().length, p.subjects().length, (await p.reports('DEMO-001')).length]).toEqual([
    1, 2, 1,
  ]);
});

test('a project in a subfolder works, with no git identity, binary files and odd names', async () => {
  const top = project({ 'other/file': 'x', 'app/README.md': 'x' });
  const p = project({}, top.path('app'));
  await p.ok(['init']);
  await p.plan({ behaviors: [fileBehavior(1)] });
  top.commit();
  const env = { GIT_AUTHOR_NAME: '', GIT_COMMITTER_NAME: '' };
  const agent = scriptedAgent({ '*': [{ write: { '{id}.txt': 'ok', 'a b/é [1].bin': '\u0000\u0001' } }] });
  expect((await runInParallel(p, agent, { env })).exit).toBe(0);
  expect(p.read('a b/é [1].bin')).toBe('\u0000\u0001');
});

test('a set-up command that fails is not the failure of the bead', async () => {
  const p = await plannedProject(1, {
    files: { '.intent/config.yaml': 'run:\n  setup: node -e "process.exit(4)"\n' },
  });
  const { exit, error } = await runInParallel(p, scriptedAgent({ '*': [SUCCEED] }));
  expect([exit, error.code, await p.statuses()]).toEqual([69, 'setup_failed', ['pending']]);
});

test('npm install runs in a worktree only once the package has something to install', async () => {
  const p = await plannedProject([fileBehavior(1), fileBehavior(2, { requires: ['b1'] })], {
    files: { 'package.json': {} },
    spec: { codebase: { language: 'javascript', setup_command: 'npm install' } },
  });
  const manifest = JSON.stringify({ scripts: { postinstall: 'node -e "process.exit(1)"' } });
  const agent = scriptedAgent({
    'DEMO-001': [{ ...SUCCEED, shell: `node -e "process.exit(+fs.existsSync('package-lock.json'))"` }],
    'DEMO-002': [{ write: { ...SUCCEED.write, 'package.json': manifest } }],
  });
  await p.run(['run', 'demo', '--parallel', '1', '--max-attempts', '1', ...agent.option]);
  expect(await p.reports('DEMO-001')).toMatchObject([{ result: 'success', reason: '' }]);
  expect((await p.reports('DEMO-002'))[0].error.message).toContain('npm install');
});

test('work that passes alone and breaks the suite once merged is not merged', async () => {
  const suite =
    "const { existsSync } = require('fs'); process.exit(existsSync('DEMO-001.txt') && existsSync('DEMO-002.txt') ? 1 : 0);";
  const p = await plannedProject(2, {
    files: { 'suite.cjs': suite },
    spec: { test_command: 'node suite.cjs' },
  });
  const { option } = scriptedAgent({ '*': [{ ...SUCCEED, together: 2 }] });
  const { exit, data } = await runInParallel(p, { option: [...option, '--max-attempts', '1'] });
  expect([exit, p.subjects().length]).toEqual([1, 2]);
  expect(await p.reports(data.left[0].bead_id)).toMatchObject([
    { error: { type: 'regression' }, reason: expect.stringContaining('once merged') },
  ]);
});
