import { appendFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { AttemptOrder, AttemptResult } from '../../domain/shapes/attempt.js';
import { Name, Text } from '../../domain/shapes/common.js';
import { MB } from '../files/read.js';
import { localFolder, readLocal, writeLocal } from './local-files.js';
import type { Workspace } from './workspace.js';

const MAX_TRANSCRIPT = 20 * MB;

/**
 * What a run remembers of a bead between attempts and restarts. If it is lost, unfinished work may be lost
 * too, but no record.
 */
const Notes = v.object({
  /** The attempt under way, with the times of its claim and of its run's start. */
  open: v.optional(
    v.object({
      claimed_at: Name,
      run: v.optional(Name),
      order: AttemptOrder,
      result: v.optional(AttemptResult),
    }),
  ),
  /** The work of its attempts so far, as a patch. */
  carry: v.optional(Text),
  /**
   * Set while that work is in the user's files. Holds snapshots of the files before and after, and of the
   * index.
   */
  in_files: v.optional(v.object({ before: Name, after: Name, staged: Name })),
});

export type Notes = v.InferOutput<typeof Notes>;

export class Journal {
  private readonly folder: string;
  private readonly notes = new Map<string, Notes>();

  constructor(
    workspace: Workspace,
    readonly session: string,
  ) {
    this.folder = localFolder(workspace, 'run', 'beads', session);
    for (const name of readdirSync(this.folder).filter((each) => each.endsWith('.json')))
      this.notes.set(decodeURIComponent(name.slice(0, -5)), readLocal(join(this.folder, name), Notes) ?? {});
  }

  of = (id: string): Notes => this.notes.get(id) ?? {};

  all = () => [...this.notes];

  note(id: string, more: Notes): void {
    this.notes.set(id, { ...this.of(id), ...more });
    writeLocal(this.pathOf(id), this.of(id));
  }

  forget(id: string): void {
    this.notes.delete(id);
    rmSync(this.pathOf(id), { force: true });
  }

  private pathOf = (id: string) => join(this.folder, `${encodeURIComponent(id)}.json`);
}

/** What was said in one attempt. */
export class Transcript {
  readonly path: string;
  private written = 0;
  private unwritten = '';
  tail = '';

  constructor(workspace: Workspace, token: string) {
    this.path = join(localFolder(workspace, 'transcripts'), `${token}.log`);
    // Create the file at once, so that it is in the backup made before the agent's turn.
    this.add('');
  }

  add = (text: string): void => {
    this.tail = (this.tail + text).slice(-64_000);
    if (this.written >= MAX_TRANSCRIPT) return;
    this.written += text.length;
    this.unwritten += this.written < MAX_TRANSCRIPT ? text : '\n[The rest is left out.]\n';
    try {
      appendFileSync(this.path, this.unwritten);
      this.unwritten = '';
    } catch {
      // Keep the text for the next try. If the agent deleted the folder, it will be restored. If the disk is
      // full, the run stops when it next writes a record.
    }
  };

  section = (heading: string, text = '') => this.add(`\n===== ${heading} =====\n${text}`);
}
