// Git LFS keeps a file's content outside git, which holds only a pointer to it. A patch or a pack therefore
// carries only the pointer, and the content has to be sent separately.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { unique } from '../../domain/text.js';
import { writeAtomically } from '../files/write.js';
import type { Repository } from './git.js';

/** Contents in base64, by their SHA-256. */
export type LargeFiles = Record<string, string>;

const hashesIn = (patch: Buffer) =>
  unique(patch.toString('latin1').match(/(?<=^\+oid sha256:)[\da-f]{64}$/gm) ?? []);

/** The hashes of the LFS contents that a base64 patch points to. */
export const pointedToBy = (patch = '') => hashesIn(Buffer.from(patch, 'base64'));

/** The hashes of the LFS contents that `commit` points to and HEAD does not. */
export async function pointedToSince({ git }: Repository, commit: string): Promise<string[]> {
  if (!(await git.attempt(['config', 'filter.lfs.clean'])).ok) return [];
  return hashesIn(await git.bytes(['diff-tree', '-r', '-p', '-G^oid sha256:', 'HEAD', commit]));
}

/** A repository's store of LFS contents. */
export class LargeFileStore {
  private constructor(private readonly folder: string) {}

  static async of({ git, commonDir }: Repository): Promise<LargeFileStore> {
    const { stdout } = await git.attempt(['config', 'lfs.storage']);
    return new LargeFileStore(resolve(commonDir, stdout.toString().trim() || 'lfs', 'objects'));
  }

  has = (hash: string) => existsSync(this.pathOf(hash));

  sizeOf = (hashes: readonly string[]) =>
    hashes.filter(this.has).reduce((sum, hash) => sum + statSync(this.pathOf(hash)).size, 0);

  read(hashes: readonly string[]): LargeFiles {
    return Object.fromEntries(
      hashes.filter(this.has).map((hash) => [hash, readFileSync(this.pathOf(hash), 'base64')]),
    );
  }

  /** Stores each content under a hash computed here, rather than trusting the key that it came with. */
  add(files: LargeFiles): void {
    for (const text of Object.values(files)) {
      const content = Buffer.from(text, 'base64');
      const path = this.pathOf(createHash('sha256').update(content).digest('hex'));
      writeAtomically(path, content);
    }
  }

  private pathOf = (hash: string) => join(this.folder, hash.slice(0, 2), hash.slice(2, 4), hash);
}
