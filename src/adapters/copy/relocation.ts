import { chmodSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { MB } from '../files/read.js';

/** How paths in the user's tree map to the copy. */
export interface Relocation {
  isUsers(path: string): boolean;
  repoint(text: string): string;
  linkTarget(link: string): string;
}

/**
 * Makes a link. On Windows it is a junction, which needs no special rights. Other systems ignore the type.
 */
export const link = (target: string, path: string) => symlinkSync(target, path, 'junction');

/** Copies a small text file with its paths repointed. Anything else, such as a compiled program, is linked. */
export function copyRepointed(source: string, target: string, relocation: Relocation): void {
  const stats = statSync(source);
  const bytes = stats.isFile() && stats.size <= MB ? readFileSync(source) : undefined;
  if (!bytes || bytes.includes(0)) return link(source, target);
  writeFileSync(target, relocation.repoint(bytes.toString()));
  chmodSync(target, stats.mode);
}
