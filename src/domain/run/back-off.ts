import type { Fault } from '../shapes/attempt.js';

const FIRST_PAUSE_MS = 5000;
const LONGEST_PAUSE_MS = 15 * 60_000;
/** A service's clock and ours may differ, so its limit may end a little after the time that it gave. */
const RESET_MARGIN_MS = 5000;
/** The longest pause that a service can ask for. Its limit may be raised before the time that it gave. */
const LONGEST_STATED_PAUSE_MS = 60 * 60_000;

/** True for a fault that ends by itself, so that `--wait` and a worker can outlast it. */
export const endsByItself = ({ code }: Pick<Fault, 'code'>) =>
  code === 'agent_rate_limited' || code === 'agent_outage';

/** How long to leave a service alone after it has refused work `times` in a row. */
export function pauseAfter(fault: Fault, times: number, now: Date): number {
  const untilReset = Date.parse(fault.resets_at ?? '') - now.getTime();
  if (untilReset > 0) return Math.min(untilReset + RESET_MARGIN_MS, LONGEST_STATED_PAUSE_MS);
  return Math.min(FIRST_PAUSE_MS * 2 ** (times - 1), LONGEST_PAUSE_MS);
}
