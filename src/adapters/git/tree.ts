import { chmodSync, lstatSync, rmdirSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import { foldersOf } from '../../domain/path-set.js';
import { unique } from '../../domain/text.js';
import { errorCode } from '../errors.js';
import { joinFields, onDisk } from '../files/names.js';
import { statsOf } from '../files/read.js';
import { unmergedFiles } from './branch.js';
import type { Git, WorkTree } from './git.js';

export interface Version {
  mode: string;
  blob: string;
}

export interface FileChange {
  /** From the project's root, and fit to be shown and stored. */
  path: string;
  /** From the top of the repository, with every byte of its name. */
  fullPath: string;
  status: 'added' | 'modified' | 'deleted';
  before: Version;
  after: Version;
}

export const SUBMODULE_MODE = '160000';
const STATUS: Record<string, FileChange['status']> = { A: 'added', D: 'deleted' };
const EXECUTABLE = 0o100;

export const isAbsent = ({ mode }: Version) => Number(mode) === 0;
export const isPlainFile = ({ mode }: Version) => mode.startsWith('100');
export const isSameVersion = (a: Version, b: Version) => a.mode === b.mode && a.blob === b.blob;
export const isSubmodule = ({ before, after }: FileChange) =>
  before.mode === SUBMODULE_MODE || after.mode === SUBMODULE_MODE;

/** A change to the same file, between other versions of it. */
export function between({ path, fullPath }: FileChange, before: Version, after: Version): FileChange {
  if (isAbsent(after)) return { path, fullPath, before, after, status: 'deleted' };
  return { path, fullPath, before, after, status: isAbsent(before) ? 'added' : 'modified' };
}

export const reversed = (change: FileChange) => between(change, change.after, change.before);

/** Sets each changed file's entry in the index that `git` uses. */
export async function stage(git: Git, changes: readonly FileChange[]): Promise<void> {
  // Stage deletions first, since a file may take the place of a deleted folder.
  const ordered = changes.toSorted((a, b) => Number(isAbsent(b.after)) - Number(isAbsent(a.after)));
  const entries = ordered.map(({ after, fullPath }) => `${after.mode} ${after.blob}\t${fullPath}`);
  await git.text(['update-index', '-z', '--index-info'], joinFields(entries));
}

/** Compares, combines and checks out git's trees. It uses a private index, so the user's own is never touched. */
export class Trees {
  private readonly git: Git;
  private readonly prefix: string;

  constructor({ git, prefix }: WorkTree, index: string) {
    this.git = git.with({ GIT_INDEX_FILE: index });
    this.prefix = prefix;
  }

  /** A path from the top of the repository, as seen from the project's root. */
  fromRoot = (fullPath: string) => posix.relative(`/${this.prefix}`, `/${fullPath}`).toWellFormed();

  async changes(from: string, to: string): Promise<FileChange[]> {
    if (from === to) return [];
    const options = ['-r', '-z', '--no-renames', '--ignore-submodules=none'];
    const fields = await this.git.fields(['diff-tree', ...options, from, to]);
    const changes: FileChange[] = [];
    for (let at = 0; at < fields.length; at += 2) {
      const [header = '', fullPath = ''] = fields.slice(at, at + 2);
      const [oldMode = '', mode = '', oldBlob = '', blob = '', letter = ''] = header.slice(1).split(' ');
      changes.push({
        path: this.fromRoot(fullPath),
        fullPath,
        status: STATUS[letter] ?? 'modified',
        before: { mode: oldMode, blob: oldBlob },
        after: { mode, blob },
      });
    }
    return changes;
  }

  /** The blob of each of these files that the tree holds, by its path from the top of the repository. */
  async blobsAt(tree: string, fullPaths: readonly string[]): Promise<Map<string, string>> {
    const entries = await this.git.fields(['--literal-pathspecs', 'ls-tree', '-z', tree, '--', ...fullPaths]);
    const found = entries.map((entry) => /^\d+ \w+ (\w+)\t(.*)$/s.exec(entry) ?? []);
    return new Map(found.map(([, blob = '', path = '']) => [path, blob]));
  }

  empty = () => this.git.text(['mktree'], '');

  read = ({ blob }: Version) => this.git.bytes(['cat-file', 'blob', blob]);

  /** Stores a file's content as it is, and gives its blob. */
  store = (content: Buffer) => this.git.text(['hash-object', '-w', '--stdin'], content);

  /** A patch in base64, as the journal and the queue carry it. */
  async patch(from: string, to: string): Promise<string> {
    const options = ['-r', '-p', '--binary', '--full-index', '--ignore-submodules=none'];
    return (await this.git.bytes(['diff-tree', ...options, from, to])).toString('base64');
  }

  /** `base` with these changes made to it. */
  async graft(base: string, changes: readonly FileChange[]): Promise<string> {
    if (changes.length === 0) return base;
    await this.git.text(['read-tree', base]);
    await stage(this.git, changes);
    return this.git.text(['write-tree']);
  }

  /**
   * Merges a patch into `base`. Returns the new tree, or the files that conflict. An invalid patch gives an
   * empty list of conflicts.
   */
  async apply(base: string, patch: string): Promise<{ tree: string } | { conflicts: string[] }> {
    await this.git.text(['read-tree', base]);
    const apply = ['apply', '--cached', '--3way', '--whitespace=nowarn'];
    const run = patch === '' ? undefined : await this.git.attempt(apply, Buffer.from(patch, 'base64'));
    if (!run || run.ok) return { tree: await this.git.text(['write-tree']) };
    const refused = /(?<=^error: ).+(?=: (?:does not exist|already exists|patch does not apply))/gm;
    const paths = [...(await unmergedFiles(this.git)), ...(run.stderr.match(refused) ?? [])];
    return { conflicts: unique(paths.map((path) => path.toWellFormed())) };
  }

  /** Makes these changes to the files on disk. */
  async write(changes: readonly FileChange[]): Promise<void> {
    const files = changes.filter((change) => !isSubmodule(change));
    for (const { fullPath } of files.filter(({ after }) => isAbsent(after))) this.remove(fullPath);
    const written = files.filter(({ after }) => !isAbsent(after));
    if (written.length === 0) return;
    const paths = written.map(({ fullPath }) => onDisk(join(this.git.cwd, fullPath)));
    const oldModes = paths.map(permissionsOf);
    await this.git.text(['read-tree', '--empty']);
    await stage(this.git, written);
    await this.git.text(['checkout-index', '--all', '--force']);
    // Git records only whether a file is executable. The old permissions are kept, or a private file would
    // become readable by everyone.
    paths.forEach((path, at) => restorePermissions(path, oldModes[at]));
  }

  /** Removes a file, and the folders that this leaves empty. */
  private remove(fullPath: string): void {
    const path = onDisk(join(this.git.cwd, fullPath));
    try {
      if (!lstatSync(path).isDirectory()) rmSync(path);
      for (const folder of foldersOf(fullPath).reverse()) rmdirSync(onDisk(join(this.git.cwd, folder)));
    } catch (error) {
      if (!/^(?:ENOENT|ENOTDIR|ENOTEMPTY|EEXIST|EBUSY)$/.test(errorCode(error) ?? '')) throw error;
    }
  }
}

function permissionsOf(path: string | Buffer): number | undefined {
  const stats = statsOf(path);
  return stats?.isFile() ? stats.mode : undefined;
}

function restorePermissions(path: string | Buffer, old: number | undefined): void {
  const now = permissionsOf(path);
  if (old === undefined || now === undefined || old === now) return;
  if ((old & EXECUTABLE) === (now & EXECUTABLE)) chmodSync(path, old);
}
