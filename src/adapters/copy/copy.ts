import { chmodSync, copyFileSync, existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Context } from '../../domain/context.js';
import type { FileState } from '../../domain/proof/change.js';
import type { Snapshots } from '../snapshot/snapshots.js';
import { Copier } from './copier.js';
import { copyEnvironment } from './environment.js';

const LINK_MODE = '120000';
const PROGRAM_MODE = '100755';

/** A scratch copy of a project, in which its checks run as they do in the user's own folder. */
export class Copy {
  private constructor(
    private readonly copier: Copier,
    /** The project's root inside the copy. */
    readonly root: string,
    /** The caller's environment, pointed at the copy. */
    readonly env: Context['env'],
  ) {}

  /** Copies the files of the latest snapshot, and what else the checks may need, into `folder`. */
  static async make(snapshots: Snapshots, folder: string, ctx: Context, leftOut: string[]): Promise<Copy> {
    const { git, prefix } = snapshots.repository;
    const copier = new Copier(git.cwd, join(folder, basename(git.cwd).replace(/^\.+/, '') || 'project'));
    const [files, ignored] = await Promise.all([snapshots.files(), snapshots.ignored()]);
    mkdirSync(copier.to, { recursive: true });
    for (const path of files) copier.copy(path);
    for (const path of [...ignored, ...leftOut]) copier.copyIfSmall(path);
    linkOuterPackages(git.cwd, folder);
    if (snapshots.objects) makeRepository(copier.to, snapshots, await git.text(['rev-parse', 'HEAD']));
    return new Copy(copier, resolve(copier.to, prefix), copyEnvironment(ctx.env, copier, files));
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
    const path = join(this.copier.to, fullPath);
    // A write through a link could reach the user's own file.
    this.copier.assertInside(dirname(path));
    rmSync(path, { force: true, recursive: true });
    if (content === undefined) return;
    mkdirSync(dirname(path), { recursive: true });
    if (mode === LINK_MODE) return symlinkSync(this.copier.repoint(content.toString()), path);
    writeFileSync(path, content);
    if (mode === PROGRAM_MODE) chmodSync(path, 0o755);
  }

  /** Makes a file or folder as it is in the user's own tree again. */
  reset(fullPath: string): void {
    this.set({ fullPath });
    this.copier.copy(fullPath, { asNew: true });
  }
}

/** Node also looks for packages in the folders above a project. */
function linkOuterPackages(top: string, folder: string): void {
  for (let outer = dirname(top); outer !== dirname(outer); outer = dirname(outer)) {
    const packages = join(outer, 'node_modules');
    if (existsSync(packages)) return symlinkSync(packages, join(folder, 'node_modules'), 'junction');
  }
}

/** A repository that borrows the user's objects, for the tests and tools that ask git about the project. */
function makeRepository(top: string, snapshots: Snapshots, head: string): void {
  const folder = join(top, '.git');
  mkdirSync(join(folder, 'objects', 'info'), { recursive: true });
  mkdirSync(join(folder, 'refs'));
  writeFileSync(join(folder, 'HEAD'), `${head}\n`);
  const borrowed = [snapshots.objects, snapshots.git.env.GIT_OBJECT_DIRECTORY];
  writeFileSync(join(folder, 'objects', 'info', 'alternates'), `${borrowed.join('\n')}\n`);
  if (existsSync(snapshots.index)) copyFileSync(snapshots.index, join(folder, 'index'));
}
