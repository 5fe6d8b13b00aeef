import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { EXIT, IntentError } from '../../domain/errors.js';
import { digest } from '../../domain/text.js';
import { asDiskError } from '../errors.js';
import type { Repository } from '../git/git.js';
import { localFolder } from './local-files.js';
import { type LockRules, type Release, tryLock } from './lock.js';
import type { Workspace } from './workspace.js';

const STALE_MS = 3000;
/** Long enough for a lock to go stale, which is the only way to free one whose holder cannot be looked up. */
const WAIT_MS = STALE_MS + 1500;
const RETRY_MS = 100;

/**
 * Tries a lock that its holder keeps even while starved of CPU or suspended, since it will resume its work.
 */
function tryLongLock(path: string, rules: Omit<LockRules, 'keptWhile'>): Release | undefined {
  try {
    return tryLock(path, { ...rules, keptWhile: ['running', 'stopped'] });
  } catch (error) {
    throw asDiskError(error, path);
  }
}

/** Takes a lock for as long as a command runs. Undefined if another process keeps it. */
export async function lockForCommand(path: string, onLost?: () => void): Promise<Release | undefined> {
  const deadline = performance.now() + WAIT_MS;
  for (;;) {
    const release = tryLongLock(path, { staleMs: STALE_MS, onLost });
    if (release || performance.now() > deadline) return release;
    await sleep(RETRY_MS);
  }
}

/**
 * Lets one run at a time use a checkout and its notes. An agent's `git clean -x` deletes a lock in `.intent/`,
 * so in a repository a second one is held in git's own folder.
 */
export async function lockRun(
  { workspace, repository }: { workspace: Workspace; repository: Repository | undefined },
  onLost?: () => void,
): Promise<Release> {
  const take = async (path: string, lost?: () => void) => {
    const release = await lockForCommand(path, lost);
    if (release) return release;
    const message = `Another \`intent run\` is at work in ${workspace.root}.`;
    throw new IntentError('locked', message, 'Wait for it, or stop it. It may be suspended.', EXIT.locked);
  };
  const takeNotes = (lost?: () => void) => take(join(localFolder(workspace, 'run'), 'runner'), lost);
  if (!repository) return takeNotes(onLost);
  const releaseCheckout = await take(
    join(repository.gitDir, `intent-run-${digest(repository.prefix)}`),
    onLost,
  );
  try {
    const releaseNotes = await takeNotes();
    return () => releaseNotes().then(releaseCheckout);
  } catch (error) {
    await releaseCheckout();
    throw error;
  }
}
