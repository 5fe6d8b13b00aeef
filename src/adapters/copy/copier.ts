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

/** Over all the ignored files of one copy. */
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

  /** A copier to a folder of the project's own name in `folder`. Some servers refuse a path with a dot folder. */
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

  /** Build tools go by the time of a file, so it is kept unless the file is to count `asNew`. */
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

  /** A write through such a link would reach the real file, so the copy gets its content. */
  private isLinkToOuterFile(path: string): boolean {
    const source = onDisk(join(this.from, path));
    if (!statsOf(source)?.isSymbolicLink() || !existsSync(source)) return false;
    const target = statSync(source);
    return target.isFile() && target.size <= MB && !this.isUsers(realpathSync(source));
  }

  /** A link within the project stays within the copy, and any other keeps its target. */
  linkTarget(link: string): string {
    const target = resolve(dirname(link), readlinkSync(onDisk(link)));
    return this.isUsers(target) ? this.repoint(target) : target;
  }
}

/** True for Cargo's output, which holds absolute paths. The copy builds its own. */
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
