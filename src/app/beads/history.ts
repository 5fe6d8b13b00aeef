import { type Bead, decisionsOn, viewBead } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import type { AttemptRecord, FEEDBACK_KINDS, Report, Route } from '../../domain/shapes/feedback.js';
import { beadFold } from '../../domain/store/bead-log.js';
import type { Decision } from '../../domain/store/decision-log.js';
import type { LogEntry } from '../../domain/store/fold.js';
import { beadIn, type BeadRef } from '../store/session.js';
import { readBead } from './find.js';

type HistoryEvent = Exclude<LogEntry<typeof FEEDBACK_KINDS>, { kind: 'feedback' | 'attempt' }>;

export interface History {
  bead: Bead;
  /** Oldest first, as are the other lists. Each has its own score and the bead's present status. */
  revisions: (Bead & { at: string; actor: string })[];
  feedback: Report[];
  routes: Route[];
  /** What the agents of each attempt in a run said and used. */
  attempts: AttemptRecord[];
  /**
   * Claims, baselines, releases, waivers, approvals, rejections and routes. `seq` orders them among the
   * reports.
   */
  events: { [E in HistoryEvent as E['kind']]: { kind: E['kind'] } & E['record'] }[HistoryEvent['kind']][];
  decisions: Decision[];
}

export async function beadHistory(ctx: Context, ref: BeadRef): Promise<History> {
  const { session, bead } = await readBead(ctx, ref);
  const current = viewBead(session, bead);
  const heads = beadFold.empty();
  const revisions = session.logs.beads
    .entries(({ record }) => record.id === bead.id)
    .map((entry) => {
      beadFold.apply(heads, entry);
      const { at, actor } = entry.record;
      return {
        ...viewBead(session, beadIn({ ...session, heads }, bead.id)),
        status: current.status,
        at,
        actor,
      };
    });
  const entries = session.logs.feedback.entries(({ record }) => record.bead_id === bead.id);
  return {
    bead: current,
    revisions,
    feedback: entries.flatMap(({ kind, record }) => (kind === 'feedback' ? record : [])),
    routes: entries.flatMap(({ kind, record }) => (kind === 'route' ? record : [])),
    attempts: entries.flatMap(({ kind, record }) => (kind === 'attempt' ? record : [])),
    events: entries.flatMap(({ kind, record }) =>
      kind === 'feedback' || kind === 'attempt' ? [] : { kind, ...record },
    ) as History['events'],
    decisions: decisionsOn(session, bead.id),
  };
}
