import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { randomSuffix } from '../../domain/beads/ids.js';
import { errorCode } from '../errors.js';
import { WHOLE } from '../files/read.js';
import { removeAbandonedFolders } from '../test-reports/report-folders.js';

const NAME = /^intent-scratch-(\d+)-\w+$/;

const markersIn = (proofFolder: string) => join(proofFolder, 'scratch');

/**
 * A folder for one verdict's private files. It lies outside the project, where no test runner or file watcher
 * finds it, and its path has no dot folder, which some servers refuse to read from. Its path is written to a
 * marker file in the project before the folder is made, so that the next command can remove it after a kill.
 */
export class Scratch {
  readonly path: string;
  private readonly marker: string;

  constructor(proofFolder: string) {
    const name = `intent-scratch-${process.pid}-${randomSuffix(Math.random, 8).toLowerCase()}`;
    this.path = join(realpathSync(tmpdir()), name);
    this.marker = join(markersIn(proofFolder), name);
    mkdirSync(dirname(this.marker), { recursive: true });
    writeFileSync(this.marker, this.path);
    // Only the owner may read it, since a copy of the project may hold secrets.
    mkdirSync(this.path, { mode: 0o700 });
  }

  remove(): void {
    discard(this.marker, this.path);
  }
}

function discard(marker: string, folder: string | undefined): void {
  try {
    if (folder) rmSync(folder, WHOLE);
    rmSync(marker, { force: true });
  } catch {
    // The marker stays, so a later command tries again.
  }
}

function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** Removes the scratch folders and the test reports of processes that were killed. */
export function clearLeftovers(proofFolder: string): void {
  const markers = markersIn(proofFolder);
  if (!existsSync(markers)) return;
  for (const name of readdirSync(markers)) {
    const owner = NAME.exec(name)?.[1];
    if (!owner || isAlive(Number(owner))) continue;
    const marker = join(markers, name);
    const folder = folderNamedBy(marker);
    if (folder) removeAbandonedFolders(dirname(folder), Number(owner));
    discard(marker, folder);
  }
}

function folderNamedBy(marker: string): string | undefined {
  try {
    const folder = readFileSync(marker, 'utf8');
    return basename(folder) === basename(marker) ? folder : undefined;
  } catch {
    return undefined; // Another command has just removed it.
  }
}
