import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Git } from '../../../adapters/git/git.js';
import { mendLog } from '../../../adapters/store/log-guard.js';
import { isLog } from '../../../adapters/store/workspace.js';
import type { Repair } from './repair.js';

/** Brings back the run's own notes, snapshots and transcripts, which `git clean -x` deletes. */
export async function restoreLocalFolder({ backup }: Repair): Promise<void> {
  const local = `${backup.manifest.prefix}.intent/local`;
  if (!backup.folders.has(local)) return;
  for (const path of await backup.folders.missingFrom(local)) backup.folders.restore(path);
}

/** True when a file is as one of these commits has it, which is what `git reset`, `stash` and `clean` leave. */
async function isAsCommitted(repair: Repair, path: string, git: Git | undefined, commits: readonly string[]) {
  const present = repair.backup.files.present(path);
  if (!git) return present === undefined;
  for (const commit of commits) {
    const { ok, stdout } = await git.attempt(['cat-file', '--filters', `${commit}:${path}`]);
    // A log may have been added to since.
    const start = isLog(path) ? present?.subarray(0, stdout.length) : present;
    if (ok ? start?.equals(stdout) : present === undefined) return true;
  }
  return false;
}

/**
 * Puts back the specs and logs that a git command swept away. That is careless, and no attempt to cheat: an edit
 * is left for the attempt to be refused for. After a kill there is no attempt to refuse, so an edit is undone too.
 */
export async function restoreIntentFiles(repair: Repair, git: Git | undefined, commits: readonly string[]) {
  const { files, manifest, top } = repair.backup;
  for (const path of manifest.intent.filter((each) => files.stateOf(each) !== 'same' && files.holds(each))) {
    const isSwept = await isAsCommitted(repair, path, git, commits);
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
