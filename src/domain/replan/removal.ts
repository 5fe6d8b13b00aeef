// Takes a bead out of the plan, and puts it back, without breaking the order of the others.
import { assertAcyclic } from '../beads/graph.js';
import type { Revision } from '../shapes/bead.js';
import type { BeadChange, BeadHeads } from '../store/bead-log.js';
import { same, unique } from '../text.js';

const headOf = (heads: BeadHeads, id = '') => heads[id.toUpperCase()]?.bead;

/** True for a bead that was removed, and for its parts. */
export function isRemoved(heads: BeadHeads, id: string): boolean {
  const bead = headOf(heads, id);
  return Boolean(bead?.removed ?? headOf(heads, bead?.part_of)?.removed);
}

/** The requirements, with each removed bead replaced by what that one required. */
export function bypassRemoved(heads: BeadHeads, requires: readonly string[]): string[] {
  // The loop also visits the ids that it adds to the set, so it follows a chain of any length and sees each
  // bead once.
  const reached = new Set(requires);
  for (const id of reached)
    if (isRemoved(heads, id)) for (const next of headOf(heads, id)?.requires ?? []) reached.add(next);
  return [...reached].filter((id) => !isRemoved(heads, id));
}

/** The revision that removes the bead, and then one for each bead that required it. */
export function planRemoval(heads: BeadHeads, bead: Revision, reason?: string): BeadChange[] {
  const removed = { ...bead, retired: true, removed: { required_by: [] as string[] } };
  const after = { ...heads, [bead.id.toUpperCase()]: { bead: removed, checks_digest: '' } };
  const origin = { kind: 'edit', reason: `${bead.id} was removed` } as const;
  const rewired = Object.values(after).flatMap(({ bead: other }) => {
    if (other.retired || isRemoved(after, other.id)) return [];
    const requires = bypassRemoved(after, other.requires);
    return same(requires, other.requires) ? [] : { ...other, requires, origin };
  });
  removed.removed.required_by = rewired.map(({ id }) => id);
  const removal = { ...removed, origin: { kind: 'edit', reason: reason || 'it was removed' } } as const;
  return [removal, ...rewired].map((each) => ({ bead: each }));
}

/** The revision that brings a removed bead back, and then one for each bead that required it. */
export function planReturn(heads: BeadHeads, bead: Revision): BeadChange[] {
  const origin = { kind: 'edit', reason: `the removal of ${bead.id} was undone` } as const;
  const returned = { ...bead, retired: undefined, removed: undefined, origin };
  const after = { ...heads, [bead.id.toUpperCase()]: { bead: returned, checks_digest: '' } };
  const requires = bypassRemoved(after, bead.requires).filter((id) => !headOf(heads, id)?.retired);
  const dependents = (bead.removed?.required_by ?? []).flatMap((id) => {
    const other = headOf(heads, id);
    return other && !other.retired
      ? { ...other, requires: unique([...other.requires, bead.id]), origin }
      : [];
  });
  const revised = [{ ...returned, requires }, ...dependents];
  const all = [...Object.values(heads).map((head) => head.bead), ...revised];
  assertAcyclic(new Map(all.map((each) => [each.id, each.retired ? [] : each.requires])));
  return revised.map((each) => ({ bead: each }));
}
