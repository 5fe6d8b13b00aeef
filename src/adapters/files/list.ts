import { type Dirent, readdirSync } from 'node:fs';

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
