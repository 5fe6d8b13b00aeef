import { holdsUp } from '../beads/graph.js';
import { isOpen, revisionsOf, type SessionState, statusOf, waitingOn } from '../beads/state.js';
import { plural, shortList } from '../text.js';

const MOST_NAMED = 10;

/**
 * Gives a function that lists the open beads which can never start because a given bead is skipped, the
 * nearest first.
 */
export function strandedIn(state: SessionState): (id: string) => string[] {
  const node = (id: string, waiting_on: string[] = []) => ({ session: state.name, id, waiting_on });
  const open = revisionsOf(state).filter((bead) => isOpen(statusOf(state, bead)));
  const heldBy = holdsUp(open.map((bead) => node(bead.id, waitingOn(state, bead))));
  return (id) => heldBy(node(id)).map((held) => held.id);
}

export function strandingWarnings(id: string, stranded: readonly string[]): string[] {
  if (stranded.length === 0) return [];
  const named = shortList(stranded, MOST_NAMED);
  return [
    `Skipping ${id} strands ${plural(stranded.length, 'bead')}: ${named}. To go on without it, run \`intent bead remove ${id}\`. To do it after all, run \`intent bead release ${id}\`.`,
  ];
}
