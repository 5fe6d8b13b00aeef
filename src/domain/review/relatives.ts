// Finds the other beads that are affected when one bead's work is rejected.
import { holdsUp } from '../beads/graph.js';
import { isCompleted, revisionOf, revisionsOf, type SessionState, statusOf } from '../beads/state.js';
import type { Revision } from '../shapes/bead.js';
import { unique } from '../text.js';

export const partsOf = (state: SessionState, { id }: Revision): Revision[] =>
  revisionsOf(state).filter(({ part_of, retired }) => part_of === id && !retired);

/**
 * If the first bead is a part of a finished split bead, adds that bead too. It cannot stay finished while a
 * part is open.
 */
export function withFinishedParent(
  state: SessionState,
  beads: [Revision, ...Revision[]],
): [Revision, ...Revision[]] {
  const parent = revisionOf(state, beads[0].part_of ?? '');
  return parent && isCompleted(state, parent.id) ? [...beads, parent] : beads;
}

/** The other beads that require one of these, directly or not, the nearest first. */
export function dependentsOf(state: SessionState, ids: readonly string[]) {
  const nodes = revisionsOf(state)
    .filter(({ retired }) => !retired)
    .map((bead) => ({ session: state.name, id: bead.id, waiting_on: bead.requires, bead }));
  const dependents = nodes.filter(({ id }) => ids.includes(id)).flatMap(holdsUp(nodes));
  return unique(dependents)
    .filter(({ id }) => !ids.includes(id))
    .map(({ id, bead }) => ({ id, title: bead.title, status: statusOf(state, bead) }));
}
