import type { Backup } from '../../../adapters/backup/backup.js';
import { MB } from '../../../adapters/files/read.js';
import { type FileChange, isPlainFile } from '../../../adapters/git/tree.js';
import { isGenerated } from '../../../domain/run/local-files.js';
import { isMostly } from '../../../domain/run/merge-lines.js';

/** Files that are shorter than this are not compared, since they may be alike by chance. */
const SHORTEST_COMPARED = 8;
const MOST_COMPARISONS = 2000;

/**
 * The new files that hold the user's uncommitted content under another name: one of their files that was
 * moved, with or without an edit, or an exact copy of an ignored one.
 */
export function usersFilesAmong(work: readonly FileChange[], { files, manifest }: Backup): FileChange[] {
  const added = work.filter(({ status, after }) => status === 'added' && isPlainFile(after));
  if (added.length === 0) return [];
  const ignored = manifest.local.filter((path) => files.holds(path) && !isGenerated(path));
  // Outside git the run makes no commit that could take in the user's content, so an agent may rename files
  // freely.
  const edited = manifest.git ? manifest.edited.filter((path) => files.holds(path)) : [];
  const gone = [...edited, ...ignored].filter((path) => files.stateOf(path) === 'missing');
  const isComparable = (path: string) => files.sizeOf(path) >= SHORTEST_COMPARED && files.sizeOf(path) < MB;
  const copyable = ignored.filter(isComparable);
  const editable = gone.length * added.length <= MOST_COMPARISONS ? gone.filter(isComparable) : [];

  return added.filter(({ fullPath }) => {
    if (files.wasMovedTo(fullPath, gone)) return true;
    const content = copyable.length + editable.length > 0 ? files.present(fullPath) : undefined;
    if (!content) return false;
    const isCopy = (path: string) =>
      files.sizeOf(path) === content.length && content.equals(files.content(path));
    return copyable.some(isCopy) || editable.some((path) => isMostly(files.content(path), content));
  });
}
