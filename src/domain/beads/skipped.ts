import type { Status } from '../shapes/bead.js';
import { plural, shortList } from '../text.js';
import { revisionsOf, type SessionState, statusOf } from './state.js';

const MOST_NAMED = 5;

/**
 * A warning that some beads were skipped, to show when no bead is left to work on and the plan might look
 * finished. Empty if no bead is skipped.
 */
export function skippedWarnings(beads: readonly { id: string; status: Status }[]): string[] {
  const ids = beads.filter(({ status }) => status === 'skipped').map(({ id }) => id);
  if (ids.length === 0) return [];
  const named = shortList(ids, MOST_NAMED);
  const verb = ids.length === 1 ? 'was' : 'were';
  return [
    `${plural(ids.length, 'bead')} ${verb} skipped and not done: ${named}. \`intent bead release ${ids[0]}\` puts one back.`,
  ];
}

export function skippedIn(state: SessionState): string[] {
  return skippedWarnings(revisionsOf(state).map((bead) => ({ id: bead.id, status: statusOf(state, bead) })));
}
