import type { CheckRun } from '../../adapters/checks/result.js';
import { runsCode } from '../../domain/checks/index.js';
import { gotWorse, newFailures, passedIds } from '../../domain/proof/check-summaries.js';
import type { CheckSummary } from '../../domain/shapes/check-summary.js';
import type { Check } from '../../domain/shapes/check.js';

/** A failed check is run again twice, or once if it is slow. A very quick one is run more often. */
const RERUNS = { slow: 1, usual: 2, most: 6 };
const SLOW_MS = 30_000;
const CHEAP_MS = 1500;

function rerunsFor({ result: { duration_ms } }: CheckRun): number {
  if (duration_ms > SLOW_MS) return RERUNS.slow;
  const cheap = Math.floor(CHEAP_MS / Math.max(1, duration_ms));
  return Math.max(RERUNS.usual, Math.min(RERUNS.most, cheap));
}

/**
 * Reruns a failed check to see whether it is flaky. `flaky` is the rerun that showed it to be so, if any, and
 * `steady` lists the newly failing tests that passed in no rerun.
 */
export async function rerun(
  runAgain: (checks: Check[]) => Promise<CheckRun[]>,
  run: CheckRun,
  before: CheckSummary,
  times = rerunsFor(run),
) {
  let steady = newFailures(before, run.tests);
  const byTest = steady.length > 0;
  const cannotDiffer = !runsCode(run.check) || run.result.timed_out;
  for (let left = cannotDiffer ? 0 : times; left > 0; left -= 1) {
    const [next = run] = await runAgain([run.check]);
    const passed = passedIds(next);
    steady = steady.filter(({ id }) => !passed.has(id));
    if (!gotWorse(before, next) || (byTest && steady.length === 0)) return { flaky: next, steady };
  }
  return { flaky: undefined, steady };
}
