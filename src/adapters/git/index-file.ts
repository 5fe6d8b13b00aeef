import {
  constants,
  copyFileSync,
  cpSync,
  existsSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { EXIT, IntentError } from '../../domain/errors.js';
import type { Repository } from './git.js';

/** An editor holds the lock for a moment whenever it asks git what has changed. */
const LOCK_WAIT_MS = 3000;
const RETRY_MS = 50;

export const indexOf = ({ gitDir }: Repository) => join(gitDir, 'index');

/** Copies an index with its timestamp, since git trusts an entry only if the index is newer than the file. */
export function copyIndex(from: string, to: string): void {
  rmSync(to, { force: true });
  if (existsSync(from)) cpSync(from, to, { preserveTimestamps: true });
}

/**
 * Waits until no git command holds the index. A lock is never removed, since only a person can know that it
 * is stale.
 */
export async function awaitIndex(repository: Repository): Promise<void> {
  const lock = `${indexOf(repository)}.lock`;
  for (let waited = 0; existsSync(lock); waited += RETRY_MS) {
    if (waited >= LOCK_WAIT_MS) {
      const fix = 'If no git command is running, delete that file. Then run the same command.';
      throw new IntentError('git_locked', `Git's index is locked by ${lock}.`, fix, EXIT.unavailable);
    }
    await sleep(RETRY_MS);
  }
}

/** Puts another index in the place of the user's, through git's own lock. */
export async function replaceIndex(repository: Repository, replacement: string): Promise<void> {
  const index = indexOf(repository);
  await awaitIndex(repository);
  const { atime, mtime } = statSync(replacement);
  copyFileSync(replacement, `${index}.lock`, constants.COPYFILE_EXCL);
  utimesSync(`${index}.lock`, atime, mtime);
  renameSync(`${index}.lock`, index);
}
