import { randomInt } from 'node:crypto';
import { statSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { monotonicFactory } from 'ulid';
import * as v from 'valibot';
import { IntentError } from '../../domain/errors.js';
import { toStrictJson } from '../../domain/json.js';
import { serialQueue } from '../../domain/serial.js';
import { FORMAT_VERSION, parseShape } from '../../domain/shapes/common.js';
import type { Fold, LogEntry, RecordDraft, RecordKinds } from '../../domain/store/fold.js';
import { asDiskError } from '../errors.js';
import { MB, readIfPresent, tooLarge } from '../files/read.js';
import { type Checkpoint, describes, readCheckpoint, writeCheckpoint } from './cache.js';
import { HEADER, newerFormat } from './cue-text.js';
import { damagedLog, lineAt, type LogScan, parseLine, scanLog } from './log-lines.js';
import type { Compose } from './replace.js';
import { ensureWorkspace, type Workspace } from './workspace.js';

export const MAX_LOG_BYTES = 1024 * MB;
const MAX_RECORD_BYTES = 1 * MB;
const NEWLINE = 0x0a;
/** No cache is written for fewer new bytes than this, since reading them again is faster. */
const WORTH_CACHING = 32 * 1024;

/** A number from 0 up to 1. By default ulid draws these from Web Crypto, which is slow to load. */
const randomFraction = () => randomInt(2 ** 32) / 2 ** 32;
/**
 * Draws random bytes once a millisecond rather than once a key, which saves time in a batch of 1,000 records.
 */
const ulid = monotonicFactory(randomFraction);

interface Folded<S> {
  state: S;
  seq: number;
  version: number;
}

/** An append-only log and the state that it folds to. `K` holds the full shape of each kind of record. */
export class Log<K extends RecordKinds, S, Folds extends RecordKinds = K> {
  private bytes: Buffer = Buffer.alloc(0);
  private identity = '';
  /** Writers in one process take turns, rather than poll for each other's lock. */
  private readonly enqueue = serialQueue();
  private folded?: Checkpoint<Folded<S>>;

  constructor(
    protected readonly workspace: Workspace,
    readonly path: string,
    readonly kinds: K,
    private readonly fold: Fold<Folds, S>,
    private readonly cacheName = path,
  ) {}

  /** The current state. It is shared with later reads, so callers must not change it. */
  read(): S {
    return this.refresh().state;
  }

  /** Every record, in order, that passes `keep`. */
  entries(keep: (entry: LogEntry<K>) => boolean = () => true): LogEntry<K>[] {
    this.refresh();
    return scanLog(this.path, this.bytes, this.kinds, 0, keep).entries;
  }

  /** The record whose line starts at an offset taken from the last state read. */
  entryAt<Kind extends keyof K>(kind: Kind, offset: number): { key: string; record: v.InferOutput<K[Kind]> } {
    const line = parseLine(lineAt(this.bytes, offset));
    const result = line.type === 'record' && v.safeParse(this.kinds[kind], line.body);
    if (result && result.success) return { key: line.key, record: result.output };
    throw damagedLog(this.path, this.bytes, offset, 'the record lacks a field');
  }

  /**
   * Calls `plan` with the current state while holding the lock, and appends the records that it returns.
   * Returns those records and the new state.
   */
  append(plan: (state: S) => RecordDraft<K>[]): Promise<{ written: LogEntry<K>[]; state: S }> {
    return this.enqueue(() => this.write(plan));
  }

  /** The same records under another fold, which needs a cache of its own. */
  withFold<State, Read extends RecordKinds>(fold: Fold<Read, State>, cacheName: string): Log<K, State, Read> {
    return new Log(this.workspace, this.path, this.kinds, fold, cacheName);
  }

  /** The log as it is now, in a copy that can be appended to without any effect on the disk. */
  unsavedCopy(): Log<K, S, Folds> {
    const copy = new UnsavedLog({ ...this.workspace, readOnly: true }, this.path, this.kinds, this.fold);
    copy.content = this.load();
    return copy;
  }

  /** Gives a text that changes whenever the log does. */
  protected identify(): string {
    return identityOf(this.path);
  }

  protected load(): Buffer {
    return readIfPresent(this.path, MAX_LOG_BYTES) ?? Buffer.alloc(0);
  }

  protected async save(compose: Compose): Promise<void> {
    ensureWorkspace(this.workspace);
    const { replaceFile } = await import('./replace.js');
    await replaceFile(this.path, compose);
  }

  private async write(plan: (state: S) => RecordDraft<K>[]) {
    let written: LogEntry<K>[] = [];
    let after: (() => S) | undefined;
    await this.save(() => {
      const { state, seq, version } = this.refresh();
      if (version > FORMAT_VERSION) throw newerFormat(this.path, version);
      written = plan(state).map((draft, index) => this.stamp(draft, seq + index + 1));
      after = undefined;
      if (written.length === 0) return undefined;
      const { bytes, folded } = this;
      const lead = leadAfter(bytes);
      const lines = written.map(toLine);
      const tail = Buffer.from(lead + lines.join(''));
      if (bytes.length + tail.length > MAX_LOG_BYTES) throw tooLarge(this.path, MAX_LOG_BYTES);
      let offset = bytes.length + Buffer.byteLength(lead);
      for (const [index, entry] of written.entries()) {
        entry.offset = offset;
        offset += Buffer.byteLength(lines[index] ?? '');
      }
      // If a lone surrogate was replaced on writing, the line differs from its record, so the log must be
      // reread.
      const exact = !tail.includes('\uFFFD');
      after = () =>
        exact && folded && folded === this.folded ? this.adopt(folded, written, tail) : this.read();
      return [bytes, tail];
    });
    return { written, state: after ? after() : this.read() };
  }

  /** Folds what this writer has just appended, which spares reading the whole log again. */
  private adopt(before: Checkpoint<Folded<S>>, written: LogEntry<K>[], tail: Buffer): S {
    const seq = before.value.seq + written.length;
    const scan = { entries: written as unknown as LogEntry<Folds>[], seq, version: FORMAT_VERSION };
    this.folded = this.advance(before, scan, tail);
    this.identity = '';
    if (tail.length >= WORTH_CACHING) writeCheckpoint(this.workspace, this.cacheName, this.folded);
    return this.folded.value.state;
  }

  private stamp({ kind, record }: RecordDraft<K>, seq: number): LogEntry<K> {
    // Validate before writing, since a record that could not be read back would break every later command.
    const checked = parseShape(
      this.kinds[kind] as RecordKinds[string],
      { v: FORMAT_VERSION, seq, ...record },
      {
        code: 'bad_record',
        source: `The ${String(kind)} cannot be stored`,
        fix: 'Correct that value and try again.',
      },
    );
    return { kind, key: ulid(), offset: -1, record: checked } as LogEntry<K>;
  }

  private refresh(): Folded<S> {
    const identity = this.identify();
    if (this.folded && identity === this.identity) return this.folded.value;
    const bytes = this.load();
    const known = this.folded && describes(this.folded, bytes) ? this.folded : undefined;
    this.folded = undefined;
    const start =
      known ??
      (bytes.length < WORTH_CACHING
        ? undefined
        : readCheckpoint<Folded<S>>(this.workspace, this.cacheName, bytes));
    const resumed = start && this.foldFrom(start, bytes);
    const empty = { length: 0, crc: 0, value: { state: this.fold.empty(), seq: 0, version: FORMAT_VERSION } };
    const folded = resumed ?? (this.foldFrom(empty, bytes) as Checkpoint<Folded<S>>);
    if (bytes.length - (resumed ? start.length : 0) >= WORTH_CACHING)
      writeCheckpoint(this.workspace, this.cacheName, folded);
    this.bytes = bytes;
    this.identity = identity;
    this.folded = folded;
    return folded.value;
  }

  /** Folds the bytes after a checkpoint. Undefined if they do not simply follow it, as after a merge. */
  private foldFrom(start: Checkpoint<Folded<S>>, bytes: Buffer): Checkpoint<Folded<S>> | undefined {
    if (start.length === bytes.length) return start;
    if (start.length > 0 && bytes[start.length - 1] !== NEWLINE) return undefined;
    const scan = scanLog(this.path, bytes, this.fold.kinds, start.length);
    if (scan.entries[0] && scan.entries[0].record.seq <= start.value.seq) return undefined;
    return this.advance(start, scan, bytes.subarray(start.length));
  }

  private advance(start: Checkpoint<Folded<S>>, scan: LogScan<Folds>, tail: Buffer): Checkpoint<Folded<S>> {
    const { state, seq, version } = start.value;
    for (const entry of scan.entries) this.fold.apply(state, entry);
    return {
      length: start.length + tail.length,
      crc: crc32(tail, start.crc),
      value: { state, seq: Math.max(seq, scan.seq), version: Math.max(version, scan.version) },
    };
  }
}

/** A copy of a log whose appends stay in memory. It shows what a write would lead to, and writes nothing. */
class UnsavedLog<K extends RecordKinds, S, Folds extends RecordKinds> extends Log<K, S, Folds> {
  content: Buffer = Buffer.alloc(0);

  override withFold<State, Read extends RecordKinds>(fold: Fold<Read, State>): Log<K, State, Read> {
    const copy = new UnsavedLog(this.workspace, this.path, this.kinds, fold);
    copy.content = this.content;
    return copy;
  }

  protected override identify(): string {
    return String(this.content.length);
  }

  protected override load(): Buffer {
    return this.content;
  }

  protected override async save(compose: Compose): Promise<void> {
    const parts = compose();
    if (parts) this.content = Buffer.concat(parts);
  }
}

/**
 * A value that changes whenever the file does. Take it before reading the file, so that a write in between
 * only causes one more read.
 */
export function identityOf(path: string): string {
  try {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}` : 'none';
  } catch (error) {
    throw asDiskError(error, path);
  }
}

/** What must come before the next record: the header of a new log, or the end of an unfinished line. */
function leadAfter(bytes: Buffer): string {
  if (bytes.length === 0) return `${HEADER}\n`;
  return bytes.at(-1) === NEWLINE ? '' : '\n';
}

function toLine({ kind, key, record }: { kind: PropertyKey; key: string; record: unknown }): string {
  const line = `${String(kind)}: "${key}": ${toStrictJson(record)}\n`;
  if (Buffer.byteLength(line) <= MAX_RECORD_BYTES) return line;
  const message = `This ${String(kind)} is over the limit of ${MAX_RECORD_BYTES / MB} MB for one record.`;
  throw new IntentError(
    'too_large',
    message,
    'Shorten its text, and put long material in a file that it names.',
  );
}
