import { baseName } from '../../domain/proof/file-roles.js';
import { isCache, isInstalled } from '../../domain/run/local-files.js';
import { errorCode } from '../errors.js';
import { onDisk } from '../files/names.js';
import { statsOf } from '../files/read.js';
import { filesBelow } from '../files/walk.js';

const MOST_FILES = 100_000;

/** True for paths that the stamp ignores. Tests write to them all the time, and no other check reads that. */
const isLeftOut = (path: string) =>
  ['.git', '.intent'].includes(baseName(path)) || isCache(path) || isInstalled(path);

/**
 * A value that changes when a file of the project is written, added or removed, whether or not git ignores it.
 * Undefined if there are too many files, or some cannot be read.
 */
export async function writeStamp(root: string): Promise<string | undefined> {
  try {
    const files = await filesBelow(root, MOST_FILES, isLeftOut);
    if (!files) return undefined;
    const times = files.map((path) => statsOf(onDisk(`${root}/${path}`))?.ctimeMs ?? 0);
    return `${files.length} ${times.reduce((latest, time) => Math.max(latest, time), 0)}`;
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return undefined;
  }
}
