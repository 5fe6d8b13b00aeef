import { recordHeader } from '../../domain/beads/report.js';
import { type Bead, viewBead } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { findBead } from '../beads/find.js';
import { assertLive, assertNotUnderRunner } from '../beads/gate.js';
import { actorOf, appendFeedback, beadIn, type BeadRef } from '../store/session.js';

/** Lets the bead's current revision through the gate. */
export async function waiveBead(
  ctx: Context,
  request: BeadRef & { reason: string; actor?: string },
): Promise<{ bead: Bead }> {
  assertNotUnderRunner(ctx, 'waive a bead');
  const reason = request.reason;
  if (reason.trim() === '')
    throw new IntentError('reason_required', 'A waiver needs a reason.', 'Say why with --reason.');
  const found = await findBead(ctx, request);
  assertLive(found.bead);
  const { session } = await appendFeedback(ctx, found.session, ({ now }) => [
    { kind: 'waiver', record: { ...recordHeader(found.bead, actorOf(ctx, request.actor), now), reason } },
  ]);
  return { bead: viewBead(session, beadIn(session, request.id)) };
}
