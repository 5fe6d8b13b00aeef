import { IntentError } from '../../domain/errors.js';
import type { BeadRef } from '../store/session.js';

/** A person's request to approve, reject or revert a bead's work. */
export interface Judgement extends BeadRef {
  reason?: string;
  actor?: string;
  /** The key of the report that they looked at. If the bead has a newer one, nothing is recorded. */
  report?: string;
}

export function assertStillShown(id: string, latest: string, { report }: Judgement): void {
  if (report === undefined || report === latest) return;
  const message = `${id} has been reported on again since you looked. Nothing was recorded.`;
  throw new IntentError('work_changed', message, 'Look at the new work, and then decide.');
}
