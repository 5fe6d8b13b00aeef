import { BaselineStore } from '../../adapters/snapshot/baselines.js';
import { proofFolder } from '../../adapters/store/workspace.js';
import { recordHeader } from '../../domain/beads/report.js';
import { type Bead, isCompleted, statusOf, trackOf, viewBead } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { MOST_BLOBS } from '../../domain/review/blobs.js';
import { dependentsOf, withFinishedParent } from '../../domain/review/relatives.js';
import { maskSecrets } from '../../domain/secrets.js';
import type { Revision } from '../../domain/shapes/bead.js';
import type { Rejection } from '../../domain/shapes/feedback.js';
import { type FeedbackDraft, latestSuccess } from '../../domain/store/feedback-log.js';
import { findBead } from '../beads/find.js';
import { assertLive, assertNotUnderRunner } from '../beads/gate.js';
import { actorOf, appendFeedback, beadIn, recentReports, type Session } from '../store/session.js';
import { assertStillShown, type Judgement } from './judgement.js';

const LONGEST_REASON = 20_000;

export interface Reopened {
  bead: Bead;
  /**
   * The ids of every bead that was reopened: this one, and any of its parts or the bead that it is a part of.
   */
  reopened: string[];
  /** The beads that require it, directly or not, the nearest first. */
  dependents: Pick<Bead, 'id' | 'title' | 'status'>[];
}

export function checkedReason(ctx: Context, given = ''): string {
  const reason = given.trim();
  if (reason.length <= LONGEST_REASON) return maskSecrets(reason, ctx.env);
  const message = `A reason is limited to ${LONGEST_REASON} characters.`;
  throw new IntentError('too_large', message, 'Put long material in a file, and name that.');
}

/** The blobs of the work that is being rejected, if its report names them all. */
function rejectedBlobs(session: Session, id: string): Rejection['blobs'] {
  const track = trackOf(session, id);
  const success = latestSuccess(track);
  if (!success) return track.rejections?.at(-1)?.blobs;
  if ((success.proof?.files.length ?? 0) > MOST_BLOBS) return undefined;
  return recentReports(session, id).findLast(({ record }) => record.change)?.record.change?.blobs;
}

type Words = Pick<Rejection, 'actor' | 'reason' | 'reverted'>;

function draftRejection(session: Session, bead: Revision, { actor, reason, reverted }: Words): FeedbackDraft {
  const report = latestSuccess(trackOf(session, bead.id))?.key ?? '';
  const blobs = rejectedBlobs(session, bead.id);
  return {
    kind: 'rejection',
    record: { ...recordHeader(bead, actor, session.now), report, reason, blobs, reverted },
  };
}

/**
 * Reopens the beads that `choose` picks while the log is locked. The first must be the bead that the user
 * named.
 */
export async function reopen(
  ctx: Context,
  opened: Session,
  words: Words,
  choose: (current: Session) => [Revision, ...Revision[]],
): Promise<Reopened> {
  const { session, written } = await appendFeedback(ctx, opened, (current) =>
    choose(current).map((bead) => draftRejection(current, bead, words)),
  );
  const reopened = written.map(({ record }) => record.bead_id);
  // Drop the old baselines, so that the next attempt is judged only by what it changes from here on.
  const baselines = new BaselineStore(proofFolder(session.workspace));
  for (const id of reopened) baselines.forgetStart({ session: session.name, id });
  const bead = beadIn(session, reopened[0] as string);
  return { bead: viewBead(session, bead), reopened, dependents: dependentsOf(session, reopened) };
}

/**
 * Reopens a completed bead that a person has rejected. The work stays in the files, and the reason goes at
 * the top of the bead's next brief.
 */
export async function rejectBead(ctx: Context, request: Judgement): Promise<Reopened> {
  assertNotUnderRunner(ctx, 'reject a bead');
  const reason = checkedReason(ctx, request.reason);
  if (reason === '') {
    const fix = 'Say what is wrong with the work. The next agent reads that first.';
    throw new IntentError('reason_required', 'A rejection needs a reason.', fix);
  }
  const found = await findBead(ctx, request);
  assertLive(found.bead);
  return reopen(ctx, found.session, { actor: actorOf(ctx, request.actor), reason }, (current) => {
    const bead = beadIn(current, request.id);
    const { last } = trackOf(current, bead.id);
    if (!last || !isCompleted(current, bead.id)) {
      throw new IntentError(
        'not_completed',
        `${bead.id} is ${statusOf(current, bead)}, so there is no finished work to reject.`,
        `To tell its next agent something, run \`intent bead edit ${bead.id} --edge-case TEXT\`.`,
      );
    }
    assertStillShown(bead.id, last.key, request);
    return withFinishedParent(current, [bead]);
  });
}
