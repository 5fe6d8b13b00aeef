import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { beadHistory, diagnose, IntentError } from '../../../dist/index.js';
import { CLI, project, ROOT, scratch } from '../../support/project.js';
import { plannedProject, until } from '../../support/run.js';
import { fail, interrupted, LOG, loggedProject, projectWithThreeReports } from '../../support/store.js';

const STEPS = [
  'creating the temp file',
  'removing other temp files',
  'writing the old records',
  'writing the new record',
  'syncing',
  'renaming',
  'unlocking',
];

test.each(STEPS)('after kill -9 before %s, the log is whole and the next write cleans up', async (step) => {
  const p = await loggedProject();
  expect((await (await interrupted(p, step, { FAULT_SIGNAL: 'SIGKILL' })).done).signal).toBe('SIGKILL');
  const kept = step === 'unlocking' ? ['first', 'interrupted'] : ['first'];
  expect(await p.reasons()).toEqual(kept);
  await p.ok(fail('next'));
  expect([await p.reasons(), p.leftovers()]).toEqual([[...kept, 'next'], []]);
});

test.each(STEPS)(
  'a writer frozen before %s, past the stale time, loses nothing when it wakes',
  async (step) => {
    const p = await loggedProject();
    const frozen = await interrupted(p, step, { FAULT_SIGNAL: 'SIGSTOP' });
    await p.ok(fail('overtaking'));
    frozen.child.kill('SIGCONT');
    expect((await frozen.done).exit).toBe(0);
    expect([(await p.reasons()).sort(), p.leftovers()]).toEqual([['first', 'interrupted', 'overtaking'], []]);
  },
);

test('a full disk gives exit 74, and leaves the log as it was', async () => {
  const p = await loggedProject({ bytes: 600_000 });
  const before = p.read(LOG);
  const limited = ['-c', 'ulimit -f 400; exec "$@"', 'sh', process.execPath, CLI, ...fail('lost')];
  const { status } = spawnSync('sh', limited, { cwd: p.dir, env: p.env });
  expect([status, p.read(LOG) === before, p.leftovers()]).toEqual([74, true, []]);
});

test('a folder that may not be written gives exit 74, with the path', async () => {
  const p = await loggedProject();
  // Root may write anywhere, so the CLI gives its rights up, and runs from a copy that anyone can read.
  const copy = scratch();
  cpSync(join(ROOT, 'dist'), copy, { recursive: true });
  for (const folder of [copy, p.dir]) chmodSync(folder, 0o755);
  p.write({ 'nobody.cjs': 'if (process.getuid() === 0) process.setuid(65534);' });
  chmodSync(p.path('.intent'), 0o555);
  const { exit, error } = await p.json(fail('denied'), {
    cli: join(copy, 'cli.cjs'),
    env: { NODE_OPTIONS: '--require ./nobody.cjs' },
  });
  chmodSync(p.path('.intent'), 0o755);
  expect([exit, error.message]).toEqual([74, expect.stringContaining(p.path(LOG))]);
});

test('worktrees with one INTENT_DIR share a state, and each check runs in its own tree', async () => {
  const p = await plannedProject(1);
  const trees = ['done', 'undone'].map((name) => join(p.home, name));
  for (const tree of trees) p.git('worktree', 'add', '-q', '--detach', tree);
  const [done, undone] = trees.map((tree) => project({}, tree));
  done.write({ 'DEMO-001.txt': 'ok' });
  mkdirSync(done.path('deep'));
  const args = ['bead-status', 'DEMO-001', '--status', 'success'];
  const env = { INTENT_DIR: p.path('.intent') };
  expect([(await undone.run(args, { env })).exit, (await done.run(args, { env, cwd: 'deep' })).exit]).toEqual(
    [1, 0],
  );
  expect([await p.statuses(), done.exists(LOG)]).toEqual([['completed'], false]);
});

test('the state goes to the top of a repository, and an empty .git folder is not one', async () => {
  const p = project({ 'loose/todo.md': '- [ ] Ship it\n', 'repository/deep/todo.md': '- [ ] Ship it\n' });
  mkdirSync(p.path('.git'));
  p.git('init', '-q', 'repository');
  for (const cwd of ['loose', 'repository/deep']) await p.ok(['import', 'todo.md'], { cwd });
  const folders = ['.', 'loose', 'repository', 'repository/deep'];
  expect(folders.filter((folder) => p.exists(`${folder}/.intent`))).toEqual(['loose', 'repository']);
});

test('a claim whose agent died expires', async () => {
  const p = await plannedProject(1, { files: { '.intent/config.yaml': 'claim_minutes: 0.01\n' } });
  await p.ok(['next', '--claim', '--as', 'dead']);
  const { bead } = await until(async () =>
    p.ok(['next', '--claim', '--as', 'alive']).then((data) => data.bead && data),
  );
  expect(bead.id).toBe('DEMO-001');
});

test('a clock that jumps back leaves the order as it was', async () => {
  const p = await loggedProject();
  p.write({
    'past.cjs':
      'const Real = Date; globalThis.Date = class extends Real { constructor(...args) { super(...(args.length ? args : [Date.now()])); } static now() { return Real.now() - 864e5; } };',
  });
  await p.ok(fail('second'), { env: { NODE_OPTIONS: '--require ./past.cjs' } });
  const reports = await p.reports('DEMO-001');
  expect([reports.map(({ reason }) => reason), reports[1].executed_at < reports[0].executed_at]).toEqual([
    ['first', 'second'],
    true,
  ]);
});

test('any damage to a log gives a clear error or a right answer, and is repaired', async () => {
  const p = await projectWithThreeReports();
  const whole = readFileSync(p.path(LOG));
  const ctx = p.context();
  const junk = fc.oneof(
    fc.uint8Array({ maxLength: 8 }),
    fc.constantFrom('\n', '"', '}', '{', '\\', '//', 'null').map((text) => Buffer.from(text)),
  );
  const reasons = async () =>
    (await beadHistory(ctx, { id: 'DEMO-001' })).feedback.map(({ reason }) => reason);
  const property = fc.asyncProperty(
    fc.integer({ min: whole.indexOf('feedback:'), max: whole.length }),
    fc.nat(12),
    junk,
    async (at, cut, bytes) => {
      const damaged = Buffer.concat([whole.subarray(0, at), bytes, whole.subarray(at + cut)]);
      writeFileSync(p.path(LOG), damaged);
      const untouched = whole
        .toString()
        .split('\n')
        .filter((line) => damaged.toString().split('\n').includes(line))
        .join();
      const read = await reasons().catch(async (error) => {
        expect(error).toBeInstanceOf(IntentError);
        expect(error.message).toMatch(/feedback-demo\.cue/);
        await diagnose(ctx, { fix: true });
        return error.code === 'newer_format' ? ['first', 'second', 'third'] : reasons();
      });
      expect(read).toEqual(expect.arrayContaining(untouched.match(/(?<="reason":")\w+/g)));
    },
  );
  await fc.assert(property, { numRuns: 300 });
});
