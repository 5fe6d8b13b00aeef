import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../../support/project.js';
import { fileBehavior, until } from '../../support/run.js';
import {
  beforeGit,
  changeIn,
  HABITS,
  OK,
  runWith,
  stateOf,
  untidyProject,
  untidyProjectWithOneBead,
} from '../../support/untidy.js';

/** Waits for a whole beat of the runner's heartbeat. A change made before it counts as the agent's. */
async function nextHeartbeat(p) {
  const backups = join(p.git('rev-parse', '--absolute-git-dir'), 'intent');
  const stamp = join(backups, readdirSync(backups).sort().at(-1), 'alive');
  // The first beat may have begun before the change.
  for (let beats = 0; beats < 2; beats += 1) {
    const last = statSync(stamp).ctimeMs;
    await until(() => statSync(stamp).ctimeMs > last);
  }
}

/** Kills a run once its agent has run this script. */
async function killAfter(p, script) {
  const ready = project();
  const running = p.start([
    'run',
    'demo',
    '--agent-command',
    `${script}; touch ${ready.path('ready')}; sleep 600`,
  ]);
  await until(() => ready.exists('ready'));
  await nextHeartbeat(p);
  running.child.kill('SIGKILL');
  await running.done;
}

async function snapshotsIn(p) {
  const { findings } = await p.ok(['doctor']);
  return findings.filter(({ subject }) => subject.startsWith('snapshot'));
}

const commandIn = ({ fix }) => /`intent (.*?)`/.exec(fix)[1].split(' ');

test.each([
  ['restore it and edit it', (p) => p.write({ 'a.txt': 'a\nmine\n' }), 'a\nmine\n', 'M a.txt'],
  ['stage it', (p) => p.git('add', 'a.txt'), 'a\nagent\n', 'M  a.txt'],
  ['commit it', (p) => p.git('commit', '-q', '-m', 'Mine', 'a.txt'), 'a\nagent\n', ''],
])("a failed attempt's file is yours once you %s", async (_what, take, text, status) => {
  const p = await untidyProjectWithOneBead();
  await runWith(p, 'echo agent >>a.txt; echo agent >new.txt', '--max-attempts', '1');
  expect(p.read('a.txt')).toBe('a\nagent\n');
  take(p);
  expect((await runWith(p, OK)).exit).toBe(0);
  expect(changeIn(p, 'HEAD')).toEqual({ 'DEMO-001.txt': ['+ok'], 'new.txt': ['+agent'] });
  expect([p.read('a.txt'), p.git('status', '--porcelain', 'a.txt')]).toEqual([text, status]);
});

test("a failed attempt's work is taken over by a parallel run", async () => {
  const p = await untidyProjectWithOneBead();
  await runWith(p, 'echo agent >>a.txt', '--max-attempts', '1');
  expect((await runWith(p, OK, '--parallel', '1')).exit).toBe(0);
  expect(changeIn(p, 'HEAD')).toEqual({ 'DEMO-001.txt': ['+ok'], 'a.txt': ['+agent'] });
});

test("a finished bead's start is forgotten, so a later claim begins afresh", async () => {
  const p = await untidyProjectWithOneBead();
  expect((await runWith(p, OK)).exit).toBe(0);
  expect(readdirSync(p.path('.intent/local/proof/starts'))).toEqual([]);
});

test('unfinished work does not reopen a finished bead at the end of a run', async () => {
  const p = await untidyProject();
  await runWith(
    p,
    `case $INTENT_BEAD_ID in *1) ${OK};; *) echo bad >DEMO-001.txt;; esac`,
    '--max-attempts',
    '1',
  );
  expect((await p.reports('DEMO-001')).map(({ result }) => result)).toEqual(['success']);
});

test('what you make, stage and commit after a kill stays yours, and the work so far is kept', async () => {
  const p = await untidyProjectWithOneBead();
  const own = HABITS.stage(p);
  const before = stateOf(p, own);
  await killAfter(p, 'git reset -q --hard; echo agent >half.txt; git add half.txt');
  p.write({ 'later.txt': 'mine\n', 'c.txt': 'mine\n', 'ready.txt': 'mine\n' });
  p.git('commit', '-q', '-m', 'Mine', 'c.txt');
  p.git('add', 'ready.txt');
  expect((await runWith(p, OK)).exit).toBe(0);
  expect([stateOf(p, own), p.subjects()[1]]).toEqual([before, 'Mine']);
  expect(changeIn(p, 'HEAD')).toEqual({ 'DEMO-001.txt': ['+ok'], 'half.txt': ['+agent'] });
  expect(p.git('status', '--porcelain', 'later.txt', 'ready.txt', 'c.txt')).toBe(
    'A  ready.txt\n?? later.txt',
  );
});

test.each(['.', 'app'])(
  'after a kill in %s, doctor shows the snapshot, and its command brings everything back',
  async (folder) => {
    const top = project({ '.gitignore': '.env\n', 'app/a.txt': 'a\n', 'a.txt': 'a\n' });
    top.commit();
    const p = project({ '.env': 'KEY=1\n', 'a.txt': 'mine\n' }, top.path(folder));
    await p.ok(['init']);
    await p.plan({ behaviors: [fileBehavior(1)] });
    await killAfter(p, 'git reset -q --hard; git clean -fdxq');
    expect(p.exists('.intent')).toBe(false);
    const [snapshot] = await snapshotsIn(p);
    await p.ok(commandIn(snapshot));
    expect([p.read('.env'), p.read('a.txt'), await snapshotsIn(p)]).toEqual(['KEY=1\n', 'mine\n', []]);
    expect((await runWith(p, OK)).exit).toBe(0);
  },
);

