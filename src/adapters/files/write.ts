import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/**
 * Creates or replaces a file so that it is never seen half written, even after a kill or on a full disk.
 * `fill` writes the temporary file that then takes its place. This neither locks nor syncs: a file that
 * must survive a power cut or a second writer goes through `replaceFile` in the store.
 */
export function fillAtomically(path: string, fill: (temporary: string) => void): void {
  // `.intent/.gitignore` covers this ending, should a kill leave the file behind.
  const temporary = `${path}.${process.pid}.lock`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    fill(temporary);
    renameSync(temporary, path);
  } catch (error) {
    if (existsSync(temporary)) rmSync(temporary, { force: true });
    throw error;
  }
}

/** Writes a file whole or not at all, and makes its folder if that is missing. */
export function writeAtomically(path: string, content: string | Uint8Array, mode?: number): void {
  fillAtomically(path, (temporary) => writeFileSync(temporary, content, { mode }));
}
