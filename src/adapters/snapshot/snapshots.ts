import { existsSync, mkdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Env } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import type { PathSet } from '../../domain/path-set.js';
import { unique } from '../../domain/text.js';
import { joinFields, onDisk } from '../files/names.js';
import { MB, statsOf } from '../files/read.js';
import { findRepository, Git, type Repository, type WorkTree } from '../git/git.js';
import { copyIndex, indexOf } from '../git/index-file.js';
import { type FileChange, Trees } from '../git/tree.js';
import { ignoredIn, listFiles, untrackedIn } from '../git/untracked.js';

const LARGEST_UNTRACKED = 5 * MB;
const MOST_UNTRACKED = 50_000;
const INTENT_FILES = '**/.intent/**';

export interface Snapshot {
  /** The hash of the tree. The same files give the same hash in every checkout. */
  tree: string;
  /** Large untracked files and nested repositories, from the top of the repository. */
  leftOut: string[];
}

/** Changes which untracked files a snapshot takes. Paths are from the top of the repository. */
export interface Selection {
  /** Files and folders to leave out, though git may no longer ignore them. */
  without?: PathSet;
  /** Files to take, though they are large or git ignores them. */
  also?: readonly string[];
  largest?: number;
}

export interface SnapshotPlaces {
  /** The folder that keeps the snapshots' objects. */
  proof: string;
  scratch: string;
  /** The index to start from, in place of the repository's own. */
  index?: string;
}

/** Makes a private repository to take snapshots with, for a project that has none. */
async function standIn(root: string, folder: string, env: Env): Promise<WorkTree> {
  const git = new Git(root, { ...env, GIT_DIR: folder, GIT_WORK_TREE: root });
  await git.text(['init', '-q']);
  return { git, prefix: '' };
}

/**
 * Snapshots of a project's tracked and untracked files, less `.intent/`. They use an index and an object
 * folder of their own, so nothing is written to the user's `.git`.
 */
export class Snapshots {
  /** Runs at the top of the repository, with the private index and objects. */
  readonly git: Git;
  /** Works on snapshots and commits alike. */
  readonly trees: Trees;
  readonly prefix: string;

  private constructor(
    workTree: WorkTree,
    /** The user's own repository. Undefined for a project that is outside git or has no commit. */
    readonly repository: Repository | undefined,
    readonly index: string,
  ) {
    this.git = workTree.git.with({ GIT_INDEX_FILE: index });
    this.trees = new Trees(workTree, `${index}.trees`);
    this.prefix = workTree.prefix;
  }

  static async open(root: string, env: Env, places: SnapshotPlaces): Promise<Snapshots> {
    // Work can still be judged in a checkout that git refuses to read, as when another user owns it.
    const repository = await findRepository(root, env).catch(() => undefined);
    if (repository?.hasCommit) return Snapshots.of(repository, places);
    return Snapshots.outsideGit(root, env, places);
  }

  static async of(repository: Repository, places: SnapshotPlaces): Promise<Snapshots> {
    const own = join(repository.commonDir, 'objects');
    const git = withPrivateObjects(repository.git, places).with({
      GIT_ALTERNATE_OBJECT_DIRECTORIES: own.includes(delimiter) ? JSON.stringify(own) : own,
    });
    const snapshots = new Snapshots(
      { git, prefix: repository.prefix },
      repository,
      join(places.scratch, 'index'),
    );
    copyIndex(places.index ?? indexOf(repository), snapshots.index);
    await dropIntentFiles(snapshots.git);
    return snapshots;
  }

  static async outsideGit(root: string, env: Env, places: SnapshotPlaces): Promise<Snapshots> {
    const { git, prefix } = await standIn(root, join(places.scratch, 'repository'), env);
    return new Snapshots(
      { git: withPrivateObjects(git, places), prefix },
      undefined,
      join(places.scratch, 'index'),
    );
  }

  get inGit(): boolean {
    return this.repository !== undefined;
  }

  /** A path from the top of the repository, as seen from the project's root. */
  fromRoot = (fullPath: string) => this.trees.fromRoot(fullPath);

  async take({ without, also = [], largest = LARGEST_UNTRACKED }: Selection = {}): Promise<Snapshot> {
    const [edited, { files }] = await Promise.all([listFiles(this.git, '--modified'), untrackedIn(this.git)]);
    const untracked = files.filter((path) => !without?.covers(path));
    if (untracked.length > MOST_UNTRACKED) {
      const message = `The project has more than ${MOST_UNTRACKED} untracked files.`;
      throw new IntentError('too_large', message, 'Ignore or commit them.');
    }
    const leftOut = new Set(untracked.filter((path) => !this.fitsSnapshot(path, largest)));
    const added = untracked.filter((path) => !leftOut.has(path));
    const forced = also.filter((path) => this.fitsSnapshot(path, Infinity));
    const paths = unique([...edited, ...added, ...forced]);
    if (paths.length > 0) {
      const update = ['update-index', '-z', '--add', '--remove', '--replace', '--stdin'];
      await this.git.text(update, joinFields(paths));
    }
    return { tree: await this.git.text(['write-tree']), leftOut: [...leftOut] };
  }

  /** What the user has staged, as a tree. Outside git it is empty. */
  async staged(): Promise<string> {
    const index = `${this.index}.staged`;
    if (this.repository) copyIndex(indexOf(this.repository), index);
    return this.git.with({ GIT_INDEX_FILE: index }).text(['write-tree']);
  }

  /** The files of the latest snapshot, from the top of the repository. A submodule is one entry. */
  files = () => listFiles(this.git, '--cached');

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
  ignored = () => ignoredIn(this.git);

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

  /** The changes between two trees. Undefined if the earlier tree has been pruned. */
  async changes(from: string, to: string): Promise<FileChange[] | undefined> {
    try {
      return await this.trees.changes(from, to);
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

  /**
   * True for a file no larger than `largest`. A folder here is a nested repository, as git lists no other
   * kind.
   */
  private fitsSnapshot(path: string, largest: number): boolean {
    const stats = statsOf(onDisk(join(this.git.cwd, path)));
    return stats !== undefined && !stats.isDirectory() && stats.size <= largest;
  }
}

/** The folder that keeps the snapshots' objects, made if it is missing. */
export function objectsIn(proof: string): string {
  const objects = join(proof, 'objects');
  mkdirSync(objects, { recursive: true });
  return objects;
}

const withPrivateObjects = (git: Git, { proof }: SnapshotPlaces) =>
  git.with({ GIT_OBJECT_DIRECTORY: objectsIn(proof) });

const dropIntentFiles = (git: Git) =>
  git.text(['rm', '-r', '-q', '-f', '--cached', '--ignore-unmatch', '--', `:(glob)${INTENT_FILES}`]);
