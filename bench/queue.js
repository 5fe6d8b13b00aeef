import { spawn } from 'node:child_process';
import { once as event } from 'node:events';
import { cpus } from 'node:os';
import getPort from 'get-port';
import { installPrograms } from '../scripts/tools.js';
import { ENV, intent, once, table, usageIn, watched } from './measure.js';
import { forAgents, numbers, scratch } from './projects.js';

const BEADS = 200;
const SLOTS_A_WORKER = 4;

const idleMs = () => cpus().reduce((sum, { times }) => sum + times.idle, 0);

function background([program, ...args], cwd) {
  const child = spawn(program, args, { cwd, env: { ...ENV, PATH: process.env.PATH }, stdio: 'ignore' });
  const ended = event(child, 'exit');
  return () => {
    child.kill('SIGINT');
    return ended;
  };
}

async function runOn(slots) {
  const { dir, agent } = forAgents(BEADS, 1);
  const port = `${await getPort({ host: '127.0.0.1' })}`;
  const queue = ['--queue', `redis://127.0.0.1:${port}`];
  const stopRedis = background(
    ['redis-server', '--port', port, '--bind', '127.0.0.1', '--save', ''],
    scratch(),
  );
  const workers = numbers(Math.ceil(slots / SLOTS_A_WORKER)).map(() => {
    const clone = scratch();
    once(['git', 'clone', '-q', dir, '.'], clone);
    const parallel = `${Math.min(slots, SLOTS_A_WORKER)}`;
    return background(intent('worker', ...queue, ...agent, '--parallel', parallel), clone);
  });
  try {
    const before = idleMs();
    const { ms, stderr } = once(watched(intent('run', 'demo', ...queue, '--max-minutes', '15')), dir);
    return {
      slots,
      seconds: ms / 1000,
      busy: 1 - (idleMs() - before) / ms / cpus().length,
      ...usageIn(stderr),
    };
  } finally {
    await Promise.all(workers.map((stop) => stop()));
    await stopRedis();
  }
}

export async function run() {
  installPrograms(['redis-server']);
  const runs = [await runOn(1), await runOn(4), await runOn(16)];
  table(
    `Queue: ${BEADS} beads, a 1-second agent`,
    [
      'Slots',
      'Seconds',
      'Beads a second',
      'Of linear',
      "Coordinator's CPU a bead, ms",
      'Its peak MB',
      'Machine busy',
    ],
    runs.map(({ slots, seconds, cpuMs, megabytes, busy }) => [
      slots,
      seconds.toFixed(1),
      (BEADS / seconds).toFixed(2),
      `${((100 * runs[0].seconds) / seconds / slots).toFixed(0)}%`,
      (cpuMs / BEADS).toFixed(0),
      megabytes.toFixed(0),
      `${(100 * busy).toFixed(0)}%`,
    ]),
  );
}
