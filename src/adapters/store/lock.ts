import {
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  unlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode } from '../errors.js';
import { hasEnded, type Holder, type HolderState, stateOf, thisProcess } from './holder.js';

// The lock on PATH is the folder PATH.lock, whose modification time its holder keeps refreshing. A "note"
// file names the holder. It lies beside the folder rather than in it, because earlier versions of intent know
// only the folder, and can remove it only if it is empty.

const REFRESH_MS = 500;
const NOTE_ENDING = /^\.(\w+)-(\d+)-(\d+)-\w+\.lock$/;

export interface LockRules {
  /** A lock that is not refreshed for this long can be taken over. */
  staleMs: number;
  /** The states in which a holder keeps even a stale lock. */
  keptWhile: readonly HolderState[];
  onLost?: () => void;
}

export type Release = () => Promise<void>;

interface LockNote {
  path: string;
  holder: Holder;
}

const folderOf = (path: string) => `${path}.lock`;
const timeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

/** One process may want the same lock twice, so each note has a random part. */
function newNotePath(path: string): string {
  const { place, pid, started } = thisProcess();
  const random = Math.floor(Math.random() * 36 ** 4).toString(36);
  return `${path}.${place.toString(36)}-${pid}-${started}-${random}.lock`;
}

function notesOn(path: string): LockNote[] {
  const prefix = basename(path);
  return readdirSync(dirname(path)).flatMap((name) => {
    const match = name.startsWith(prefix) && NOTE_ENDING.exec(name.slice(prefix.length));
    if (!match) return [];
    const [, place = '', pid, started] = match;
    const holder = { place: parseInt(place, 36), pid: Number(pid), started: Number(started) };
    return { path: join(dirname(path), name), holder };
  });
}

/**
 * An id that differs each time the lock is taken. Undefined if an earlier version of intent holds the lock.
 */
export const holdingOf = (path: string): string | undefined => notesOn(path)[0]?.path;

function isAbandoned(path: string, note: LockNote | undefined, rules: LockRules): boolean {
  const refreshed = timeOf(folderOf(path));
  if (refreshed === undefined) return false;
  // A time far in the future also counts as stale. It comes from a wrong clock, and would otherwise stay
  // fresh.
  const stale = Math.abs(Date.now() - refreshed) > rules.staleMs;
  if (!note) return stale;
  if (stale) return !rules.keptWhile.includes(stateOf(note.holder));
  // Check the times too. A folder that is newer than the note belongs to a later holder than the note names.
  return hasEnded(note.holder) && refreshed <= (timeOf(note.path) ?? 0);
}

/** Removes a lock that its holder has abandoned, and says whether it did. */
function removeAbandoned(path: string, rules: LockRules): boolean {
  const [note] = notesOn(path);
  if (!isAbandoned(path, note, rules)) return false;
  const claimed = newNotePath(path);
  try {
    // Rename the note first. Only one waiter can succeed, so a second cannot remove the next holder's lock.
    if (note) renameSync(note.path, claimed);
    rmdirSync(folderOf(path));
    return true;
  } catch (error) {
    if (['ENOENT', 'ENOTEMPTY', 'ENOTDIR'].includes(errorCode(error) ?? '')) return false;
    throw error;
  } finally {
    rmSync(claimed, { force: true });
  }
}

function makeFolder(path: string): boolean {
  try {
    mkdirSync(folderOf(path));
    return true;
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    throw error;
  }
}

/** Names this process as the holder of the folder that it has just made, and keeps the lock fresh. */
function hold(path: string, { onLost }: LockRules): Release {
  const folder = folderOf(path);
  const note = newNotePath(path);
  let refreshed = timeOf(folder);
  try {
    for (const leftover of notesOn(path)) rmSync(leftover.path, { force: true });
    writeFileSync(note, '');
  } catch (error) {
    rmdirSync(folder);
    throw error;
  }
  const isOurs = () => timeOf(note) !== undefined && timeOf(folder) === refreshed;

  function refresh(): void {
    if (!isOurs()) {
      clearInterval(timer);
      rmSync(note, { force: true });
      onLost?.();
      return;
    }
    const now = new Date();
    utimesSync(folder, now, now);
    refreshed = timeOf(folder);
    utimesSync(note, now, now);
  }

  const timer = setInterval(() => {
    try {
      refresh();
    } catch {
      // If the lock has gone meanwhile, the next refresh finds that out.
    }
  }, REFRESH_MS).unref();

  return async () => {
    clearInterval(timer);
    try {
      const ours = isOurs();
      unlinkSync(note);
      if (ours) rmdirSync(folder);
    } catch {
      // The lock was taken over, or it will be once it is stale.
    }
  };
}

/** Takes the lock on `path` if it is free or abandoned. */
export function tryLock(path: string, rules: LockRules): Release | undefined {
  const taken = makeFolder(path) || (removeAbandoned(path, rules) && makeFolder(path));
  return taken ? hold(path, rules) : undefined;
}
