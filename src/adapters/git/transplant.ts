import { mergeLines } from '../../domain/run/merge-lines.js';
import { between, type FileChange, isPlainFile, isSameVersion, type Trees, type Version } from './tree.js';

export interface Transplant {
  /** What remains to be done to the other tree. */
  changes: FileChange[];
  /** The changes that do not fit it. */
  conflicts: FileChange[];
}

/** Merges both sides' edits to a file. Undefined if they conflict, or if a version is not a plain file. */
export async function mergeVersions(
  trees: Trees,
  base: Version,
  ours: Version,
  theirs: Version,
): Promise<Version | undefined> {
  if (![base, ours, theirs].every(isPlainFile)) return undefined;
  const merged = mergeLines(await trees.read(base), await trees.read(ours), await trees.read(theirs));
  return (
    merged && { mode: theirs.mode === base.mode ? ours.mode : theirs.mode, blob: await trees.store(merged) }
  );
}

/**
 * Carries changes that were made to the tree `from` over to the tree `onto`. A file that differs there is a
 * conflict, unless `merge` is set and the edits are to different lines.
 */
export async function transplant(
  trees: Trees,
  changes: readonly FileChange[],
  { from, onto, merge }: { from: string; onto: string; merge: boolean },
): Promise<Transplant> {
  const differences = await trees.changes(from, onto);
  const versions = new Map(differences.map(({ fullPath, after }) => [fullPath, after]));
  const result: Transplant = { changes: [], conflicts: [] };
  for (const change of changes) {
    const present = versions.get(change.fullPath) ?? change.before;
    if (isSameVersion(present, change.after)) continue;
    if (isSameVersion(present, change.before)) {
      result.changes.push(change);
      continue;
    }
    const merged = merge && (await mergeVersions(trees, change.before, present, change.after));
    if (merged) result.changes.push(between(change, present, merged));
    else result.conflicts.push(change);
  }
  return result;
}
