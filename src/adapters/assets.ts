import { existsSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Finds a folder that ships with the program, given the folder of the module that asks. It is beside that module
 * in the sources and in the CLI's bundle, and one folder above it in the library's chunks.
 */
export function assetFolder(moduleFolder: string, name: string): string {
  const beside = join(moduleFolder, name);
  return existsSync(beside) ? beside : join(moduleFolder, '..', name);
}
