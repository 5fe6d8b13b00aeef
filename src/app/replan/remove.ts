import { activeClaim, type Bead, decisionsOn, viewBead } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { planRemoval, planReturn } from '../../domain/replan/removal.js';
import { findBead } from '../beads/find.js';
import { assertLive, assertNotUnderRunner } from '../beads/gate.js';
import { actorOf, beadIn, type BeadRef, reviseBeads, type Session } from '../store/session.js';

export interface RemoveRequest extends BeadRef {
  reason?: string;
  /** Brings a removed bead back. */
  undo?: boolean;
  actor?: string;
}

export interface RemoveResult {
  bead: Bead;
  /** The beads whose `requires` changed with it. */
  rewired: Bead[];
  warnings: string[];
}

function plan(session: Session, { id, reason, undo }: RemoveRequest) {
  const bead = beadIn(session, id);
  if (undo && !bead.removed)
    throw new IntentError(
      'not_removed',
      `${bead.id} has not been removed.`,
      'Leave out --undo to remove it.',
    );
  if (undo) return planReturn(session.heads, bead);
  if (bead.removed) return [];
  assertLive(bead);
  return planRemoval(session.heads, bead, reason);
}

/** Warnings about a claim or a decision that is still open on a removed bead. */
function openItemWarnings(session: Session, id: string): string[] {
  const claim = activeClaim(session, id);
  const open = decisionsOn(session, id).filter(({ status }) => status === 'open');
  return [
    ...(claim ? [`${claim.actor} had claimed ${id}, and may still be working on it.`] : []),
    ...open.map((decision) => `The decision ${decision.id} about ${id} is still open.`),
  ];
}

/**
 * Takes a bead out of the plan, and keeps its history. Beads that required it inherit its own requirements.
 */
export async function removeBead(ctx: Context, request: RemoveRequest): Promise<RemoveResult> {
  assertNotUnderRunner(ctx, 'remove a bead');
  const found = await findBead(ctx, request);
  let rewired: string[] = [];
  const revise = (current: Session) => {
    const changes = plan(current, request);
    rewired = changes.slice(1).map(({ bead }) => bead.id);
    return changes;
  };
  const session = await reviseBeads(ctx, found.session, revise, actorOf(ctx, request.actor));
  const view = (id: string) => viewBead(session, beadIn(session, id));
  return {
    bead: view(found.bead.id),
    rewired: rewired.map(view),
    warnings: request.undo ? [] : openItemWarnings(session, found.bead.id),
  };
}
