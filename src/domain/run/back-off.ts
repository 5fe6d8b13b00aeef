import type { Fault } from '../shapes/attempt.js';

const FIRST_PAUSE_MS = 5000;
const LONGEST_PAUSE_MS = 15 * 60_000;
/**
 * Added to the time at which a service says that its rate limit ends, since its clock and ours may differ.
 */
const RESET_MARGIN_MS = 5000;
/** The longest pause, even if a service gives a later time. Its limit may be raised before then. */
const LONGEST_STATED_PAUSE_MS = 60 * 60_000;

/** True for a fault that ends by itself, so that a worker or a run with `--wait` can pause and try again. */
export const endsByItself = ({ code }: Pick<Fault, 'code'>) =>
  code === 'agent_rate_limited' || code === 'agent_outage';

/** How long to leave a service alone after it has refused work `times` in a row. */
export function pauseAfter(fault: Fault, times: number, now: Date): number {
  const untilReset = Date.parse(fault.resets_at ?? '') - now.getTime();
  if (untilReset > 0) return Math.min(untilReset + RESET_MARGIN_MS, LONGEST_STATED_PAUSE_MS);
  return Math.min(FIRST_PAUSE_MS * 2 ** (times - 1), LONGEST_PAUSE_MS);
}
