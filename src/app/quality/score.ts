import { inSpecOrder } from '../../domain/beads/order.js';
import { type Bead, viewBead } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import type { Spec } from '../../domain/shapes/spec.js';
import { withBeads } from '../beads/find.js';
import { openSession, type Session, specOf } from '../store/session.js';

export interface QualityReport {
  session: string;
  threshold: number;
  beads: Bead[];
  /** The open beads that the gate refuses. */
  gated: string[];
}

export function qualityOf(session: Session, spec: Spec): QualityReport {
  const beads = inSpecOrder(session, spec)
    .filter(({ retired }) => !retired)
    .map((bead) => viewBead(session, bead));
  return {
    session: session.name,
    threshold: session.threshold,
    beads,
    gated: beads.filter(({ gated }) => gated).map(({ id }) => id),
  };
}

export async function scoreSession(ctx: Context, name: string): Promise<QualityReport> {
  const session = await withBeads(ctx, await openSession(ctx, name));
  return qualityOf(session, await specOf(ctx, session));
}
