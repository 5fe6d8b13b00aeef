import {
  chmodSync,
  cpSync,
  linkSync,
  mkdirSync,
  readlinkSync,
  renameSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { isCache } from '../../domain/run/local-files.js';
import { errorCode } from '../errors.js';
import { onDisk } from '../files/names.js';
import { statsOf, WHOLE } from '../files/read.js';
import { entriesOf, type FolderEntry } from '../files/walk.js';

const MOST_LINKS = 300_000;

class TooManyFiles extends Error {}

/**
 * Saves whole folders of a checkout, such as `node_modules`, as hard links. The links take no space. They
 * preserve a file that is deleted, or replaced by a package manager, but not one that is written in place.
 * Paths are from the checkout's top.
 */
export class SavedFolders {
  private room = MOST_LINKS;

  constructor(
    private readonly top: string,
    private readonly folder: string,
  ) {}

  /** Saves a folder. Returns false if it holds too many files, or they cannot be linked. */
  async save(path: string, skips: (path: string) => boolean = () => false): Promise<boolean> {
    const room = this.room;
    try {
      await this.link(join(this.top, path), join(this.folder, path), skips);
      return true;
    } catch (error) {
      if (!(error instanceof TooManyFiles) && !errorCode(error)) throw error;
      rmSync(onDisk(join(this.folder, path)), WHOLE);
      this.room = room;
      return false;
    }
  }

  /** The files and folders that are gone from a saved folder, or the folder itself. Caches do not count. */
  async missingFrom(path: string): Promise<string[]> {
    if (this.isGone(path)) return [path];
    const present = new Set((await entriesOf(join(this.top, path))).map(({ name }) => name));
    const missing: string[] = [];
    for (const { name, type } of await entriesOf(join(this.folder, path))) {
      const below = `${path}/${name}`;
      if (isVolatile(name, type)) continue;
      if (!present.has(name)) missing.push(below);
      else if (type.isDirectory()) for (const each of await this.missingFrom(below)) missing.push(each);
    }
    return missing;
  }

  isGone = (path: string) => !statsOf(onDisk(join(this.top, path)))?.isDirectory();

  has = (path: string) => statsOf(onDisk(join(this.folder, path))) !== undefined;

  /** Moves a saved file or folder back, replacing whatever is there. Each can be restored only once. */
  restore(path: string): void {
    const target = join(this.top, path);
    rmSync(onDisk(target), WHOLE);
    mkdirSync(onDisk(dirname(target)), { recursive: true });
    renameSync(onDisk(join(this.folder, path)), onDisk(target));
  }

  private async link(
    source: string,
    target: string,
    skips: (path: string) => boolean,
    below = '',
  ): Promise<void> {
    const entries = await entriesOf(source);
    this.room -= entries.length;
    if (this.room < 0) throw new TooManyFiles();
    mkdirSync(onDisk(target), { recursive: true });
    for (const { name, type } of entries) {
      if (skips(below + name)) continue;
      const from = `${source}/${name}`;
      const to = `${target}/${name}`;
      if (type.isDirectory()) await this.link(from, to, skips, `${below}${name}/`);
      else if (type.isSymbolicLink()) symlinkSync(readlinkSync(onDisk(from), 'buffer'), onDisk(to));
      else if (type.isFile() && below === '' && name.startsWith('.')) copyNotes(from, to);
      else if (type.isFile()) linkIfPresent(from, to);
    }
    if (below === '') chmodSync(onDisk(target), (statsOf(onDisk(source))?.mode ?? 0o755) | 0o700);
  }
}

/**
 * True for a cache folder. Only hidden folders and Python's count, since a package may have a module called
 * `cache`.
 */
const isVolatile = (name: string, type: FolderEntry['type']) =>
  type.isDirectory() && /^[._]/.test(name) && isCache(name);

/**
 * Copies a package manager's own records, such as `.package-lock.json`. It writes straight into them, so a
 * hard link would not preserve them.
 */
const copyNotes = (from: string, to: string) => cpSync(from, to, { preserveTimestamps: true });

/** Hard-links a file, unless it has vanished. A running program may delete its own files at any moment. */
function linkIfPresent(from: string, to: string): void {
  try {
    linkSync(onDisk(from), onDisk(to));
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
  }
}