test('an edit that cannot be put back over your newer one is kept until you restore or discard it', async () => {
  const p = await untidyProjectWithOneBead();
  HABITS.edit(p);
  await killAfter(p, 'git reset -q --hard');
  p.write({ 'a.txt': 'a\nmy newer edit\n' });
  const { exit, stderr } = await runWith(p, OK);
  expect([exit, p.read('a.txt'), stderr]).toEqual([
    0,
    'a\nmy newer edit\n',
    expect.stringContaining('intent restore'),
  ]);
  const [snapshot] = await snapshotsIn(p);
  expect(snapshot.message).toContain('a.txt');
  const { notices } = await p.ok(commandIn(snapshot));
  expect([p.read('a.txt'), await snapshotsIn(p)]).toEqual(['a\nmy edit\n', []]);
  expect(readFileSync(join(/now in (.*)\./.exec(notices[0])[1], 'a.txt.kept'), 'utf8')).toBe(
    'a\nmy newer edit\n',
  );
});

test('a commit that the agent dropped, and that you have since built without, can be restored', async () => {
  const p = await untidyProjectWithOneBead();
  const dropped = p.git('rev-parse', 'HEAD');
  await killAfter(p, 'git reset -q --hard HEAD~1');
  p.git('commit', '-q', '--allow-empty', '-m', 'Mine');
  expect([(await runWith(p, OK)).exit, p.subjects()[1]]).toEqual([0, 'Mine']);
  await p.ok(commandIn((await snapshotsIn(p))[0]));
  expect(p.git('branch', '--contains', dropped)).toContain('restored-');
});

test('a database is never replaced under a program, and its old state can be discarded', async () => {
  const p = await untidyProjectWithOneBead();
  p.write({ 'private/dev.sqlite': 'old rows' });
  expect((await runWith(p, `printf 'new rows' >private/dev.sqlite; ${OK}`)).exit).toBe(0);
  const [snapshot] = await snapshotsIn(p);
  await p.ok([...commandIn(snapshot), '--discard']);
  expect([p.read('private/dev.sqlite'), await snapshotsIn(p)]).toEqual(['new rows', []]);
  expect((await p.json(commandIn(snapshot))).error.code).toBe('snapshot_not_found');
});

test('a branch and a stash that you delete after a kill stay deleted, if the agent only looked at them', async () => {
  const p = await untidyProject({ stash: true, behaviors: [fileBehavior(1)] });
  HABITS.branch(p);
  await killAfter(p, 'git branch --show-current; git stash list; git log --grep stash');
  p.git('branch', '-D', 'topic');
  p.git('stash', 'drop');
  expect([(await runWith(p, OK)).exit, p.git('branch', '--list', 'topic'), p.git('stash', 'list')]).toEqual([
    0,
    '',
    '',
  ]);
});

test('a merge that you begin after a kill is left alone', async () => {
  const p = await untidyProjectWithOneBead();
  HABITS.branch(p);
  await killAfter(p, 'echo agent >half.txt');
  p.git('merge', '--no-commit', '--no-ff', 'topic');
  expect((await runWith(p, OK)).error.code).toBe('repository_busy');
  expect([p.exists('.git/MERGE_HEAD'), await snapshotsIn(p)]).toEqual([true, [expect.anything()]]);
});

test("a landing that was killed is finished first, so that its files are not taken for the user's", async () => {
  const p = await untidyProject();
  const flags = project();
  const landing = flags.path('landing');
  const stall = `case "$*" in *"update-ref -m intent: DEMO-002"*) touch ${landing}; while kill -0 $PPID; do sleep 0.05; done; exit 1;; esac`;
  // The first bead's work is ready only while the second lands, and both edit one file.
  const agent = `case $INTENT_BEAD_ID in
    *1) line=one; until [ -e ${landing} ]; do sleep 0.05; done;;
    *) line=six;;
  esac; text=$(sed "s/^$line$/$INTENT_BEAD_ID/" shared.txt); echo "$text" >shared.txt; ${OK}`;
  const args = ['run', 'demo', '--parallel', '2', '--agent-command', agent];
  const running = p.start(args, { env: beforeGit(stall, flags.dir) });
  const notes = '.intent/local/run/beads/demo/DEMO-001.json';
  await until(() => p.exists(notes) && JSON.parse(p.read(notes)).open?.result);
  running.child.kill('SIGKILL');
  await running.done;

  const { exit, stderr } = await runWith(p, 'false', '--parallel', '2');
  expect(exit, stderr).toBe(0);
  expect(p.subjects().slice(0, 2)).toEqual(['DEMO-001: Write file 1', 'DEMO-002: Write file 2']);
  expect(p.read('shared.txt')).toBe('DEMO-001\ntwo\nthree\nfour\nfive\nDEMO-002\n');
});
