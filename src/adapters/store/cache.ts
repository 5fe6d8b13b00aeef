import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { crc32 } from 'node:zlib';
import { writeAtomically } from '../files/write.js';
import { createIfMissing, localPath, type Workspace } from './workspace.js';

/** A value worked out from the first `length` bytes of a file, whose checksum is `crc`. */
export interface Checkpoint<T> {
  length: number;
  crc: number;
  value: T;
}

const cachePath = (workspace: Workspace, source: string) =>
  localPath(workspace, 'cache', `${basename(source)}.json`);
/**
 * The cache's layout version. Raise it when a fold starts to keep something that older checkpoints would
 * lack.
 */
const LAYOUT = 3;
const seal = (body: string | Buffer) => `${INTENT_VERSION}/${LAYOUT} ${crc32(body)}\n`;

export const describes = (checkpoint: Checkpoint<unknown>, bytes: Buffer) =>
  checkpoint.length <= bytes.length && crc32(bytes.subarray(0, checkpoint.length)) === checkpoint.crc;

/**
 * The stored checkpoint, if it is undamaged, was written by this version, and matches the start of `bytes`.
 */
export function readCheckpoint<T>(
  workspace: Workspace,
  source: string,
  bytes: Buffer,
): Checkpoint<T> | undefined {
  try {
    const file = readFileSync(cachePath(workspace, source));
    const start = file.indexOf('\n') + 1;
    if (file.toString('utf8', 0, start) !== seal(file.subarray(start))) return undefined;
    const checkpoint = JSON.parse(file.toString('utf8', start)) as Checkpoint<T>;
    return describes(checkpoint, bytes) ? checkpoint : undefined;
  } catch {
    return undefined;
  }
}

export function writeCheckpoint(workspace: Workspace, source: string, checkpoint: Checkpoint<unknown>): void {
  if (workspace.readOnly) return;
  try {
    createIfMissing(localPath(workspace, '.gitignore'), '*\n');
    const body = JSON.stringify(checkpoint);
    writeAtomically(cachePath(workspace, source), seal(body) + body);
  } catch {
    // A cache only saves time, so a read-only or full disk is no error here.
  }
}

/** Works a value out from a file's bytes once, and reuses it until they change. */
export async function cached<T>(
  workspace: Workspace,
  source: string,
  bytes: Buffer,
  compute: () => Promise<T>,
) {
  const checkpoint = readCheckpoint<T>(workspace, source, bytes);
  if (checkpoint?.length === bytes.length) return checkpoint.value;
  const value = await compute();
  writeCheckpoint(workspace, source, { length: bytes.length, crc: crc32(bytes), value });
  return value;
}
