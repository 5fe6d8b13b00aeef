// Counts how often the stop hook has kept a conversation from ending, so that it can give up after a few
// times.
import * as v from 'valibot';
import { Count } from '../shapes/common.js';

export const MOST_BLOCKS = 3;

export const Blocks = v.object({
  count: Count,
  /** The time that the program gave for the stop that was counted last. */
  last_stop: v.optional(v.number()),
});

export type Blocks = v.InferOutput<typeof Blocks>;

/** The count after one more call of the hook. Undefined if the conversation must be let go. */
export function afterStop(before: Blocks | undefined, stoppedAt: number | undefined): Blocks | undefined {
  const count = before?.count ?? 0;
  // Copilot runs its own hook and then Claude Code's for one stop, with the same time.
  if (stoppedAt !== undefined && stoppedAt === before?.last_stop) return { count };
  return count < MOST_BLOCKS ? { count: count + 1, last_stop: stoppedAt } : undefined;
}
