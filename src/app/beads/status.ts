import { readWorkers } from '../../adapters/store/workers-file.js';
import { locate } from '../../adapters/store/workspace.js';
import { chooseNext, inSpecOrder, type NextState } from '../../domain/beads/order.js';
import { type Bead, viewBead } from '../../domain/beads/state.js';
import { planSync } from '../../domain/beads/sync.js';
import type { Context } from '../../domain/context.js';
import { type Status, STATUSES } from '../../domain/shapes/bead.js';
import type { WorkerState } from '../../domain/shapes/peer.js';
import type { Decision } from '../../domain/store/decision-log.js';
import { openSessions, type Session, specOf } from '../store/session.js';

export interface SessionSummary {
  name: string;
  goal: string;
  profile: string;
  threshold: number;
  /** Beads that are not retired. */
  total: number;
  counts: Record<Status, number>;
  gated: number;
  state: NextState;
  /** The id of the bead that `next` would give. */
  next?: string;
  /** True when the spec says something that `intent beads` has not yet applied. */
  stale: boolean;
}

export interface StatusReport {
  sessions: SessionSummary[];
  beads: Bead[];
  /** The open decisions. */
  decisions: Decision[];
  /** The workers of a queued run that is under way. */
  workers: WorkerState[];
}

async function describe(ctx: Context, session: Session): Promise<{ summary: SessionSummary; beads: Bead[] }> {
  const spec = await specOf(ctx, session);
  const beads = inSpecOrder(session, spec).map((bead) => viewBead(session, bead));
  const count = (status: Status) => beads.filter((bead) => bead.status === status).length;
  const stale = planSync(session.name, spec, session.heads, Math.random).length > 0;
  const { state, bead } = chooseNext(session, spec);
  const summary = {
    name: session.name,
    goal: spec.goal,
    profile: spec.profile,
    threshold: session.threshold,
    total: beads.length - count('retired'),
    counts: Object.fromEntries(STATUSES.map((status) => [status, count(status)])) as Record<Status, number>,
    gated: beads.filter(({ gated }) => gated).length,
    state: stale && state === 'done' ? 'waiting' : state,
    next: bead?.id,
    stale,
  };
  return { summary, beads };
}

/** Where one session stands, or all of them. */
export async function getStatus(ctx: Context, name?: string): Promise<StatusReport> {
  const sessions = await openSessions(ctx, name);
  const described = await Promise.all(sessions.map((session) => describe(ctx, session)));
  const decisions = Object.values(sessions[0]?.decisions.byId ?? {}).filter(
    ({ status, session }) =>
      status === 'open' && (name === undefined || !session || session === sessions[0]?.name),
  );
  return {
    sessions: described.map(({ summary }) => summary),
    beads: described.flatMap(({ beads }) => beads),
    decisions,
    workers: readWorkers(
      locate(ctx),
      sessions.map((session) => session.name),
      ctx.now(),
    ),
  };
}
