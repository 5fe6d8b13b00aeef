import { spawn } from 'node:child_process';
import { readdirSync, renameSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { lock } from 'proper-lockfile';
import { expect, onTestFinished, test } from 'vitest';
import { plannedProject, scriptedAgent, SUCCEED, until } from '../../support/run.js';
import { fail, interrupted, LOG, loggedProject } from '../../support/store.js';

const RUN_LOCK = '.intent/local/run/runner.lock';

function makeStale(path) {
  const longAgo = new Date(Date.now() - 3_600_000);
  utimesSync(path, longAgo, longAgo);
}

/** Options for a command whose clock stands at the time of a lock, which so never goes stale. */
function withClockAt(p, lockPath) {
  const preload = join(p.home, 'clock.cjs');
  writeFileSync(preload, `Date.now = () => ${Math.round(statSync(p.path(lockPath)).mtimeMs)};`);
  return { env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } };
}

async function withKilledWriter() {
  const p = await loggedProject();
  const writer = await interrupted(p, 'syncing', { FAULT_SIGNAL: 'SIGKILL' });
  await writer.done;
  return p;
}

/** Changes who the note beside the run's lock names. */
function renameHolder(p, change) {
  const folder = dirname(p.path(RUN_LOCK));
  const name = readdirSync(folder).find((each) => /^runner\..+\.lock$/.test(each));
  const [, place, pid] = /\.(\w+)-(\d+)-/.exec(name);
  const holder = { place, pid, ...change };
  renameSync(
    join(folder, name),
    join(folder, name.replace(`${place}-${pid}`, `${holder.place}-${holder.pid}`)),
  );
}

test('a starved writer is waited for, and keeps its turn', async () => {
  const p = await loggedProject();
  const starved = await interrupted(p, 'writing the new record', { FAULT_STALL_MS: '3500' });
  await p.ok(fail('waiting'));
  expect((await starved.done).exit).toBe(0);
  expect(await p.reasons()).toEqual(['first', 'interrupted', 'waiting']);
});

test("a killed writer's lock is taken over before it is stale", async () => {
  const p = await withKilledWriter();
  await p.ok(fail('next'), withClockAt(p, `${LOG}.lock`));
  expect([await p.reasons(), p.leftovers()]).toEqual([['first', 'next'], []]);
});

test("an earlier version can take over a killed writer's lock, and is then waited for", async () => {
  const p = await withKilledWriter();
  makeStale(p.path(`${LOG}.lock`));
  const release = await lock(p.path(LOG), { stale: 2000, update: 1000 });
  const before = p.read(LOG);
  const waiting = p.start(fail('next'));
  // The holder's first refresh shows that the lock is still its own.
  const taken = statSync(p.path(`${LOG}.lock`)).mtimeMs;
  await until(() => statSync(p.path(`${LOG}.lock`)).mtimeMs !== taken);
  expect(p.read(LOG)).toBe(before);
  await release();
  expect([(await waiting.done).exit, p.leftovers()]).toEqual([0, []]);
});

test('two writers with the same pid, of which one overtakes the other, lose nothing', async () => {
  const p = await loggedProject();
  const fault = { FAULT_SIGNAL: 'SIGSTOP', FAULT_PID: '1' };
  const overtaken = await interrupted(p, 'renaming', fault, 'overtaken');
  makeStale(p.path(`${LOG}.lock`));
  const overtaking = await interrupted(p, 'writing the new record', fault, 'overtaking');
  makeStale(p.path(`${LOG}.lock`));
  for (const writer of [overtaken, overtaking]) {
    writer.child.kill('SIGCONT');
    expect((await writer.done).exit).toBe(0);
  }
  expect(await p.reasons()).toEqual(['first', 'overtaken', 'overtaking']);
});

async function withRunAtWork() {
  const p = await plannedProject(1);
  const agent = scriptedAgent({ '*': [{ ...SUCCEED, until: 'go' }] });
  const args = ['run', 'demo', ...agent.option];
  const run = p.start(args);
  await until(() => agent.calls().length > 0);
  return { p, agent, args, run };
}

async function withKilledRun() {
  const started = await withRunAtWork();
  started.run.child.kill('SIGKILL');
  await started.run.done;
  started.agent.allow('go');
  return started;
}

test('a suspended run keeps its checkout, and finishes when it wakes', async () => {
  const { p, agent, args, run } = await withRunAtWork();
  run.child.kill('SIGSTOP');
  agent.allow('go');
  expect(await p.json(args)).toMatchObject({ exit: 75, error: { code: 'locked' } });
  run.child.kill('SIGCONT');
  expect([(await run.done).exit, agent.calls().length]).toEqual([0, 1]);
});

test("a killed run's lock is taken over before it is stale", async () => {
  const { p, args } = await withKilledRun();
  expect((await p.run(args, withClockAt(p, RUN_LOCK))).exit).toBe(0);
});

test("a process that was given a killed run's pid does not keep its lock", async () => {
  const { p, args } = await withKilledRun();
  const successor = spawn('sleep', ['600']);
  onTestFinished(() => void successor.kill());
  renameHolder(p, { pid: successor.pid });
  makeStale(p.path(RUN_LOCK));
  expect((await p.run(args)).exit).toBe(0);
});

test('a run on another machine is judged by the age of its lock, and not by its pid', async () => {
  const { p, args } = await withKilledRun();
  renameHolder(p, { place: 'other' });
  expect((await p.run(args, withClockAt(p, RUN_LOCK))).exit).toBe(75);
  renameHolder(p, { pid: process.pid });
  expect((await p.run(args)).exit).toBe(0);
});

test('a holder of an earlier version that never lets go gives exit 75, naming the lock', async () => {
  const p = await loggedProject();
  const before = p.read(LOG);
  const release = await lock(p.path(LOG), { stale: 2000, update: 1000 });
  const { exit, error } = await p.json(fail('late')).finally(release);
  expect([exit, p.read(LOG)]).toEqual([75, before]);
  expect(error.message).toContain(`${p.path(LOG)}.lock`);
});
