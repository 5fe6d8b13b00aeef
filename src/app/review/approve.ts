import { headCommit } from '../../adapters/git/head-commit.js';
import { draftReport, recordHeader } from '../../domain/beads/report.js';
import { type Bead, currentReport, isCompleted, statusOf, viewBead } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { manualProof } from '../../domain/proof/manual.js';
import type { Revision } from '../../domain/shapes/bead.js';
import { findBead } from '../beads/find.js';
import { assertLive, assertNotUnderRunner } from '../beads/gate.js';
import { actorOf, appendFeedback, beadIn, type Session } from '../store/session.js';
import { assertStillShown, type Judgement } from './judgement.js';

async function completeManual(ctx: Context, session: Session, bead: Revision, actor: string): Promise<void> {
  const commit = await headCommit(session.workspace.root);
  await appendFeedback(ctx, session, (current) => {
    if (isCompleted(current, bead.id)) return [];
    return [
      draftReport(bead, { result: 'success', proof: manualProof() }, { actor, now: current.now, commit }),
    ];
  });
}

/** Records a person's approval of a completed bead, or their confirmation that a manual bead is done. */
export async function approveBead(ctx: Context, request: Judgement): Promise<{ bead: Bead }> {
  assertNotUnderRunner(ctx, 'approve a bead');
  const found = await findBead(ctx, request);
  assertLive(found.bead);
  const actor = actorOf(ctx, request.actor);
  if (found.bead.kind === 'manual') await completeManual(ctx, found.session, found.bead, actor);
  const { session } = await appendFeedback(ctx, found.session, (current) => {
    const bead = beadIn(current, request.id);
    const last = currentReport(current, bead.id);
    if (!last || !isCompleted(current, bead.id)) {
      throw new IntentError(
        'not_completed',
        `${bead.id} is ${statusOf(current, bead)}, so there is no work to approve.`,
        `Report it first, with \`intent bead-status ${bead.id} --status success\`.`,
      );
    }
    assertStillShown(bead.id, last.key, request);
    if (last.approved_by) return [];
    const record = {
      ...recordHeader(bead, actor, current.now),
      report: last.key,
      reason: request.reason ?? '',
    };
    return [{ kind: 'approval', record }];
  });
  return { bead: viewBead(session, beadIn(session, request.id)) };
}
