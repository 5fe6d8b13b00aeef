// Puts back what no snapshot holds: ignored files, large ones, and installed packages.
import type { BackupManifest } from '../../../adapters/backup/backup.js';
import { isBuildOutput, isCache, isDatabase, isProgramState } from '../../../domain/run/local-files.js';
import { keepsEdit } from '../../../domain/run/merge-lines.js';
import type { Repair } from './repair.js';

const NOTHING = Buffer.alloc(0);

function restoreChanged(repair: Repair, path: string, swept: ReadonlySet<string>): void {
  const { files } = repair.backup;
  if (isCache(path) || isBuildOutput(path) || isProgramState(path)) return;
  // Leave a database as the checks left it, since tests write to theirs on every run.
  if (repair.isAfterChecks && isDatabase(path)) return;
  const author = swept.has(path) && repair.authorOf(path) === 'either' ? 'agent' : repair.authorOf(path);
  if (!files.holds(path)) {
    if (author === 'agent' && !isDatabase(path)) repair.lost.push(path);
  } else if (author === 'agent' && !isDatabase(path) && !repair.isAssigned(path)) {
    const isEdit = !swept.has(path) && !files.present(path)?.equals(files.content(path));
    files.restore(path, isEdit ? repair.aside : undefined);
    repair.restored.push(path);
    if (!isEdit) return;
    repair.overwritten.push(path);
    if (repair.isNamed(path) || repair.backup.manifest.hidden.includes(path)) repair.contested.push(path);
  } else if (!keepsEdit(NOTHING, files.content(path), files.present(path) ?? NOTHING)) {
    repair.kept.files.push(path);
  }
}

/**
 * True for a swap file or a database's journal, which its program deletes when it is done. Restoring one
 * would mislead that program.
 */
function endedByItself(path: string, missing: ReadonlySet<string>): boolean {
  const database = path.replace(/-(?:wal|shm|journal)$/, '');
  return isProgramState(path) || (isDatabase(path) && !missing.has(database));
}

/**
 * Restores the files that no snapshot holds. `swept` lists the files that a git command reset, whose changes
 * do not count as anyone's edit.
 */
export function restoreLocalFiles(repair: Repair, swept: ReadonlySet<string>): void {
  const { files, manifest } = repair.backup;
  const missing = new Set<string>();
  for (const path of manifest.local) {
    const state = files.stateOf(path);
    if (state === 'changed') restoreChanged(repair, path, swept);
    if (state === 'missing') missing.add(path);
  }
  for (const path of [...missing].filter((each) => !endedByItself(each, missing))) {
    if (!files.holds(path)) {
      repair.lost.push(path);
      continue;
    }
    files.restore(path, repair.aside);
    repair.restored.push(path);
  }
}

/**
 * The paths to restore for a folder that was saved whole. `installs` is true if the work changed the
 * project's dependencies, in which case changed packages are left as they are for the time being.
 */
async function partsToRestore(repair: Repair, folder: BackupManifest['folders'][number], installs: boolean) {
  const { folders } = repair.backup;
  const { path, when } = folder;
  if (folders.isGone(path)) return [path];
  if (when === 'gone') return [];
  const missing = await folders.missingFrom(path);
  const deleted = missing.filter((part) => repair.authorOf(part) === 'agent');
  if (when === 'incomplete' || deleted.length === 0) return deleted;
  if (installs) repair.kept.folders.push(path);
  // Restore the whole folder, since a mix of a package's old and new files would be worse than either
  // version.
  return installs ? [] : [path];
}

export async function restoreLocalFolders(repair: Repair, installs: boolean): Promise<void> {
  const { folders, manifest } = repair.backup;
  for (const folder of manifest.folders.filter(({ path }) => folders.has(path))) {
    for (const path of await partsToRestore(repair, folder, installs)) {
      folders.restore(path);
      repair.restored.push(path);
    }
  }
}
