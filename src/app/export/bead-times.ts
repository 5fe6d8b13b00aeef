import { decisionsOn, isCompleted, revisionsOf, trackOf } from '../../domain/beads/state.js';
import type { Session } from '../store/session.js';

/** When each bead was made, and when its content or its status last changed, by its id. */
export function beadTimes(session: Session): Map<string, { created: string; updated: string }> {
  const times: ReturnType<typeof beadTimes> = new Map();
  const note = (id: string, at: string) => {
    const { created = at, updated = at } = times.get(id) ?? {};
    times.set(id, { created, updated: at > updated ? at : updated });
  };
  for (const { record } of session.logs.beads.entries()) note(record.id, record.at);
  for (const { kind, record } of session.logs.feedback.entries()) {
    if (kind === 'feedback') note(record.bead_id, record.executed_at);
    else if (kind === 'claim' || kind === 'release' || kind === 'rejection') note(record.bead_id, record.at);
  }
  for (const { id } of revisionsOf(session)) {
    for (const { at, answer } of decisionsOn(session, id)) note(id, answer?.at ?? at);
    // A bead also changes status when its claim runs out, or its blocker is completed.
    const { claim, last } = trackOf(session, id);
    if (claim && new Date(claim.expires_at) <= session.now) note(id, claim.expires_at);
    const cleared = last?.blocker && isCompleted(session, last.blocker) && times.get(last.blocker);
    if (cleared) note(id, cleared.updated);
  }
  return times;
}
