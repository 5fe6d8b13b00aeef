import { chmodSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Context, Env } from '../../domain/context.js';
import type { FileState } from '../../domain/proof/change.js';
import { onDisk } from '../files/names.js';
import { copyIndex } from '../git/index-file.js';
import type { Snapshots } from '../snapshot/snapshots.js';
import { Copier } from './copier.js';
import { copyEnvironment, NO_INSTALLS } from './environment.js';
import { linkOuterPackages } from './node-modules.js';
import { borrowRepository } from './repository.js';

const LINK_MODE = '120000';
const PROGRAM_MODE = '100755';

/** A scratch copy of a project as it stands, in which its checks run as they do in the user's own folder. */
export class Copy {
  private constructor(
    private readonly copier: Copier,
    /** The project's root inside the copy. */
    readonly root: string,
    /** The caller's environment, pointed at the copy. */
    readonly env: Env,
  ) {}

  /** Copies the files of the latest snapshot, and what else the checks may need, into `folder`. */
  static async make(snapshots: Snapshots, folder: string, ctx: Context, leftOut: string[]): Promise<Copy> {
    const { git, prefix, repository } = snapshots;
    const copier = Copier.into(folder, git.cwd);
    const [files, ignored] = await Promise.all([snapshots.files(), snapshots.ignored()]);
    mkdirSync(copier.to, { recursive: true });
    for (const path of files) copier.copy(path);
    for (const path of [...ignored, ...leftOut]) copier.copyIfSmall(path);
    linkOuterPackages(git.cwd, folder);
    if (repository) {
      await borrowRepository(repository, copier.to, {
        commit: 'HEAD',
        objects: git.env.GIT_OBJECT_DIRECTORY,
      });
      copyIndex(snapshots.index, join(copier.to, '.git', 'index'));
    }
    const env = { ...copyEnvironment(ctx.env, copier, files), ...NO_INSTALLS };
    return new Copy(copier, resolve(copier.to, prefix), env);
  }

  /** The ignored files and folders that were too large to copy. */
  get tooLarge(): readonly string[] {
    return this.copier.tooLarge;
  }

  /** A check or a spec, with each mention of the user's folder changed to the copy. */
  repointed<T>(value: T): T {
    const repoint = (_key: string, item: unknown) =>
      typeof item === 'string' ? this.copier.repoint(item) : item;
    return JSON.parse(JSON.stringify(value), repoint) as T;
  }

  set({ fullPath, content, mode }: FileState): void {
    const folder = dirname(join(this.copier.to, fullPath));
    const path = onDisk(join(this.copier.to, fullPath));
    // A write through a link could reach the user's own file.
    this.copier.assertInside(folder);
    rmSync(path, { force: true, recursive: true });
    if (content === undefined) return;
    mkdirSync(onDisk(folder), { recursive: true });
    if (mode === LINK_MODE) return symlinkSync(this.copier.repoint(content.toString()), path);
    writeFileSync(path, content);
    if (mode === PROGRAM_MODE) chmodSync(path, 0o755);
  }

  /** Restores a file or folder of the copy from the user's own tree. */
  reset(fullPath: string): void {
    this.set({ fullPath });
    this.copier.copy(fullPath, { asNew: true });
  }
}
