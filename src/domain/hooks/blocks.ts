// Counts how often the stop hook has kept a conversation from ending, so that it can give up after a few
// times.
import * as v from 'valibot';
import { Count } from '../shapes/common.js';

export const MOST_BLOCKS = 3;

export const Blocks = v.object({
  count: Count,
  /** The agent program's timestamp for the last stop that was counted. */
  last_stop: v.optional(v.number()),
});

export type Blocks = v.InferOutput<typeof Blocks>;

/**
 * The count after one more call of the hook. Undefined once the limit is reached, when the hook must let the
 * conversation end.
 */
export function afterStop(before: Blocks | undefined, stoppedAt: number | undefined): Blocks | undefined {
  const count = before?.count ?? 0;
  // Do not count one stop twice. Copilot runs its own hook and then Claude Code's, with the same timestamp.
  if (stoppedAt !== undefined && stoppedAt === before?.last_stop) return { count };
  return count < MOST_BLOCKS ? { count: count + 1, last_stop: stoppedAt } : undefined;
}
