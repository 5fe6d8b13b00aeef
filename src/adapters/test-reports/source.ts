import { resolve } from 'node:path';
import { MB, readIfPresent } from '../files/read.js';

/** The bytes of a file that a test run names, or undefined if it cannot be read. */
export function projectFile(folder: string, file: string): Buffer | undefined {
  try {
    return readIfPresent(resolve(folder, file), 50 * MB);
  } catch {
    return undefined;
  }
}

export const testSource = (folder: string, file: string) => projectFile(folder, file)?.toString();
