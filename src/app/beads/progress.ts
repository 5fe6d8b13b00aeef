import {
  type StrategyOutcome,
  strategyOutcomes,
  timeline,
  type TimelinePoint,
} from '../../domain/beads/progress.js';
import type { Context } from '../../domain/context.js';
import { openSessions } from '../store/session.js';

export interface Progress {
  timeline: TimelinePoint[];
  strategies: StrategyOutcome[];
}

/** How one session, or all of them, got to where it stands. This reads every record. */
export async function getProgress(ctx: Context, name?: string): Promise<Progress> {
  const sessions = (await openSessions(ctx, name)).map((state) => ({
    state,
    revisions: state.logs.beads.entries(),
    feedback: state.logs.feedback.entries(),
  }));
  return { timeline: timeline(sessions), strategies: strategyOutcomes(sessions) };
}
