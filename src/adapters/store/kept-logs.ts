import { existsSync, lstatSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { encodeTime, ulid } from 'ulid';
import { localFolder } from './local-files.js';
import { localPath, type Workspace } from './workspace.js';

const KEPT_MS = 30 * 86_400_000;

/**
 * Writes a file into a folder of `.intent/local/`, and removes old ones. If the disk refuses, only this file
 * is lost, and the report is still stored.
 */
function keep(
  workspace: Workspace,
  kind: string,
  name: string,
  content: string | Buffer,
  now: Date,
): boolean {
  if (workspace.readOnly) return false;
  try {
    const folder = localFolder(workspace, kind);
    // Each name starts with its encoded time, so old files can be found by comparing names.
    const oldest = encodeTime(Math.max(0, now.getTime() - KEPT_MS));
    for (const old of readdirSync(folder).filter((each) => each < oldest))
      rmSync(join(folder, old), { force: true });
    writeFileSync(join(folder, name), content);
    return true;
  } catch {
    return false;
  }
}

/** Keeps a failure's masked log, and gives its name. */
export function keepLog(workspace: Workspace, pieces: readonly string[], now: Date): string | undefined {
  const text = pieces.map(stripVTControlCharacters).join('');
  const name = `${ulid(now.getTime())}.log`;
  return text.trim() !== '' && keep(workspace, 'logs', name, text, now) ? name : undefined;
}

/** Keeps a picture of a failed page, and gives its path from the project's root. */
export function keepScreenshot(workspace: Workspace, png: Buffer, now: Date): string | undefined {
  const name = `${ulid(now.getTime())}.png`;
  if (!keep(workspace, 'screenshots', name, png, now)) return undefined;
  return relative(workspace.root, localPath(workspace, 'screenshots', name)).replaceAll('\\', '/');
}

/**
 * Reads a screenshot that `keepScreenshot` saved. The path comes from a report, which anyone can commit, so
 * only its file name is used and no other file can be reached.
 */
export function readKeptScreenshot(workspace: Workspace, path: string): Buffer | undefined {
  const name = /\/screenshots\/([0-9A-Z]{26}\.png)$/.exec(path)?.[1];
  const file = name && localPath(workspace, 'screenshots', name);
  return file && lstatSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : undefined;
}

/** Where a report's log is, if this checkout has it. */
export function keptLogPath(workspace: Workspace, name: string | undefined): string | undefined {
  const path = name && localPath(workspace, 'logs', name);
  return path && existsSync(path) ? path : undefined;
}
