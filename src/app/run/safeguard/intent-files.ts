import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { mendLog } from '../../../adapters/store/log-guard.js';
import { isLog } from '../../../adapters/store/workspace.js';
import type { Repair } from './repair.js';

/** Brings back the run's own notes, snapshots and transcripts, which `git clean -x` deletes. */
export async function restoreLocalFolder(repair: Repair): Promise<void> {
  const { backup } = repair;
  const local = `${backup.manifest.prefix}.intent/local`;
  // After checks that ended normally, restore nothing unless the whole folder is gone. A verdict deletes the
  // notes that it has finished with, and those must stay deleted.
  const wasTidied = repair.isAfterChecks && !repair.wasKilled && !backup.folders.isGone(local);
  if (wasTidied || !backup.folders.has(local)) return;
  for (const path of await backup.folders.missingFrom(local)) backup.folders.restore(path);
}

/**
 * Restores the specs and logs that a git command reset or removed, which is carelessness and not cheating. A
 * direct edit is left in place, so that the attempt is refused for it. After a kill there is no attempt to
 * refuse, so the agent's direct edits are undone too.
 */
export async function restoreIntentFiles(repair: Repair, swept: ReadonlySet<string>): Promise<void> {
  const { files, manifest, top } = repair.backup;
  for (const path of manifest.intent.filter((each) => files.stateOf(each) !== 'same' && files.holds(each))) {
    const isSwept = swept.has(path);
    if (!isSwept && !(repair.wasKilled && repair.authorOf(path) === 'agent')) continue;
    if (isLog(path)) {
      mkdirSync(dirname(join(top, path)), { recursive: true });
      if (await mendLog(join(top, path), files.content(path))) repair.restored.push(path);
    } else if (repair.authorOf(path) !== 'user') {
      files.restore(path, isSwept ? undefined : repair.aside);
      repair.restored.push(path);
    }
  }
}
