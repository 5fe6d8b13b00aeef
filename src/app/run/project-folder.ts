import { Scratch } from '../../adapters/copy/scratch.js';
import type { Repository } from '../../adapters/git/git.js';
import { Snapshots } from '../../adapters/snapshot/snapshots.js';
import type { Context } from '../../domain/context.js';
import { type Checkout, openProofFolder } from '../proof/request.js';

/** A folder that agents work in, or that their work lands in: the user's own, or a copy. */
export interface ProjectFolder extends Checkout {
  /**
   * Undefined outside git. A repository with no commit yet is treated as no repository, except that it can
   * hold a backup.
   */
  repository: Repository | undefined;
}

export const topOf = ({ root, repository }: ProjectFolder) =>
  repository?.hasCommit ? repository.git.cwd : root;

/**
 * Runs `work` with the folder's snapshots, and clears up afterwards. `index` is a git index file to use
 * instead of the repository's own.
 */
export async function withSnapshots<T>(
  ctx: Context,
  folder: ProjectFolder,
  work: (snapshots: Snapshots) => Promise<T>,
  index?: string,
): Promise<T> {
  const proof = openProofFolder(folder);
  const scratch = new Scratch(proof);
  try {
    const { root, repository } = folder;
    const places = { proof, scratch: scratch.path, index };
    const opening = repository?.hasCommit
      ? Snapshots.of(repository, places)
      : Snapshots.outsideGit(root, ctx.env, places);
    return await work(await opening);
  } finally {
    scratch.remove();
  }
}
