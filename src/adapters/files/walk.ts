import { type Dirent, readdirSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { nameFrom, onDisk } from './names.js';

/**
 * How long a walk may block the event loop. It uses synchronous calls, which are several times as fast, but
 * must yield regularly so that the timers of locks and heartbeats can run.
 */
const LONGEST_STRETCH_MS = 10;

let lastTurn = 0;

export interface FolderEntry {
  name: string;
  type: Pick<Dirent, 'isFile' | 'isDirectory' | 'isSymbolicLink'>;
}

/** A folder's entries, for a walk that may be long. */
export async function entriesOf(folder: string): Promise<FolderEntry[]> {
  if (performance.now() - lastTurn > LONGEST_STRETCH_MS) {
    await nextTurn();
    lastTurn = performance.now();
  }
  const entries = readdirSync(onDisk(folder), { withFileTypes: true, encoding: 'buffer' as BufferEncoding });
  return entries.map((type) => ({ name: nameFrom(Buffer.from(type.name)), type }));
}

/** The files and links below a folder, from that folder. Undefined as soon as there are more than `most`. */
export async function filesBelow(
  folder: string,
  most: number,
  skips: (path: string) => boolean = () => false,
): Promise<string[] | undefined> {
  const files: string[] = [];
  const folders = [''];
  for (const below of folders) {
    for (const { name, type } of await entriesOf(`${folder}/${below}`)) {
      if (skips(below + name)) continue;
      if (type.isDirectory()) folders.push(`${below}${name}/`);
      else if (type.isFile() || type.isSymbolicLink()) files.push(below + name);
    }
    if (files.length > most) return undefined;
  }
  return files;
}
