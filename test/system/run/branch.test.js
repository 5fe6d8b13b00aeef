import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { project } from '../../support/project.js';
import { scriptedAgent, SUCCEED, until } from '../../support/run.js';
import { changeIn, HABITS, OK, runWith, stateOf, untidyProjectWithOneBead } from '../../support/untidy.js';

const beadCommits = (p) => p.git('log', '--all', '--format=%s', '--grep=DEMO');

function conflictingBranch(p) {
  p.git('checkout', '-q', '-b', 'other');
  p.write({ 'a.txt': 'theirs\n' });
  p.commit('Theirs');
  p.git('checkout', '-q', 'main');
  p.write({ 'a.txt': 'ours\n' });
  p.commit('Ours');
}

describe.each([
  ['in place', []],
  ['in copies', ['--parallel', '1']],
])('%s', (_name, mode) => {
  /** Does something in the user's folder while an agent is at work. */
  async function during(p, action) {
    const agent = scriptedAgent({ '*': [{ ...SUCCEED, until: 'go' }] });
    const running = p.start(['run', 'demo', ...agent.option, ...mode, '--json']);
    await until(() => agent.calls().length > 0);
    action();
    agent.allow('go');
    const { exit, stdout } = await running.done;
    return { exit, ...JSON.parse(stdout) };
  }

  test.each(['merge', 'rebase', 'cherry-pick'])(
    'a run does not start in a conflicted %s',
    async (command) => {
      const p = await untidyProjectWithOneBead();
      conflictingBranch(p);
      expect(() => p.git(command, 'other')).toThrow();
      const { exit, error } = await runWith(p, OK, ...mode);
      expect([exit, error.code, p.exists('DEMO-001.txt')]).toEqual([69, 'repository_busy', false]);
      expect(error.message).toContain(`git ${command}`);
    },
  );

  test.each([
    ['switch branch', ['checkout', '-q', '-b', 'other'], ['checkout', '-q', 'main']],
    ['rewrite its history', ['commit', '-q', '--amend', '-m', 'Reworded'], ['status']],
  ])('when you %s, the run stops, and the next one finishes', async (_what, move, back) => {
    const p = await untidyProjectWithOneBead();
    const { exit, error } = await during(p, () => p.git(...move));
    expect([exit, error.code, beadCommits(p), p.exists('DEMO-001.txt')]).toEqual([
      1,
      'branch_changed',
      '',
      false,
    ]);
    expect(await p.reports('DEMO-001')).toEqual([]);
    p.git(...back);
    expect([(await runWith(p, 'true', ...mode)).exit, changeIn(p, 'main')]).toEqual([
      0,
      { 'DEMO-001.txt': ['+ok'] },
    ]);
  });

  test('a commit of yours on top of the branch stays, and the work follows it', async () => {
    const p = await untidyProjectWithOneBead();
    HABITS.edit(p);
    const { exit } = await during(p, () => p.git('commit', '-q', '-m', 'Mine', 'a.txt'));
    expect([exit, p.subjects().slice(0, 2)]).toEqual([0, ['DEMO-001: Write file 1', 'Mine']]);
    expect(p.git('status', '--porcelain', '--', ':!.intent')).toBe('');
  });

  test("a stash that you make in another work tree takes nothing from the bead's commit", async () => {
    const p = await untidyProjectWithOneBead();
    const other = project();
    p.git('worktree', 'add', '-q', '--detach', other.dir);
    other.write({ 'DEMO-001.txt': 'mine' });
    const { exit } = await during(p, () => other.git('stash', '-u'));
    expect([exit, p.git('show', 'HEAD:DEMO-001.txt'), p.git('stash', 'list')]).toEqual([
      0,
      'ok',
      expect.stringContaining('stash@{0}'),
    ]);
  });

  test('a locked index stops the landing before anything moves, and the next run collects the work', async () => {
    const p = await untidyProjectWithOneBead();
    const { exit, error } = await runWith(p, `${OK}; touch ${p.path('.git/index.lock')}`, ...mode);
    expect([exit, error.code, beadCommits(p)]).toEqual([69, 'git_locked', '']);
    rmSync(p.path('.git/index.lock'));
    expect((await runWith(p, 'exit 3', ...mode)).exit).toBe(0);
    expect([p.git('status', '--porcelain', '--', ':!.intent'), p.git('show', 'HEAD:DEMO-001.txt')]).toEqual([
      '',
      'ok',
    ]);
  });

  test.each([
    [
      'another user owns it',
      (p) => Object.assign(p.env, { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' }),
      'safe.directory',
    ],
    ['its HEAD is damaged', (p) => p.write({ '.git/HEAD': 'nonsense' }), 'not a git repository'],
    ['its settings are damaged', (p) => p.write({ '.git/config': '[core' }), 'bad config'],
  ])('a repository is not taken for none when %s', async (_why, damage, words) => {
    const p = await untidyProjectWithOneBead();
    damage(p);
    const { exit, error } = await runWith(p, OK, ...mode);
    expect([exit, error.message, p.exists('DEMO-001.txt')]).toEqual([
      69,
      expect.stringContaining(words),
      false,
    ]);
  });

  test("an agent's conflicted merge is dropped, and is no part of the work", async () => {
    const p = await untidyProjectWithOneBead();
    conflictingBranch(p);
    expect((await runWith(p, `git merge other; ${OK}`, ...mode)).exit).toBe(0);
    expect([p.read('a.txt'), p.exists('.git/MERGE_HEAD')]).toEqual(['ours\n', false]);
    expect(changeIn(p, 'HEAD')).toEqual({ 'DEMO-001.txt': ['+ok'] });
  });
});

test.each([
  'git reset --hard HEAD~1',
  'git checkout -f topic',
  'git checkout --orphan fresh',
  'git branch -m renamed',
])('after `%s` in place, the branch is put back and the run stops, with the work kept', async (move) => {
  const p = await untidyProjectWithOneBead();
  const own = ['last.txt', ...HABITS.branch(p), ...HABITS.edit(p)];
  p.git('config', 'branch.main.description', 'Mine');
  const before = [stateOf(p, own), p.git('rev-parse', 'HEAD')];
  const { exit, error } = await runWith(p, `${move}; ${OK}`);
  expect([exit, error.code]).toEqual([1, 'branch_changed']);
  expect([stateOf(p, own), p.git('rev-parse', 'HEAD')]).toEqual(before);
  expect(p.git('config', 'branch.main.description')).toBe('Mine');
  expect([(await runWith(p, 'exit 3')).exit, changeIn(p, 'HEAD')]).toEqual([0, { 'DEMO-001.txt': ['+ok'] }]);
});
