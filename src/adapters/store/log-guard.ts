import { relative } from 'node:path';
import { readIfPresent } from '../files/read.js';
import { linesOf, parseLine } from './log-lines.js';
import { identityOf, MAX_LOG_BYTES } from './log.js';
import { replaceFile } from './replace.js';
import { beadsPath, decisionsPath, ensureWorkspace, feedbackPath, type Workspace } from './workspace.js';

const read = (path: string) => readIfPresent(path, MAX_LOG_BYTES) ?? Buffer.alloc(0);

function recordsIn(bytes: Buffer): Map<string, { text: string; body: string }> {
  const records = new Map<string, { text: string; body: string }>();
  for (const [text] of linesOf(bytes)) {
    const line = parseLine(text);
    if (line.type === 'record') records.set(line.key, { text, body: JSON.stringify(line.body) });
  }
  return records;
}

/**
 * The repaired log: its old content, then the records added since. Undefined if it needs no repair because
 * every old record is still there, as after a merge.
 */
function mended(then: Buffer, now: Buffer): Buffer[] | undefined {
  if (now.subarray(0, then.length).equals(then)) return undefined;
  const old = recordsIn(then);
  const present = recordsIn(now);
  if ([...old].every(([key, { body }]) => present.get(key)?.body === body)) return undefined;
  const added = [...present].flatMap(([key, { text }]) => (old.has(key) ? [] : `${text}\n`));
  return [then, Buffer.from((then.at(-1) === 10 ? '' : '\n') + added.join(''))];
}

/**
 * Restores the records that a log held in `then` and has lost or had changed. Returns true if there were any.
 */
export async function mendLog(path: string, then: Buffer): Promise<boolean> {
  if (!mended(then, read(path))) return false;
  await replaceFile(path, () => mended(then, read(path)));
  return true;
}

/** Keeps the logs append-only while agents work, by restoring any record that is edited or removed. */
export class LogGuard {
  private readonly seen = new Map<string, { identity: string; bytes: Buffer }>();

  constructor(
    private readonly workspace: Workspace,
    session: string,
  ) {
    for (const path of [
      beadsPath(workspace, session),
      feedbackPath(workspace, session),
      decisionsPath(workspace),
    ])
      this.seen.set(path, { identity: identityOf(path), bytes: read(path) });
  }

  /** Takes note of newly appended records. A log that has lost records is left for `mend` to repair. */
  watch(): void {
    for (const [path, then] of this.seen) {
      const identity = identityOf(path);
      if (identity === then.identity) continue;
      const bytes = read(path);
      if (!mended(then.bytes, bytes)) this.seen.set(path, { identity, bytes });
    }
  }

  /** Gives the names of the logs that it had to mend. */
  async mend(): Promise<string[]> {
    const names: string[] = [];
    for (const [path, then] of this.seen) {
      const identity = identityOf(path);
      if (identity === then.identity) continue;
      let bytes = read(path);
      if (mended(then.bytes, bytes)) {
        ensureWorkspace(this.workspace);
        await mendLog(path, then.bytes);
        names.push(relative(this.workspace.root, path).replaceAll('\\', '/'));
        bytes = read(path);
      }
      this.seen.set(path, { identity, bytes });
    }
    return names;
  }
}
