import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readlinkSync,
  realpathSync,
  statSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { IntentError } from '../../domain/errors.js';
import { escapePattern } from '../../domain/patterns.js';
import { namesInFolder, onDisk } from '../files/names.js';
import { MB, statsOf } from '../files/read.js';
import { isNodeModules, shadowNodeModules } from './node-modules.js';
import { isPythonEnvironment, shadowPythonEnvironment } from './python-environment.js';

/** These two limits apply to the total of the ignored files in one copy. */
const MOST_BYTES = 500 * MB;
const MOST_FILES = 30_000;

/** Caches are never copied, since a stale one could run the code from before an experiment's edit. */
const NEVER_COPIED = new Set([
  '.git',
  '.intent',
  '__pycache__',
  '.pytest_cache',
  '.mypy_cache',
  '.ruff_cache',
  '.tox',
  '.nox',
  '.turbo',
  '.nx',
  '.gradle',
]);

const isWithin = (path: string, folder: string) => path === folder || path.startsWith(folder + sep);

/** Copies files from the user's tree, and makes whatever pointed into that tree point into the copy. */
export class Copier {
  readonly tooLarge: string[] = [];
  private readonly room = { bytes: MOST_BYTES, files: MOST_FILES };
  private readonly mention: RegExp;

  constructor(
    readonly from: string,
    readonly to: string,
  ) {
    this.mention = new RegExp(`(?<![\\w.-])${escapePattern(from)}(?![\\w.-])`, 'g');
  }

  /**
   * Makes a copier whose target is a subfolder of `folder` named after the project. Leading dots are dropped
   * from the name, since some servers refuse a path with a dot folder in it.
   */
  static into(folder: string, top: string): Copier {
    return new Copier(top, join(folder, basename(top).replace(/^\.+/, '') || 'project'));
  }

  repoint = (text: string) => text.replace(this.mention, () => this.to);

  isUsers = (path: string) => isWithin(path, this.from);

  assertInside(folder: string): void {
    let existing = folder;
    while (!existsSync(existing)) existing = dirname(existing);
    if (isWithin(realpathSync(existing), this.to)) return;
    throw new IntentError(
      'outside_copy',
      `${folder} is a link that leaves the project.`,
      'Replace the link.',
    );
  }

  /**
   * Copies a file or folder. A file keeps its modification time, which build tools rely on, unless `asNew` is
   * set.
   */
  copy(path: string, { asNew = false } = {}): void {
    const source = join(this.from, path);
    const target = join(this.to, path);
    const stats = statsOf(onDisk(source));
    if (!stats || isLeftBehind(source) || statsOf(onDisk(target))?.isSymbolicLink()) return;
    mkdirSync(onDisk(dirname(target)), { recursive: true });
    if (isNodeModules(source)) return shadowNodeModules(source, target, this);
    if (stats.isFile()) {
      copyFileSync(onDisk(source), onDisk(target), constants.COPYFILE_FICLONE);
      if (!asNew) utimesSync(onDisk(target), stats.atime, stats.mtime);
    } else if (isPythonEnvironment(source)) {
      shadowPythonEnvironment(source, target, this);
    } else if (stats.isSymbolicLink()) {
      symlinkSync(this.linkTarget(source), onDisk(target));
    } else if (stats.isDirectory()) {
      mkdirSync(onDisk(target), { recursive: true });
      for (const name of namesInFolder(source)) this.copy(join(path, name));
    }
  }

  copyIfSmall(path: string): void {
    const room = { ...this.room };
    if (!fits(join(this.from, path), room)) {
      this.tooLarge.push(path);
      return;
    }
    Object.assign(this.room, room);
    if (!this.isLinkToOuterFile(path)) return this.copy(path);
    mkdirSync(onDisk(dirname(join(this.to, path))), { recursive: true });
    copyFileSync(onDisk(join(this.from, path)), onDisk(join(this.to, path)));
  }

  /**
   * True for a link to a small file outside the project. The copy gets the file's content instead, since a
   * write through the link would change the real file.
   */
  private isLinkToOuterFile(path: string): boolean {
    const source = onDisk(join(this.from, path));
    if (!statsOf(source)?.isSymbolicLink() || !existsSync(source)) return false;
    const target = statSync(source);
    return target.isFile() && target.size <= MB && !this.isUsers(realpathSync(source));
  }

  /**
   * The target for the copy of a link. A target inside the project moves into the copy, and any other is
   * kept.
   */
  linkTarget(link: string): string {
    const target = resolve(dirname(link), readlinkSync(onDisk(link)));
    return this.isUsers(target) ? this.repoint(target) : target;
  }
}

/**
 * True for what is never copied: the names in `NEVER_COPIED`, and Cargo's `target` folder. That holds
 * absolute paths, so the copy builds its own.
 */
export function isLeftBehind(path: string): boolean {
  const name = basename(path);
  return NEVER_COPIED.has(name) || (name === 'target' && existsSync(join(dirname(path), 'Cargo.toml')));
}

/** Takes the size of what would be copied out of `room`, and stops as soon as that is used up. */
function fits(path: string, room: { bytes: number; files: number }): boolean {
  const stats = statsOf(onDisk(path));
  if (!stats || isLeftBehind(path) || isNodeModules(path)) return true;
  if (stats.isDirectory())
    return isPythonEnvironment(path) || namesInFolder(path).every((name) => fits(join(path, name), room));
  room.bytes -= stats.size;
  room.files -= 1;
  return room.bytes >= 0 && room.files >= 0;
}
