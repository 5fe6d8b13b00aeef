import { constants, copyFileSync, mkdirSync, readlinkSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import { onDisk } from '../files/names.js';
import { statsOf, WHOLE } from '../files/read.js';
import { entriesOf } from '../files/walk.js';
import { copyRepointed, type Relocation } from './relocation.js';

const CACHES = /^\.(?:cache|vite|vite-temp|vitest|tmp)$/;
/** Matches pnpm's scripts in `.bin` and its workspace state files, which contain the project's path. */
const HOLDS_PATHS = /\/node_modules\/(?:\.bin\/[^/]+|\.[^/]+\.(?:json|yaml))$/;

/**
 * Makes a real copy of a `node_modules`, which an agent may install into, edit or delete with no harm to the
 * user's. A copy that is already there is brought up to date, which costs far less.
 */
export class PackageCopier {
  constructor(
    private readonly relocation: Relocation,
    /** When the copy was last made. */
    private readonly copiedAt: number,
  ) {}

  async copy(source: string, target: string): Promise<void> {
    const stats = statsOf(onDisk(target));
    if (stats && !stats.isDirectory()) rmSync(onDisk(target));
    const old = stats?.isDirectory() ? await entriesOf(target) : [];
    const leftovers = new Set(old.map(({ name }) => name));
    if (!stats?.isDirectory()) mkdirSync(onDisk(target));
    for (const { name, type } of await entriesOf(source)) {
      if (CACHES.test(name) && source.endsWith('/node_modules')) continue;
      const from = `${source}/${name}`;
      const to = `${target}/${name}`;
      const isPresent = leftovers.delete(name);
      if (type.isDirectory()) await this.copy(from, to);
      else if (!isPresent || !this.isUnchanged(to)) this.copyFile(from, to, type.isSymbolicLink(), isPresent);
    }
    for (const name of leftovers) rmSync(onDisk(`${target}/${name}`), WHOLE);
  }

  /**
   * True if the file is untouched since it was copied. Writing to it or replacing it gives a later `ctime`.
   */
  private isUnchanged = (copy: string) => (statsOf(onDisk(copy))?.ctimeMs ?? Infinity) <= this.copiedAt;

  private copyFile(from: string, to: string, isLink: boolean, replaces: boolean): void {
    if (replaces) rmSync(onDisk(to), WHOLE);
    if (isLink) symlinkSync(this.linkTarget(from), onDisk(to), 'junction');
    else if (HOLDS_PATHS.test(from)) copyRepointed(from, to, this.relocation);
    else copyFileSync(onDisk(from), onDisk(to), constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
  }

  /** The target for the copy of a link. A relative link that stays inside the project needs no change. */
  private linkTarget(link: string): string {
    const target = readlinkSync(onDisk(link));
    const folder = dirname(link);
    const staysInside = !isAbsolute(target) && this.relocation.isUsers(resolve(folder, target));
    return staysInside ? target : this.relocation.repoint(resolve(realpathSync(folder), target));
  }
}
