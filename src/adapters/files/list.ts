import { type Dirent, existsSync, readdirSync } from 'node:fs';

/** A folder's entries, sorted by name. A folder that is missing or cannot be read has none. */
export function listEntries(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}

export function listNames(folder: string): string[] {
  return listEntries(folder).map(({ name }) => name);
}

/** A folder's names, sorted. A missing folder has none, but one that cannot be read is an error. */
export function listNamesOrThrow(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}
