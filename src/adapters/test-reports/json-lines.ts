// Hooks and collectors each write a file of JSON lines for every process of a check.
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { listNamesOrThrow } from '../files/list.js';

/** The paths of a folder's files of records, in the order of their names. */
export function recordFiles(folder: string): string[] {
  // The command itself may have emptied the temporary folder.
  return listNamesOrThrow(folder)
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => join(folder, name));
}

/** Parses a line, or returns undefined if it is not JSON. A process that was killed may leave half a line. */
function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

export async function* recordsIn(path: string): AsyncGenerator<unknown> {
  for await (const line of createInterface({ input: createReadStream(path) })) yield parsed(line);
}
