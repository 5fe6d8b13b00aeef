// The temporary folders that test runners report to. Each is named after the process that made it.
import { mkdtempSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';

const PREFIX = 'intent-tests-';
const DAY_MS = 24 * 60 * 60 * 1000;

const prefixOf = (pid: number) => `${PREFIX}${pid}-`;

export function makeReportFolder(): string {
  const path = mkdtempSync(join(tmpdir(), prefixOf(process.pid)));
  return realpathSync(path);
}

export function removeReportFolder(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}

/**
 * True for a folder of `killedPid`, or one of this user's that is a day old. Whether its pid exists is not
 * checked, since the process may be running where this one cannot see it, as in a sandbox.
 */
function isAbandoned(path: string, killedPid: number | undefined): boolean {
  if (killedPid !== undefined && basename(path).startsWith(prefixOf(killedPid))) return true;
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return false;
  const isOurs = stats.uid === (process.getuid?.() ?? stats.uid);
  return isOurs && Date.now() - stats.mtimeMs > DAY_MS;
}

/** Removes the folders that are a day old, and those of a process that is known to have been killed. */
export function removeAbandonedFolders(parent = tmpdir(), killedPid?: number): void {
  try {
    const names = readdirSync(parent).filter((name) => name.startsWith(PREFIX));
    const paths = names.map((name) => join(parent, name));
    for (const path of paths) if (isAbandoned(path, killedPid)) removeReportFolder(path);
  } catch {
    // Another process is removing the same folders.
  }
}
