import { existsSync, lstatSync, mkdirSync } from 'node:fs';
import { delimiter, join, posix, resolve } from 'node:path';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { MB } from '../files.js';
import { findRepository, type Git, type Repository } from '../git/git.js';
import { type FileChange, Tree, UNTRACKED_BY_HABIT } from '../git/tree.js';

const LARGEST_UNTRACKED = 5 * MB;
const MOST_UNTRACKED = 50_000;
const INTENT_FILES = '**/.intent/**';
const EXCLUDES = [
  '--exclude-standard',
  ...[...UNTRACKED_BY_HABIT, '.intent'].map((name) => `--exclude=${name}`),
];

export interface Snapshot {
  /** The hash of the tree. The same files give the same hash in every checkout. */
  tree: string;
  /** Large untracked files and nested repositories, from the top of the repository. */
  leftOut: string[];
}

/**
 * Snapshots of a project's tracked and untracked files, less `.intent/`. They use an index and an object
 * folder of their own, so nothing is written to the user's `.git`.
 */
export class Snapshots {
  /** Runs at the top of the repository, with the private index and objects. */
  readonly git: Git;

  private constructor(
    private readonly tree: Tree,
    /** The user's own objects. A project outside git has none. */
    readonly objects: string | undefined,
    readonly index: string,
  ) {
    this.git = tree.repository.git.with({ GIT_INDEX_FILE: index });
  }

  static async open(root: string, env: Context['env'], folders: { proof: string; scratch: string }) {
    const own = await findRepository(root, env);
    const found = own ?? (await Tree.standIn(root, join(folders.scratch, 'repository'), env));
    const objects = own && resolve(own.git.cwd, await own.git.text(['rev-parse', '--git-path', 'objects']));
    const privateObjects = join(folders.proof, 'objects');
    mkdirSync(privateObjects, { recursive: true });
    const git = found.git.with({
      GIT_OBJECT_DIRECTORY: privateObjects,
      GIT_ALTERNATE_OBJECT_DIRECTORIES: objects?.includes(delimiter) ? JSON.stringify(objects) : objects,
    });
    const index = join(folders.scratch, 'index');
    const snapshots = new Snapshots(await Tree.open({ ...found, git }, index), objects, index);
    if (own) await dropIntentFiles(snapshots.git);
    return snapshots;
  }

  get repository(): Repository {
    return this.tree.repository;
  }

  get inGit(): boolean {
    return this.objects !== undefined;
  }

  /** A path from the top of the repository, as seen from the project's root. */
  fromRoot = (fullPath: string) => posix.relative(`/${this.repository.prefix}`, `/${fullPath}`);

  async take(): Promise<Snapshot> {
    const [edited, untracked] = await Promise.all([
      this.list('--modified'),
      this.list('--others', ...EXCLUDES),
    ]);
    if (untracked.length > MOST_UNTRACKED) {
      const message = `The project has more than ${MOST_UNTRACKED} untracked files.`;
      throw new IntentError('too_large', message, 'Ignore or commit them.');
    }
    const leftOut = new Set(untracked.filter((path) => !this.fitsSnapshot(path)));
    const paths = [...edited, ...untracked.filter((path) => !leftOut.has(path))];
    if (paths.length > 0) {
      const update = ['update-index', '-z', '--add', '--remove', '--replace', '--stdin'];
      await this.git.text(update, paths.map((path) => `${path}\0`).join(''));
    }
    return { tree: await this.git.text(['write-tree']), leftOut: [...leftOut] };
  }

  /** The files of the latest snapshot, from the top of the repository. A submodule is one entry. */
  files = () => this.list('--cached');

  /** The files of the latest snapshot that hold one of these as a whole word. */
  async filesHolding(words: readonly string[]): Promise<string[]> {
    if (words.length === 0) return [];
    const patterns = words.flatMap((word) => ['-e', word]);
    const { stdout } = await this.git.attempt([
      'grep',
      '--no-color',
      '-l',
      '-z',
      '-I',
      '-F',
      '-w',
      ...patterns,
    ]);
    return stdout.toString().split('\0').filter(Boolean);
  }

