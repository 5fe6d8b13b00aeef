import { inSpecOrder } from '../../domain/beads/order.js';
import { type Bead, viewBead } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { withBeads } from '../beads/find.js';
import { openSession, specOf } from '../store/session.js';

export interface QualityReport {
  session: string;
  threshold: number;
  beads: Bead[];
  /** The open beads that the gate refuses. */
  gated: string[];
}

export async function scoreSession(ctx: Context, name: string): Promise<QualityReport> {
  const session = await withBeads(ctx, await openSession(ctx, name));
  const beads = inSpecOrder(session, await specOf(ctx, session))
    .filter(({ retired }) => !retired)
    .map((bead) => viewBead(session, bead));
  return {
    session: session.name,
    threshold: session.threshold,
    beads,
    gated: beads.filter(({ gated }) => gated).map(({ id }) => id),
  };
}
