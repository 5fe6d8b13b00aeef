import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { count, ENV, intent, table } from './measure.js';
import { numbers, withReports } from './projects.js';

const WRITERS = 64;
/** Spins until its parent is gone, so that a killed benchmark leaves no loop behind. */
const BUSY_LOOP = 'while kill -0 $PPID; do :; done';

async function report(dir, reason) {
  const [node, ...args] = intent('bead-status', 'DEMO-005', '--status', 'failed', '--reason', reason);
  const [exit] = await once(spawn(node, args, { cwd: dir, env: ENV, stdio: 'ignore' }), 'exit');
  return exit;
}

async function row(busyLoops, reports) {
  const dir = withReports(10, reports);
  const loops = numbers(busyLoops).map(() => spawn('sh', ['-c', BUSY_LOOP], { stdio: 'ignore' }));
  const began = performance.now();
  const exits = await Promise.all(numbers(WRITERS).map((number) => report(dir, `Writer ${number}`)));
  const seconds = (performance.now() - began) / 1000;
  for (const loop of loops) loop.kill();
  const log = readFileSync(join(dir, '.intent', 'feedback-demo.cue'), 'utf8');
  const kept = new Set(log.match(/"Writer \d+"/g)).size;
  return [busyLoops, count(reports), exits.filter((exit) => exit === 0).length, kept, seconds.toFixed(1)];
}

export async function run() {
  const rows = [await row(0, 0), await row(8, 0), await row(8, 10_000)];
  table(
    `${WRITERS} writers at once`,
    ['Busy loops', 'Reports before', 'Exit 0', 'In the log', 'Seconds'],
    rows,
  );
}
