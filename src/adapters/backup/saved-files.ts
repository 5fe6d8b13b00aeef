import {
  constants,
  copyFileSync,
  linkSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  type Stats,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import { foldersOf } from '../../domain/path-set.js';
import { namesInFolder, onDisk } from '../files/names.js';
import { MB, statsOf, WHOLE } from '../files/read.js';

const LARGEST_COPY = 20 * MB;
const MOST_COPIED_BYTES = 200 * MB;

/** How a file was when it was saved. */
export const SavedFile = v.object({
  /**
   * Whether it was copied or linked. A hard link takes no space and survives the file's deletion, but not a
   * write into it.
   */
  as: v.picklist(['copy', 'link', 'nothing']),
  size: v.number(),
  mtime: v.number(),
  mode: v.number(),
  inode: v.number(),
});
export type SavedFile = v.InferOutput<typeof SavedFile>;

/**
 * Where a saved file is kept. Its name is changed, so that a test runner or a compiler that searches the
 * project does not pick it up.
 */
const keptIn = (folder: string, path: string) => `${join(folder, path)}.kept`;

/** Copies a file or a symbolic link, with its permissions and its time. */
function copyExactly(source: string, target: string): void {
  const from = onDisk(source);
  const to = onDisk(target);
  const stats = statsOf(from) as Stats;
  mkdirSync(onDisk(dirname(target)), { recursive: true });
  rmSync(to, { force: true });
  if (stats.isSymbolicLink()) return symlinkSync(readlinkSync(from, 'buffer'), to);
  copyFileSync(from, to, constants.COPYFILE_FICLONE);
  utimesSync(to, stats.atimeMs / 1000, stats.mtimeMs / 1000);
}

function contentOf(path: string): Buffer | undefined {
  const stats = statsOf(onDisk(path));
  if (stats?.isSymbolicLink()) return readlinkSync(onDisk(path), 'buffer');
  return stats?.isFile() ? readFileSync(onDisk(path)) : undefined;
}

const isAsSaved = (stats: Stats | undefined, { size, mtime, mode, inode }: SavedFile) =>
  stats?.size === size && stats.mtimeMs === mtime && stats.mode === mode && stats.ino === inode;

/** Saves and restores single files of a checkout, byte for byte. Paths are from the checkout's top. */
export class SavedFiles {
  private room = MOST_COPIED_BYTES;

  constructor(
    private readonly top: string,
    private readonly folder: string,
    readonly records: Map<string, SavedFile>,
  ) {}

  /** Saves a file as a copy if there is room and `copies` is set, and else as a link. */
  save(path: string, copies = true): void {
    const stats = statsOf(onDisk(this.live(path)));
    if (!stats?.isFile() && !stats?.isSymbolicLink()) return;
    const fits = stats.isSymbolicLink() || (copies && stats.size <= Math.min(LARGEST_COPY, this.room));
    const record = { size: stats.size, mtime: stats.mtimeMs, mode: stats.mode, inode: stats.ino };
    try {
      mkdirSync(onDisk(dirname(this.saved(path))), { recursive: true });
      if (fits) copyExactly(this.live(path), this.saved(path));
      else linkSync(onDisk(this.live(path)), onDisk(this.saved(path)));
      if (fits) this.room -= stats.size;
      this.records.set(path, { ...record, as: fits ? 'copy' : 'link' });
    } catch {
      // It belongs to another user, or lies on another disk.
      this.records.set(path, { ...record, as: 'nothing' });
    }
  }

  stateOf(path: string): 'same' | 'changed' | 'missing' {
    const record = this.records.get(path) as SavedFile;
    const stats = statsOf(onDisk(this.live(path)));
    if (!stats) return 'missing';
    if (isAsSaved(stats, record)) return 'same';
    if (record.as !== 'copy' || stats.size !== record.size || stats.mode !== record.mode) return 'changed';
    return this.present(path)?.equals(this.content(path)) ? 'same' : 'changed';
  }

  /**
   * True if the backup has the file's content. False if it was never saved, or the saved file is lost too.
   */
  holds(path: string): boolean {
    const record = this.records.get(path);
    const stats = statsOf(onDisk(this.saved(path)));
    if (!record || !stats) return false;
    return record.as === 'copy' || (stats.size === record.size && stats.mtimeMs === record.mtime);
  }

  /** True when the file at `path` is one of the files in `saved`, renamed. */
  wasMovedTo(path: string, saved: readonly string[]): boolean {
    const stats = statsOf(onDisk(this.live(path)));
    return saved.some((each) => isAsSaved(stats, this.records.get(each) as SavedFile));
  }

  sizeOf = (path: string) => this.records.get(path)?.size ?? 0;

  content = (path: string): Buffer => contentOf(this.saved(path)) ?? Buffer.alloc(0);

  present = (path: string): Buffer | undefined => contentOf(this.live(path));

  /** Puts a file back. Whatever is in its way is moved into `aside`, if that is given. */
  restore(path: string, aside?: string): void {
    this.clearWay(path, aside);
    const target = this.live(path);
    mkdirSync(onDisk(dirname(target)), { recursive: true });
    if (this.records.get(path)?.as === 'link') linkSync(onDisk(this.saved(path)), onDisk(target));
    else copyExactly(this.saved(path), target);
  }

  /**
   * Moves a saved file here from `inner`, which covers the subfolder `below`. Returns its path from this top.
   */
  adopt(inner: SavedFiles, below: string, path: string): string {
    const own = `${below}/${path}`;
    mkdirSync(onDisk(dirname(this.saved(own))), { recursive: true });
    renameSync(onDisk(inner.saved(path)), onDisk(this.saved(own)));
    this.records.set(own, inner.records.get(path) as SavedFile);
    return own;
  }

  /** Deletes every saved file except those in `paths`. */
  keepOnly(paths: readonly string[]): void {
    const kept = new Set(paths);
    for (const path of [...this.records.keys()].filter((each) => !kept.has(each))) {
      rmSync(onDisk(this.saved(path)), { force: true });
      this.records.delete(path);
    }
  }

  /** Copies the checkout's present file, or all that is in its present folder, into `aside`. */
  keep(path: string, aside: string): void {
    const stats = statsOf(onDisk(this.live(path)));
    if (stats?.isDirectory())
      for (const name of namesInFolder(this.live(path))) this.keep(`${path}/${name}`, aside);
    else if (stats) copyExactly(this.live(path), keptIn(aside, path));
  }

  /**
   * Removes whatever would block restoring `path`: a file or link where one of its folders should be, or else
   * whatever is at the path itself. That is first copied into `aside`, if given.
   */
  private clearWay(path: string, aside: string | undefined): void {
    const isNoFolder = (folder: string) => statsOf(onDisk(this.live(folder)))?.isDirectory() === false;
    const obstacle = foldersOf(path).find(isNoFolder) ?? path;
    const source = this.live(obstacle);
    if (aside) this.keep(obstacle, aside);
    rmSync(onDisk(source), WHOLE);
  }

  private live = (path: string) => join(this.top, path);

  private saved = (path: string) => keptIn(this.folder, path);
}
