import { proofFolder } from '../../adapters/store/workspace.js';
import { recordHeader } from '../../domain/beads/report.js';
import {
  activeClaim,
  type Bead,
  decisionsOn,
  isCompleted,
  statusOf,
  trackOf,
  viewBead,
} from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import type { Revision } from '../../domain/shapes/bead.js';
import type { Spec } from '../../domain/shapes/spec.js';
import type { FeedbackDraft } from '../../domain/store/feedback-log.js';
import { actorOf, appendFeedback, beadIn, type BeadRef, type Session } from '../store/session.js';
import { findBead } from './find.js';
import { assertLive, assertNotHeld, assertPassesGate } from './gate.js';

export function draftClaim(
  session: Session,
  bead: Revision,
  actor: string,
  minutes = session.config.claim_minutes,
): FeedbackDraft {
  const expires_at = new Date(session.now.getTime() + minutes * 60_000).toISOString();
  return { kind: 'claim', record: { ...recordHeader(bead, actor, session.now), expires_at } };
}

export function draftRelease(session: Session, bead: Revision, actor: string, reason = ''): FeedbackDraft {
  return { kind: 'release', record: { ...recordHeader(bead, actor, session.now), reason } };
}

export function assertClaimable(session: Session, bead: Revision, actor: string): void {
  assertLive(bead);
  if (isCompleted(session, bead.id)) {
    const fix = `Take another with \`intent next\`, or check it again with \`intent verify ${session.name}\`.`;
    throw new IntentError('already_completed', `${bead.id} is already completed.`, fix);
  }
  assertPassesGate(session, bead);
  assertNotHeld(bead.id, decisionsOn(session, bead.id));
  assertNotClaimedByOther(session, bead, actor);
}

export function assertNotClaimedByOther(session: Session, bead: Revision, actor: string): void {
  const claim = activeClaim(session, bead.id);
  if (claim && claim.actor !== actor) {
    const fix = `Take another with \`intent next --claim\`, or end that claim with \`intent bead release ${bead.id}\`.`;
    throw new IntentError(
      'already_claimed',
      `${claim.actor} holds ${bead.id} until ${claim.expires_at}.`,
      fix,
    );
  }
}

/**
 * Takes and stores the baseline for a new claim. If it cannot be taken, this returns a warning instead of
 * throwing, because the claim has already been stored.
 */
async function recordBaseline(ctx: Context, session: Session, bead: Revision, spec: Spec, actor: string) {
  try {
    const { subjectOf, takeBaseline } = await import('../proof/index.js');
    const { reports } = trackOf(session, bead.id);
    const baseline = await takeBaseline(ctx, subjectOf(session, bead, spec), { by: 'claim', reports });
    if (!baseline) return { session, warnings: [] };
    const draft = {
      kind: 'baseline',
      record: { ...recordHeader(bead, actor, ctx.now()), ...baseline },
    } as const;
    return { session: (await appendFeedback(ctx, session, () => [draft])).session, warnings: [] };
  } catch (error) {
    if (!(error instanceof IntentError) || ctx.signal?.aborted) throw error;
    return { session, warnings: [`The checks could not be tried before the work: ${error.message}`] };
  }
}

/** Call this once a claim is stored. It records who made the claim, and takes the bead's baseline. */
export async function afterClaim(ctx: Context, session: Session, bead: Revision, spec: Spec, actor: string) {
  const { noteClaimant } = await import('../hooks/claimant.js');
  noteClaimant(ctx, session, bead.id);
  return recordBaseline(ctx, session, bead, spec, actor);
}

/** Ends a claim, or puts a failed, blocked or skipped bead back to pending. */
export async function releaseBead(
  ctx: Context,
  request: BeadRef & { reason?: string; actor?: string },
): Promise<{ bead: Bead }> {
  const found = await findBead(ctx, request);
  const { session } = await appendFeedback(ctx, found.session, (current) => {
    const bead = beadIn(current, request.id);
    assertLive(bead);
    const status = statusOf(current, bead);
    if (status === 'completed') {
      const fix = `\`intent verify ${current.name}\` reopens it if its checks fail.`;
      throw new IntentError(
        'already_completed',
        `${bead.id} is completed, so there is nothing to release.`,
        fix,
      );
    }
    if (status === 'pending') return [];
    return [draftRelease(current, bead, actorOf(ctx, request.actor), request.reason)];
  });
  const { BaselineStore } = await import('../../adapters/snapshot/baselines.js');
  new BaselineStore(proofFolder(session.workspace)).forgetStart({ session: session.name, id: found.bead.id });
  return { bead: viewBead(session, beadIn(session, request.id)) };
}
