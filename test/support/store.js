import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ulid } from 'ulid';
import { reportStatus } from '../../dist/index.js';
import { preload } from './clock.js';
import { project, ROOT } from './project.js';
import { plannedProject, until } from './run.js';

export const LOG = '.intent/feedback-demo.cue';
export const fail = (reason, id = 'DEMO-001') => [
  'bead-status',
  id,
  '--status',
  'failed',
  '--reason',
  reason,
];

/** Stores a failure through the library, for a test that only needs it to be there. */
export const recordFailure = (p, reason) =>
  reportStatus(p.context(), { id: 'DEMO-001', status: 'failed', reason });

/** A project whose log holds one report, `first`, or enough copies of it to reach `bytes`. */
export async function loggedProject({ beads = 1, bytes = 0 } = {}) {
  const p = await plannedProject(beads);
  await recordFailure(p, 'first');
  const text = p.read(LOG);
  const line = `${text.trimEnd().split('\n').at(-1)}\n`;
  const copy = (_, at) => line.replace(/"\w{26}"/, `"${ulid()}"`).replace('"seq":1,', `"seq":${at + 2},`);
  p.write({ [LOG]: text + Array.from({ length: bytes / line.length }, copy).join('') });
  p.reasons = async (id = 'DEMO-001') => (await p.reports(id)).map(({ reason }) => reason);
  p.leftovers = () => readdirSync(p.path('.intent')).filter((name) => /\.cue\./.test(name));
  return p;
}

/** Starts a report that meets `fault` just before `step`, and waits until it has. See preloads/interrupt.cjs. */
export async function interrupted(p, step, fault, reason = 'interrupted') {
  const mark = join(p.home, 'reached');
  rmSync(mark, { force: true });
  const writer = p.start(fail(reason), {
    env: { ...preload('interrupt.cjs'), FAULT_STEP: step, FAULT_MARK: mark, ...fault },
  });
  await until(() => existsSync(mark));
  return writer;
}

/** Files that the CLI wrote at format version 1, with every kind of record. Never write them again. */
export function formatOne() {
  const p = project();
  cpSync(join(ROOT, 'test', 'fixtures', 'format-1'), p.dir, { recursive: true });
  return p;
}

/** Calls `start` with each number below `count`, all at once, and gives the results. */
export const inParallel = (count, start) => Promise.all(Array.from({ length: count }, (_, at) => start(at)));

/** A project whose log holds the reports `first`, `second` and `third`. */
export async function projectWithThreeReports() {
  const p = await loggedProject();
  for (const reason of ['second', 'third']) await recordFailure(p, reason);
  return p;
}
