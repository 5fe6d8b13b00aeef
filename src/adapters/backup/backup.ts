import { readdirSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import * as v from 'valibot';
import { Name, Text, Texts } from '../../domain/shapes/common.js';
import { listNamesOrThrow } from '../files/list.js';
import { statsOf, WHOLE } from '../files/read.js';
import type { Repository } from '../git/git.js';
import { Refs } from '../git/refs.js';
import { readLocal, writeLocal } from '../store/local-files.js';
import { localPath, type Workspace } from '../store/workspace.js';
import { Heartbeat } from './heartbeat.js';
import { SavedFile, SavedFiles } from './saved-files.js';
import { SavedFolders } from './saved-folders.js';

const MANIFEST = 'manifest.json';
const LONGEST_MAKING_MS = 600_000;

/** The attempt that a backup was made for. */
export const Occasion = v.object({
  token: Name,
  session: Name,
  bead_id: Name,
  /** The bead's `files`. */
  files: Texts,
  /** The text of its checks, which may name more files. */
  checks: Text,
  in_copy: v.boolean(),
  /** What ran in the folder after this backup was made: an agent, or checks. */
  by: v.picklist(['agent', 'checks']),
  /** The files that differ from the last commit through no change of the user's, such as a check's output. */
  written: Texts,
});

/** Paths are from the top of the repository. */
export const BackupManifest = v.object({
  occasion: Occasion,
  /** The project's path in the repository. */
  prefix: Text,
  /** The snapshot of the files. */
  tree: Name,
  /** Missing outside git. */
  git: v.optional(v.object({ refs: Refs, staged: Name })),
  /** The files of the snapshot that differ from the last commit. */
  edited: Texts,
  ignored: Texts,
  /** The tracked files that git has been told not to look at. */
  hidden: Texts,
  /** The files and folders that no snapshot holds: ignored, too large, or hidden from git. */
  unseen: Texts,
  /** The files among `unseen`, or inside its folders, that are saved one by one. */
  local: Texts,
  /** The folders among `unseen` that are saved whole, each with the condition under which it is restored. */
  folders: v.array(v.object({ path: Name, when: v.picklist(['gone', 'damaged', 'incomplete']) })),
  /** The files in `.intent/`, less `local/`. */
  intent: Texts,
  /** The paths of the submodules. Each has a backup of its own. */
  submodules: Texts,
  records: v.array(v.tuple([Name, SavedFile])),
  /** What could not be restored, if anything. Set when the backup is closed after its attempt. */
  kept: v.optional(v.object({ files: Texts, commits: Texts, folders: Texts })),
});

export type Occasion = v.InferOutput<typeof Occasion>;
export type BackupManifest = v.InferOutput<typeof BackupManifest>;

/**
 * The folder for a checkout's backups. In a repository it is inside git's own, where `git clean` cannot
 * reach.
 */
export function backupsFolder(workspace: Workspace, repository: Repository | undefined): string {
  return repository ? join(repository.gitDir, 'intent') : localPath(workspace, 'backups');
}

/**
 * What a checkout held before an agent started in it. A backup counts as complete once its manifest is
 * written.
 */
export class Backup {
  readonly files: SavedFiles;
  readonly folders: SavedFolders;
  readonly heartbeat: Heartbeat;
  /** A copy of git's index. */
  readonly index: string;
  private saved?: BackupManifest;

  constructor(
    readonly folder: string,
    /** The top of the repository, or the project's root outside git. */
    readonly top: string,
  ) {
    this.saved = readLocal(join(folder, MANIFEST), BackupManifest);
    this.files = new SavedFiles(top, join(folder, 'files'), new Map(this.saved?.records));
    this.folders = new SavedFolders(top, join(folder, 'folders'));
    this.heartbeat = new Heartbeat(folder);
    this.index = join(folder, 'index');
  }

  /** The backups in a folder, oldest first, including any that a kill left unfinished. */
  static allIn(folder: string, top: string): Backup[] {
    return listNamesOrThrow(folder).map((name) => new Backup(join(folder, name), top));
  }

  get name(): string {
    return basename(this.folder);
  }

  get isWhole(): boolean {
    return this.saved !== undefined;
  }

  /**
   * True if the backup is unfinished and old. A recent one may belong to another project in the same
   * repository that is still making it, which takes seconds.
   */
  get isAbandoned(): boolean {
    const age = Date.now() - (statsOf(this.folder)?.mtimeMs ?? 0);
    return !this.isWhole && age > LONGEST_MAKING_MS;
  }

  get manifest(): BackupManifest {
    return this.saved as BackupManifest;
  }

  ofSubmodule(path: string): Backup {
    return new Backup(join(this.folder, 'submodules', encodeURIComponent(path)), join(this.top, path));
  }

  seal(manifest: Omit<BackupManifest, 'records'>): void {
    this.saved = { ...manifest, records: [...this.files.records] };
    writeLocal(join(this.folder, MANIFEST), this.saved);
  }

  /** Removes the backup, except for the things in `kept`, which could not be restored. */
  async close(kept: NonNullable<BackupManifest['kept']>): Promise<void> {
    if (Object.values(kept).every((list) => list.length === 0)) return this.remove();
    this.seal({ ...this.manifest, kept });
    this.files.keepOnly(kept.files);
    this.seal(this.manifest);
    await rm(join(this.folder, 'submodules'), WHOLE);
    if (kept.folders.length === 0) await rm(join(this.folder, 'folders'), WHOLE);
  }

  async remove(): Promise<void> {
    rmSync(join(this.folder, MANIFEST), { force: true });
    await rm(this.folder, WHOLE);
    if (readdirSync(dirname(this.folder)).length === 0) await rm(dirname(this.folder), WHOLE);
  }
}
