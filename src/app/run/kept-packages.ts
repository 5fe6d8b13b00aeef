import type { Journal } from '../../adapters/store/run-files.js';
import { listsDependencies } from '../../domain/run/local-files.js';
import type { ProjectFolder } from './project-folder.js';
import { backupsOf } from './recover.js';

function changesDependencies(patch = ''): boolean {
  const paths =
    Buffer.from(patch, 'base64')
      .toString()
      .match(/(?<=^diff --git .* b\/).+/gm) ?? [];
  return paths.some(listsDependencies);
}

/**
 * Deals with packages that an agent installed or removed along with a change to their manifest. They are
 * restored when its work is set aside, and stay once the work lands or the user takes it over. `next` is a
 * bead whose work goes straight back into the files. Gives the folders that were restored.
 */
export async function settlePackages(
  folder: ProjectFolder,
  journal: Journal,
  next?: string,
): Promise<string[]> {
  const restored: string[] = [];
  // Restore the newest backup first. The oldest holds the user's own packages, so it must be restored last.
  for (const backup of backupsOf(folder).reverse()) {
    const { kept, occasion } = backup.manifest;
    const { carry, in_files } = journal.of(occasion.bead_id);
    const isUndecided = in_files !== undefined || occasion.bead_id === next;
    if (!kept?.folders.length || occasion.session !== journal.session || isUndecided) continue;
    const paths = changesDependencies(carry) ? kept.folders.filter(backup.folders.has) : [];
    for (const path of paths) backup.folders.restore(path);
    restored.push(...paths);
    await backup.close({ ...kept, folders: [] });
  }
  return restored;
}
