// An attempt's work, and the one way in which it goes into a folder's files and out of them again.
import { join } from 'node:path';
import { onDisk } from '../../adapters/files/names.js';
import { statsOf } from '../../adapters/files/read.js';
import { filesBelow } from '../../adapters/files/walk.js';
import { type Transplant, transplant } from '../../adapters/git/transplant.js';
import { type FileChange, isAbsent, isSubmodule, reversed } from '../../adapters/git/tree.js';
import type { Snapshots } from '../../adapters/snapshot/snapshots.js';
import type { Journal } from '../../adapters/store/run-files.js';
import { foldersOf } from '../../domain/path-set.js';

export interface Work {
  /** The snapshot or commit that the changes were made to. */
  before: string;
  changes: FileChange[];
}

/** True when writing a file would remove a folder of the user's, or a file where it needs a folder. */
async function isObstructed(
  top: string,
  { fullPath }: FileChange,
  deleted: ReadonlySet<string>,
): Promise<boolean> {
  const isFolder = (path: string) => statsOf(onDisk(join(top, path)))?.isDirectory();
  if (foldersOf(fullPath).some((folder) => isFolder(folder) === false && !deleted.has(folder))) return true;
  if (!isFolder(fullPath)) return false;
  const files = await filesBelow(join(top, fullPath), deleted.size);
  return !files?.every((file) => deleted.has(`${fullPath}/${file}`));
}

/**
 * Compares the work with the current files. Returns the changes that still have to be written, and the
 * conflicts, which would overwrite something else.
 */
export async function fitToFiles(snapshots: Snapshots, work: Work): Promise<Transplant & { files: string }> {
  const { tree } = await snapshots.take({ also: work.changes.map(({ fullPath }) => fullPath) });
  const fitted = await transplant(snapshots.trees, work.changes, {
    from: work.before,
    onto: tree,
    merge: false,
  });
  const deleted = new Set(
    fitted.changes.filter(({ after }) => isAbsent(after)).map(({ fullPath }) => fullPath),
  );
  const changes: FileChange[] = [];
  for (const change of fitted.changes) {
    const writesFile = !isAbsent(change.after) && !isSubmodule(change);
    const isBlocked = writesFile && (await isObstructed(snapshots.git.cwd, change, deleted));
    (isBlocked ? fitted.conflicts : changes).push(change);
  }
  return { changes, conflicts: fitted.conflicts, files: tree };
}

/**
 * The changes that come from applying a patch to the snapshot `before`. Undefined if the patch does not
 * apply, or conflicts with the current files.
 */
export async function workInPatch(
  snapshots: Snapshots,
  before: string,
  patch: string,
): Promise<Work | undefined> {
  const applied = await snapshots.trees.apply(before, patch);
  if (!('tree' in applied)) return undefined;
  const work = { before, changes: await snapshots.trees.changes(before, applied.tree) };
  return (await fitToFiles(snapshots, work)).conflicts.length === 0 ? work : undefined;
}

export async function patchOf({ trees }: Snapshots, { before, changes }: Work): Promise<string> {
  return trees.patch(before, await trees.graft(before, changes));
}

/** Notes that a bead's work is in the user's files, so that it can be taken out again, also after a kill. */
export async function noteInFiles(
  snapshots: Snapshots,
  journal: Journal,
  id: string,
  work: Work,
): Promise<void> {
  const after = await snapshots.trees.graft(work.before, work.changes);
  journal.note(id, { in_files: { before: work.before, after, staged: await snapshots.staged() } });
}

/**
 * The bead's work that is in the files, according to the journal. Undefined if there is none, or its
 * snapshots are gone.
 */
export async function workInFiles(
  snapshots: Snapshots,
  journal: Journal,
  id: string,
): Promise<Work | undefined> {
  const noted = journal.of(id).in_files;
  const changes = noted && (await snapshots.changes(noted.before, noted.after));
  return noted && changes && { before: noted.before, changes };
}

/**
 * Takes a bead's unfinished work out of the files, and keeps it for its next attempt. A file that the user
 * has since edited, staged or committed counts as theirs, so it stays and is dropped from the work. Returns
 * the changes that were written to take the work out.
 */
export async function setAside(snapshots: Snapshots, journal: Journal, id: string): Promise<FileChange[]> {
  const { trees } = snapshots;
  const noted = journal.of(id).in_files;
  if (!noted) return [];
  const work = await workInFiles(snapshots, journal, id);
  const restaged = (await snapshots.changes(noted.staged, await snapshots.staged())) ?? [];
  const usersOwn = new Set(restaged.map(({ fullPath }) => fullPath));
  const undoing = (work?.changes ?? []).filter(({ fullPath }) => !usersOwn.has(fullPath)).map(reversed);
  const { changes } = await fitToFiles(snapshots, { before: noted.after, changes: undoing });
  const carry =
    changes.length > 0
      ? await patchOf(snapshots, { before: noted.before, changes: changes.map(reversed) })
      : undefined;
  // Save the patch before changing the files, and clear `in_files` last. If a kill comes before the files are
  // written, the next run finds the same work in them and sets it aside again.
  journal.note(id, { carry });
  await trees.write(changes);
  journal.note(id, { in_files: undefined });
  return changes;
}