  /** What git ignores, from the top of the repository. A folder that is ignored whole is one entry. */
  async ignored(): Promise<string[]> {
    const paths = await this.list('--others', '--ignored', '--directory', ...EXCLUDES);
    const folders = new Set(paths.filter((path) => path.endsWith('/')));
    return paths
      .filter((path) => !folders.has(`${posix.dirname(path)}/`))
      .map((path) => path.replace(/\/$/, ''));
  }

  /** The submodules that hold uncommitted edits, which no snapshot sees. */
  async editedSubmodules(): Promise<string[]> {
    if (!this.inGit || !existsSync(join(this.git.cwd, '.gitmodules'))) return [];
    const status = await this.git.text(['--no-optional-locks', 'status', '--porcelain=v2', '-z', '-uno']);
    return [...status.matchAll(/(?:^|\0)1 .. S.M. (?:\S+ ){5}([^\0]+)/g)].map(([, path = '']) => path);
  }

  /** A commit's files as a snapshot. Undefined if the commit is not here. */
  async ofCommit(commit: string): Promise<string | undefined> {
    const git = this.git.with({ GIT_INDEX_FILE: `${this.index}.commit` });
    if (!this.inGit || !(await git.attempt(['read-tree', '--', commit])).ok) return undefined;
    await dropIntentFiles(git);
    return git.text(['write-tree']);
  }

  /** Undefined if the earlier tree has been cleared away. */
  async changes(from: string, to: string): Promise<FileChange[] | undefined> {
    try {
      return await this.tree.changes(from, to);
    } catch (error) {
      if (error instanceof IntentError) return undefined;
      throw error;
    }
  }

  /** The contents of these blobs, read by one process. */
  async read(blobs: readonly string[]): Promise<Map<string, Buffer>> {
    const contents = new Map<string, Buffer>();
    if (blobs.length === 0) return contents;
    const output = await this.git.bytes(['cat-file', '--batch'], blobs.map((blob) => `${blob}\n`).join(''));
    let start = 0;
    for (const blob of blobs) {
      const headerEnd = output.indexOf('\n', start);
      const size = Number(output.toString('latin1', start, headerEnd).split(' ')[2]);
      start = headerEnd + 1;
      if (Number.isNaN(size)) continue;
      contents.set(blob, output.subarray(start, start + size));
      start += size + 1;
    }
    return contents;
  }

  /** The size of each blob that is present. */
  async sizes(blobs: readonly string[]): Promise<Map<string, number>> {
    if (blobs.length === 0) return new Map();
    const output = await this.git.text(
      ['cat-file', '--batch-check'],
      blobs.map((blob) => `${blob}\n`).join(''),
    );
    const entries = [...output.matchAll(/^(\w+) blob (\d+)$/gm)];
    return new Map(entries.map(([, blob = '', size]) => [blob, Number(size)]));
  }

  graft = (base: string, changes: readonly FileChange[]) => this.tree.graft(base, changes);

  private async list(...options: string[]): Promise<string[]> {
    const output = await this.git.bytes(['ls-files', '-z', ...options]);
    return [...new Set(output.toString().split('\0').filter(Boolean))];
  }

  /** Git lists a nested repository with a closing slash. */
  private fitsSnapshot(path: string): boolean {
    const stats = lstatSync(join(this.git.cwd, path), { throwIfNoEntry: false });
    return !path.endsWith('/') && stats !== undefined && stats.size <= LARGEST_UNTRACKED;
  }
}

const dropIntentFiles = (git: Git) =>
  git.text(['rm', '-r', '-q', '-f', '--cached', '--ignore-unmatch', '--', `:(glob)${INTENT_FILES}`]);
