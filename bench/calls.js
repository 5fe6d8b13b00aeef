import { appendFileSync, cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { count, intent, once, table, timed, usageIn, watched } from './measure.js';
import { scratch, withReports } from './projects.js';

const REPORT = ['bead-status', 'DEMO-005', '--status', 'failed', '--reason', 'The comma stays'];
const REGENERATE = ['beads-regenerate', 'demo', '--log-only'];

function row(job, size, args, dir, options = {}) {
  const { ms, bare, ratio } = timed(intent(...args), dir, options);
  options.before?.();
  const { megabytes } = usageIn(once(watched(intent(...args)), dir, { input: options.input }).stderr);
  return [job, size, ms.toFixed(0), bare.toFixed(0), ratio.toFixed(1), megabytes.toFixed(0)];
}

/** Gives the function that puts `.intent/` back as it is now. */
function restorer(dir) {
  const folder = join(dir, '.intent');
  const copy = scratch();
  cpSync(folder, copy, { recursive: true });
  return () => {
    rmSync(folder, { recursive: true });
    cpSync(copy, folder, { recursive: true });
  };
}

function* rows() {
  for (const [beads, reports] of [
    [10, 0],
    [1000, 10_000],
    [1000, 100_000],
  ]) {
    const dir = withReports(beads, reports);
    const size = `${count(beads)} beads, ${count(reports)} reports`;
    yield row('`bead-status`', size, REPORT, dir);
    yield row('`next`', size, ['next'], dir);
    yield row('`hook stop`, no claim', size, ['hook', 'stop'], dir, { input: '{"session_id":"bench"}' });
    const before = () => rmSync(join(dir, '.intent', 'local'), { recursive: true, force: true });
    if (reports > 0) yield row('`bead-status`, no cache', size, REPORT, dir, { before, runs: 3 });
    else {
      appendFileSync(join(dir, '.intent', 'session-demo.cue'), '// Edited by hand\n');
      yield row('`next`, spec edited by hand', size, ['next'], dir);
    }
  }
  for (const beads of [200, 1000, 2000]) {
    const dir = withReports(beads, beads);
    const size = `${count(beads)} failed beads`;
    yield row('`status`', size, ['status', 'demo'], dir);
    yield row('`beads`', size, ['beads', 'demo'], dir);
    yield row('`beads-regenerate --log-only`', size, REGENERATE, dir, { before: restorer(dir) });
  }
}

export function run() {
  table('Calls', ['Job', 'Size', 'ms', '`node -e 0`, ms', 'Ratio', 'Peak MB'], [...rows()]);
}
