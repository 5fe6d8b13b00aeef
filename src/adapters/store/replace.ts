import fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { EXIT, IntentError } from '../../domain/errors.js';
import { asDiskError, errorCode } from '../errors.js';
import { holdingOf, type LockRules, type Release, tryLock } from './lock.js';

const STALE_MS = 2000;
/**
 * After this long, a lock is taken over even from a running holder. In a paused container or on a hung disk,
 * a process seems to be running but never releases its lock.
 */
const LONGEST_HOLD_MS = 60_000;
const PATIENCE_MS = 10_000;
const RETRY_MS = 50;
const RESTARTS = 50;

/** The file behind any links, so that every name for it shares one lock. It need not exist yet. */
function realTarget(path: string): string {
  if (fs.existsSync(path)) return fs.realpathSync(path);
  const folder = fs.realpathSync(dirname(path));
  const dangling = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return resolve(folder, dangling ? fs.readlinkSync(path) : basename(path));
}

function locked(path: string): IntentError {
  return new IntentError(
    'locked',
    `Another writer holds ${path}.lock. Nothing changed.`,
    'Run the command again. If no other intent is running, delete that folder.',
    EXIT.locked,
  );
}

/**
 * Takes the lock. It keeps waiting as long as the file or the holder keeps changing, and allows any one
 * holder `LONGEST_HOLD_MS`. Taking the lock from a live holder is safe, since `writeThroughTemp` decides who
 * may write.
 */
async function acquire(path: string): Promise<Release> {
  let lastSeen = '';
  let since = 0;
  let keptWhile: LockRules['keptWhile'] = ['running'];
  for (;;) {
    const release = tryLock(path, { staleMs: STALE_MS, keptWhile });
    if (release) return release;
    const holding = holdingOf(path);
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    const seen = `${holding} ${stats?.size} ${stats?.mtimeMs}`;
    if (seen !== lastSeen) since = performance.now();
    lastSeen = seen;
    const overdueMs = performance.now() - since - (holding ? LONGEST_HOLD_MS : 0);
    if (overdueMs > PATIENCE_MS) throw locked(path);
    keptWhile = overdueMs > 0 && holding ? [] : ['running'];
    await sleep(RETRY_MS);
  }
}

export function tempFilesOf(path: string): string[] {
  const prefix = `${basename(path)}.`;
  return fs
    .readdirSync(dirname(path))
    .filter((name) => name.startsWith(prefix) && /^\d+$/.test(name.slice(prefix.length)))
    .map((name) => join(dirname(path), name));
}

/** Gives the file's new content in parts, or undefined to leave the file alone. */
export type Compose = () => readonly Uint8Array[] | undefined;

/**
 * Makes a change of owner or mode, if that is allowed. Only root may change a file's owner, and some file
 * systems have no owners or modes.
 */
function ifAllowed(change: () => void): void {
  try {
    change();
  } catch (error) {
    if (!['EPERM', 'EINVAL', 'ENOSYS', 'ENOTSUP'].includes(errorCode(error) ?? '')) throw error;
  }
}

function copyOwnerAndMode(path: string, file: number): void {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (!stats) return;
  ifAllowed(() => fs.fchownSync(file, stats.uid, stats.gid));
  ifAllowed(() => fs.fchmodSync(file, stats.mode));
}

/**
 * Writes through a temp file, and returns whether it wrote. Each writer creates its own temp file and deletes
 * all the others before it reads. So if two writers read the same content, at most one still has a file to
 * rename, even if the lock has failed.
 */
async function writeThroughTemp(path: string, compose: Compose): Promise<boolean> {
  // The name must be unique, so it is random. Writers in separate sandboxes often share a pid.
  const temp = `${path}.${Math.floor(Math.random() * Number.MAX_SAFE_INTEGER)}`;
  const file = fs.openSync(temp, 'wx');
  try {
    try {
      for (const other of tempFilesOf(path)) if (other !== temp) fs.rmSync(other, { force: true });
      const parts = compose();
      if (!parts) return false;
      copyOwnerAndMode(path, file);
      for (const part of parts) fs.writeFileSync(file, part);
      await promisify(fs.fsync)(file);
    } finally {
      fs.closeSync(file);
    }
    fs.renameSync(temp, path);
    return true;
  } finally {
    // The file is usually gone by now, and checking first avoids loading the code behind rmSync.
    if (fs.existsSync(temp)) fs.rmSync(temp, { force: true });
  }
}

function syncFolder(folder: string): void {
  let handle: number | undefined;
  try {
    handle = fs.openSync(folder, 'r');
    fs.fsyncSync(handle);
  } catch {
    // Windows cannot open a folder, and some network file systems cannot sync one. The rename stands either way.
  }
  if (handle !== undefined) fs.closeSync(handle);
}

/**
 * Replaces a file whole or not at all. `compose` reads the file and decides under the lock;
 * it runs again if another writer overtakes this one.
 */
export async function replaceFile(name: string, compose: Compose): Promise<void> {
  try {
    const path = realTarget(name);
    for (let restart = 0; restart < RESTARTS; restart += 1) {
      const release = await acquire(path);
      try {
        if (await writeThroughTemp(path, compose)) syncFolder(dirname(path));
        return;
      } catch (error) {
        // Windows refuses a rename for as long as a reader has the file open.
        const busy = process.platform === 'win32' && ['EPERM', 'EBUSY'].includes(errorCode(error) ?? '');
        if (errorCode(error) !== 'ENOENT' && !busy) throw error;
      } finally {
        await release();
      }
      await sleep(Math.random() * RETRY_MS);
    }
    throw locked(path);
  } catch (error) {
    throw asDiskError(error, name);
  }
}
