import { appendFileSync, existsSync, mkdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join, posix, relative, resolve } from 'node:path';
import type { Env } from '../../domain/context.js';
import { bytesOf, onDisk } from '../files/names.js';
import { statsOf, WHOLE } from '../files/read.js';
import { findRepository, type Repository } from '../git/git.js';
import { hasCommit } from '../git/packs.js';
import { isCheckedOut, listFiles, specialEntriesIn } from '../git/untracked.js';
import { Copier } from './copier.js';
import { copyEnvironment } from './environment.js';
import { type LocalFiles, type LocalFileSelection, localFilesOf } from './local-files.js';
import { linkOuterPackages } from './node-modules.js';
import { type Python, standInFor } from './outer-python.js';
import { PackageCopier } from './own-packages.js';
import { borrowRepository } from './repository.js';

export interface CopyRequest {
  commit: string;
  wanted: LocalFileSelection;
  /** The Python on the PATH, if the project uses one. */
  python: Python | undefined;
}

/** One commit, checked out in a copy. */
export interface CheckedOutCopy {
  repository: Repository;
  /** The project's root inside the copy. */
  root: string;
  /** The caller's environment, pointed at the copy. */
  env: Env;
  local: LocalFiles;
}

/**
 * A copy of the project at a commit. It shares no file with the user's folder, so an agent may do anything to
 * it. Each checkout starts afresh, except that the copied packages are reused to save time.
 */
export class AgentCopy {
  private readonly copier: Copier;
  /** The `node_modules` folders of the last checkout, from the top. */
  private packages: string[] = [];
  private copiedAt = 0;

  /** `objects` is a further folder of git objects for the copy to read. */
  constructor(
    private readonly source: Repository,
    private readonly folder: string,
    private readonly objects: string,
  ) {
    this.copier = Copier.into(folder, source.git.cwd);
  }

  async checkOut(env: Env, { commit, wanted, python }: CopyRequest): Promise<CheckedOutCopy> {
    const { copier, folder } = this;
    await this.clear();
    const { repository, local } = await this.fill(this.source, commit, wanted);
    await this.copyPackages();
    linkOuterPackages(copier.from, folder);
    const root = resolve(copier.to, repository.prefix);
    mkdirSync(root, { recursive: true });
    const own = copyEnvironment(env, copier, await listFiles(repository.git, '--cached'));
    const isOuter = python && !copier.isUsers(python.prefix);
    const active = isOuter ? standInFor(python, join(folder, 'intent-python'), copier, own) : {};
    return { repository, root, local, env: { ...own, ...active } };
  }

  /** Copies more of the user's files and folders, unless the commit has something of that name. */
  add(paths: readonly string[], below = ''): void {
    const { copier } = this;
    const absent = paths.filter((path) => !statsOf(onDisk(join(copier.to, below, path))));
    for (const path of absent) copier.copyIfSmall(posix.join(below, path));
    // Have git ignore these, whatever the commit's own ignore rules say, so that they never count as work.
    const rules = absent.map((path) => `\n/${path.replace(/[\\*?[ ]/g, '\\$&')}`);
    appendFileSync(join(copier.to, below, '.git', 'info', 'exclude'), bytesOf(rules.join('')));
  }

  private async clear(): Promise<void> {
    const { copier, folder } = this;
    await rm(join(folder, 'intent-packages'), WHOLE);
    mkdirSync(join(folder, 'intent-packages'));
    for (const path of this.packages.filter((each) => statsOf(join(copier.to, each))?.isDirectory()))
      renameSync(join(copier.to, path), this.spare(path));
    this.packages = [];
    for (const path of [copier.to, join(folder, 'intent-python')]) await rm(path, WHOLE);
  }

  /** Checks out one repository, and then its submodules. */
  private async fill(source: Repository, commit: string, wanted: LocalFileSelection) {
    const below = relative(this.copier.from, source.git.cwd);
    const top = join(this.copier.to, below);
    const repository = await borrowRepository(source, top, { commit, objects: this.objects });
    const [local] = await Promise.all([
      localFilesOf(source, wanted),
      repository.git.text(['read-tree', '--reset', '-u', '--no-recurse-submodules', 'HEAD']),
    ]);
    this.add([...local.pythonEnvironments, ...local.taken], below);
    this.packages.push(...local.nodeModules.map((path) => posix.join(below, path)));
    for (const [path, wantedCommit] of (await specialEntriesIn(repository.git)).submodules) {
      const own = join(source.git.cwd, path);
      const inner = isCheckedOut(own) ? await findRepository(own, source.git.env) : undefined;
      if (inner && (await hasCommit(inner.git, wantedCommit)))
        await this.fill(inner, wantedCommit, { ...wanted, patterns: [] });
    }
    return { repository, local };
  }

  /** Brings each `node_modules` of the copy into line with the user's. */
  async copyPackages(): Promise<void> {
    const { copier } = this;
    const packageCopier = new PackageCopier(copier, this.copiedAt);
    this.packages = this.packages.filter((path) => existsSync(dirname(join(copier.to, path))));
    for (const path of this.packages) {
      const target = join(copier.to, path);
      copier.assertInside(dirname(target));
      if (existsSync(this.spare(path)) && !statsOf(target)) renameSync(this.spare(path), target);
      await packageCopier.copy(join(copier.from, path), target);
    }
    const stamp = join(this.folder, 'intent-copied');
    writeFileSync(stamp, '.');
    this.copiedAt = statSync(stamp).ctimeMs;
  }

  /** True when a `node_modules` has been deleted whole, as by `git clean -x`. */
  hasLostPackages = () => this.packages.some((path) => !existsSync(join(this.copier.to, path)));

  private spare = (path: string) => join(this.folder, 'intent-packages', encodeURIComponent(path));
}
