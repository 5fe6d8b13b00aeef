import { resolve } from 'node:path';
import { MB, readIfPresent } from '../files.js';

/** A test file's text, or undefined if it cannot be read. */
export function testSource(folder: string, file: string): string | undefined {
  try {
    return readIfPresent(resolve(folder, file), 50 * MB)?.toString();
  } catch {
    return undefined;
  }
}
