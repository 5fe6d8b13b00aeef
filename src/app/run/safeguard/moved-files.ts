import { join } from 'node:path';
import type { Backup } from '../../../adapters/backup/backup.js';
import { onDisk } from '../../../adapters/file-names.js';
import { MB, statsOf } from '../../../adapters/files.js';
import { type FileChange, isPlainFile } from '../../../adapters/git/tree.js';
import { isGenerated } from '../../../domain/run/local-files.js';
import { isMostly } from '../../../domain/run/merge-lines.js';

/** Shorter files are alike by chance. */
const SHORTEST_MOVED = 4;
const SHORTEST_COPIED = 8;
const MOST_COMPARISONS = 2000;

/**
 * The new files that hold the user's uncommitted content under another name: one of their files that was moved,
 * with or without an edit, or an exact copy of an ignored one.
 */
export function usersFilesAmong(work: readonly FileChange[], backup: Backup): FileChange[] {
  const { files, manifest, top } = backup;
  const added = work.filter(({ status, after }) => status === 'added' && isPlainFile(after));
  if (added.length === 0) return [];
  const sizeOf = (path: string) => files.records.get(path)?.size ?? 0;
  const ignored = manifest.local.filter((path) => files.holds(path) && !isGenerated(path));
  // With no commit to be made, a file may be renamed freely.
  const edited = manifest.git ? manifest.edited.filter((path) => files.holds(path)) : [];
  const gone = [...edited, ...ignored].filter(
    (path) => sizeOf(path) >= SHORTEST_MOVED && files.stateOf(path) === 'missing',
  );
  const originals = [...gone, ...ignored.filter((path) => sizeOf(path) >= SHORTEST_COPIED)];
  const sizes = new Set(originals.map(sizeOf));
  const mayBeEdited =
    gone.length * added.length <= MOST_COMPARISONS ? gone.filter((path) => sizeOf(path) < MB) : [];
  const found: FileChange[] = [];
  for (const change of added) {
    const size = statsOf(onDisk(join(top, change.fullPath)))?.size ?? 0;
    const twins = sizes.has(size) ? originals.filter((path) => sizeOf(path) === size) : [];
    const content = twins.length + mayBeEdited.length > 0 ? files.present(change.fullPath) : undefined;
    if (!content) continue;
    const isSame = twins.some((path) => content.equals(files.content(path)));
    if (isSame || mayBeEdited.some((path) => isMostly(files.content(path), content))) found.push(change);
  }
  return found;
}
