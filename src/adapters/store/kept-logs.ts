import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { encodeTime, ulid } from 'ulid';
import { localFolder } from './run-files.js';
import { localPath, type Workspace } from './workspace.js';

const KEPT_MS = 30 * 86_400_000;

/** Keeps a failure's masked log, and gives its name. A disk that refuses costs the log, and never the report. */
export function keepLog(workspace: Workspace, pieces: readonly string[], now: Date): string | undefined {
  const text = pieces.map(stripVTControlCharacters).join('');
  if (text.trim() === '') return undefined;
  const name = `${ulid(now.getTime())}.log`;
  try {
    const folder = localFolder(workspace, 'logs');
    // A name starts with its time.
    const oldest = encodeTime(Math.max(0, now.getTime() - KEPT_MS));
    for (const old of readdirSync(folder).filter((each) => each < oldest))
      rmSync(join(folder, old), { force: true });
    writeFileSync(join(folder, name), text);
    return name;
  } catch {
    return undefined;
  }
}

/** Where a report's log is, if this checkout has it. */
export function keptLogPath(workspace: Workspace, name: string | undefined): string | undefined {
  const path = name && localPath(workspace, 'logs', name);
  return path && existsSync(path) ? path : undefined;
}
