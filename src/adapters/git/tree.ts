import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import type { Context } from '../../domain/context.js';
import { Git, type Repository } from './git.js';

interface Version {
  mode: string;
  blob: string;
}

export interface FileChange {
  /** From the project's root. */
  path: string;
  /** From the top of the repository. */
  fullPath: string;
  status: 'added' | 'modified' | 'deleted';
  before: Version;
  after: Version;
}

const STATUS: Record<string, FileChange['status']> = { A: 'added', D: 'deleted' };
/** Installed packages and caches, which count as ignored even where no `.gitignore` says so. */
export const UNTRACKED_BY_HABIT = ['node_modules', '.venv', 'venv', '__pycache__', '.pytest_cache', 'target'];

/** Snapshots of a work tree. They go through a private index, so the user's own is never touched. */
export class Tree {
  private readonly git: Git;

  private constructor(
    readonly repository: Repository,
    private readonly index: string,
    private readonly ignoring: string[],
  ) {
    this.git = repository.git.with({ GIT_INDEX_FILE: index });
  }

  /** `ignoring` holds globs to leave out. */
  static async open(repository: Repository, index: string, ignoring: string[] = []): Promise<Tree> {
    const { git } = repository;
    const own = resolve(git.cwd, await git.text(['rev-parse', '--git-path', 'index']));
    for (const leftover of [index, `${index}.lock`, `${index}.graft.lock`]) rmSync(leftover, { force: true });
    // Git trusts an entry only if the index is newer than the file, so the copy keeps the index's time.
    if (existsSync(own)) cpSync(own, index, { preserveTimestamps: true });
    return new Tree(repository, index, ignoring);
  }

  /** A repository in `folder` that only takes snapshots, for a project that has none. */
  static async standIn(root: string, folder: string, env: Context['env']): Promise<Repository> {
    mkdirSync(join(folder, 'info'), { recursive: true });
    const git = new Git(root, { ...env, GIT_DIR: folder, GIT_WORK_TREE: root });
    await git.text(['init', '-q']);
    writeFileSync(join(folder, 'info', 'exclude'), UNTRACKED_BY_HABIT.join('\n'));
    return { git, prefix: '' };
  }

  async snapshot(): Promise<string> {
    await this.git.text(['add', '-A', '--', '.', ...this.ignoring.map((glob) => `:(exclude,glob)${glob}`)]);
    return this.git.text(['write-tree']);
  }

  changes = (from: string, to: string) => changesIn(this.repository, from, to);

  read = async ({ blob }: Version) => (await this.git.bytes(['cat-file', 'blob', blob])).toString();

  patch = (from: string, to: string) =>
    this.git.bytes(['diff-tree', '-r', '-p', '--binary', '--full-index', from, to]);

  /** `base` with only these changes made to it. */
  async graft(base: string, changes: readonly FileChange[]): Promise<string> {
    const git = this.git.with({ GIT_INDEX_FILE: `${this.index}.graft` });
    await git.text(['read-tree', base]);
    await git.text(['update-index', '-z', '--index-info'], entries(changes, 'after'));
    return git.text(['write-tree']);
  }

  /** Puts changed files back as they were `before` or `after`. */
  async put(changes: readonly FileChange[], side: 'before' | 'after'): Promise<void> {
    await this.git.text(['update-index', '-z', '--index-info'], entries(changes, side));
    const gone = (change: FileChange) => change.status === (side === 'before' ? 'added' : 'deleted');
    for (const { fullPath } of changes.filter(gone)) rmSync(join(this.git.cwd, fullPath), { force: true });
    await this.git.text(
      ['checkout-index', '-f', '-z', '--stdin'],
      pathList(changes.filter((one) => !gone(one))),
    );
  }
}

const entries = (changes: readonly FileChange[], side: 'before' | 'after') =>
  changes.map((change) => `${change[side].mode} ${change[side].blob}\t${change.fullPath}\0`).join('');

export const pathList = (changes: readonly FileChange[]) =>
  changes.map(({ fullPath }) => `${fullPath}\0`).join('');

export async function changesIn(
  { git, prefix }: Repository,
  from: string,
  to: string,
): Promise<FileChange[]> {
  const raw = from === to ? '' : await git.bytes(['diff-tree', '-r', '-z', '--no-renames', from, to]);
  return [...raw.toString().matchAll(/:(\d+) (\d+) (\w+) (\w+) (\w)\0([^\0]*)\0/g)].map(
    ([, oldMode = '', mode = '', oldBlob = '', blob = '', letter = '', fullPath = '']) => ({
      path: posix.relative(`/${prefix}`, `/${fullPath}`),
      fullPath,
      status: STATUS[letter] ?? 'modified',
      before: { mode: oldMode, blob: oldBlob },
      after: { mode, blob },
    }),
  );
}
