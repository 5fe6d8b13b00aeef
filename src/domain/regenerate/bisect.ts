/**
 * What happens to a failure when some hunks are undone. `other` means a different failure, as when one hunk
 * depends on another.
 */
export type UndoEffect = 'mended' | 'same' | 'other';

export type Undo<H> = (hunks: readonly H[]) => Promise<UndoEffect>;

/** If neither half of a group explains the failure, its hunks are tried one at a time, up to this many. */
const MOST_THINNED = 8;

function halves<H>(hunks: readonly H[]): H[][] {
  const middle = Math.ceil(hunks.length / 2);
  return [hunks.slice(0, middle), hunks.slice(middle)];
}

/**
 * Looks in each group for the hunks whose undoing fixes the failure. A group that leaves the failure
 * unchanged has none.
 */
async function search<H>(groups: readonly H[][], undo: Undo<H>): Promise<H[] | undefined> {
  const unclear: H[][] = [];
  for (const group of groups) {
    const response = await undo(group);
    if (response === 'mended') return narrow(group, undo);
    if (response === 'other' && group.length > 1) unclear.push(group);
  }
  for (const group of unclear) {
    const found = await search(halves(group), undo);
    if (found) return found;
  }
  return undefined;
}

async function thinned<H>(hunks: H[], undo: Undo<H>): Promise<H[]> {
  if (hunks.length > MOST_THINNED) return hunks;
  let needed = hunks;
  for (const hunk of hunks) {
    const others = needed.filter((each) => each !== hunk);
    if (others.length > 0 && (await undo(others)) === 'mended') needed = others;
  }
  return needed;
}

/**
 * The fewest of these hunks that mend a failure when they are undone, given that all of them together do.
 * The `likely` ones are tried first.
 */
export async function narrow<H>(hunks: H[], undo: Undo<H>, likely: readonly H[] = []): Promise<H[]> {
  if (hunks.length === 1) return hunks;
  const others = hunks.filter((hunk) => !likely.includes(hunk));
  const groups = likely.length > 0 && others.length > 0 ? [[...likely], others] : halves(hunks);
  return (await search(groups, undo)) ?? thinned(hunks, undo);
}
