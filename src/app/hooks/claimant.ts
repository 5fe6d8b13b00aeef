// Records which agent conversation made a claim, so that a hook can later find that conversation's claims.
import { isatty } from 'node:tty';
import { errorCode } from '../../adapters/errors.js';
import { ancestors, hostProcess } from '../../adapters/process/tree.js';
import { type ClaimNote, readClaimNote, writeClaimNote } from '../../adapters/store/claim-notes.js';
import { activeClaim, revisionsOf, trackOf } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { claimantOf, conversationsIn, isOwnClaim } from '../../domain/hooks/claimant.js';
import type { Revision } from '../../domain/shapes/bead.js';
import type { Track } from '../../domain/store/feedback-log.js';
import { actorOf, type Session } from '../store/session.js';

export interface OwnClaim {
  session: Session;
  bead: Revision;
  claim: NonNullable<Track['claim']>;
  note: ClaimNote;
}

/** Notes who has just claimed a bead. A failure to write the note is ignored, and the claim still stands. */
export function noteClaimant(ctx: Context, session: Session, id: string): void {
  const { claim, reports } = trackOf(session, id);
  if (!claim) return;
  const claimant = claimantOf(ctx, {
    root: session.workspace.root,
    processes: ancestors().map(({ pid }) => pid),
    hasTerminal: [0, 1, 2].some((descriptor) => isatty(descriptor)),
  });
  const earlier = readClaimNote(session, id);
  const blocks = earlier?.reports === reports ? earlier.blocks : {};
  try {
    writeClaimNote(session, id, { claimed_at: claim.at, claimant, reports, blocks });
  } catch (error) {
    if (!(error instanceof IntentError) && errorCode(error) === undefined) throw error;
  }
}

/**
 * The active claims of the conversation that called a hook. A claim that was made by a run or in another
 * checkout has no local note, and so is never included.
 */
export function ownClaims(ctx: Context, session: Session, conversation: string | undefined): OwnClaim[] {
  const caller = {
    actor: actorOf(ctx),
    root: session.workspace.root,
    conversation,
    inherited: conversationsIn(ctx.env),
    host: hostProcess,
  };
  return revisionsOf(session).flatMap((bead) => {
    const claim = activeClaim(session, bead.id);
    const note = claim && readClaimNote(session, bead.id);
    if (!claim || note?.claimed_at !== claim.at) return [];
    return isOwnClaim(claim.actor, note.claimant, caller) ? { session, bead, claim, note } : [];
  });
}
