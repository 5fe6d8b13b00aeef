import * as v from 'valibot';
import { IntentError } from '../../domain/errors.js';
import { describeIssue, FORMAT_VERSION } from '../../domain/shapes/common.js';
import type { LogEntry, RecordKinds } from '../../domain/store/fold.js';
import { newerFormat } from './cue-text.js';

export type LogLine =
  | { type: 'blank' }
  | { type: 'version'; version: number }
  | { type: 'record'; kind: string; key: string; body: Record<string, unknown> }
  | { type: 'damaged'; problem: string };

const RECORD_START = /^([A-Za-z]\w*):\s*"?([0-9A-Za-z]{1,64})"?:\s*(?=\{)/;
const STRING_OR_COMMENT_OR_LABEL = /"[^"\\]*(?:\\.[^"\\]*)*"|(\/\/.*)|([A-Za-z$][\w$]*)(\s*:)?/g;

/** Reads a record's body. Editors and `cue fmt` may leave a comment after it, or take the quotes off its labels. */
function parseBody(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text) as Record<string, unknown>;
  } catch {
    const json = text.replace(
      STRING_OR_COMMENT_OR_LABEL,
      (all, comment?: string, label?: string, colon?: string) => {
        if (comment) return '';
        return colon ? `"${label}":` : all;
      },
    );
    return JSON.parse(json.trimEnd().replace(/,$/, '')) as Record<string, unknown>;
  }
}

export function parseLine(raw: string): LogLine {
  const text = raw.trim();
  if (/^\w+:(?: "?\w+"?:)? \{$/.test(text))
    return {
      type: 'damaged',
      problem: 'its records are spread over several lines, as `cue fmt -s` leaves them',
    };
  const start = RECORD_START.exec(text);
  if (start) {
    const [lead, kind = '', key = ''] = start;
    try {
      return { type: 'record', kind, key, body: parseBody(text.slice(lead.length)) };
    } catch {
      return { type: 'damaged', problem: 'the record is cut short or is not JSON' };
    }
  }
  if (text === '' || text.startsWith('//') || /^package\s+\w+\s*(?:\/\/.*)?$/.test(text))
    return { type: 'blank' };
  const version = /^"?version"?:\s*(\d+)\s*(?:\/\/.*)?$/.exec(text)?.[1];
  if (version) return { type: 'version', version: Number(version) };
  if (/^(?:<{7}|={7}|>{7}|\|{7})/.test(text))
    return { type: 'damaged', problem: 'it is a git conflict marker' };
  return { type: 'damaged', problem: 'it is not a record' };
}

export function lineAt(bytes: Buffer, offset: number): string {
  const end = bytes.indexOf(10, offset);
  return bytes.toString('utf8', offset, end === -1 ? bytes.length : end);
}

/** Each line's text and where it starts. */
export function* linesOf(bytes: Buffer, from = 0): Generator<[text: string, offset: number]> {
  for (let offset = from; offset < bytes.length;) {
    const newline = bytes.indexOf(10, offset);
    const end = newline === -1 ? bytes.length : newline;
    yield [bytes.toString('utf8', offset, end), offset];
    offset = end + 1;
  }
}

export function damagedLog(path: string, bytes: Buffer, offset: number, problem: string): IntentError {
  let line = 1;
  for (let at = bytes.indexOf(10); at !== -1 && at < offset; at = bytes.indexOf(10, at + 1)) line += 1;
  return new IntentError(
    'damaged_log',
    `${path}:${line}: this line cannot be read: ${problem}.`,
    'Run `intent doctor --fix`. It keeps a backup and every readable record.',
  );
}

/** By code unit, so that every machine orders a merged log alike. */
function compareKeys(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

export interface LogScan<K extends RecordKinds> {
  /** In the log's order: by counter, then key. */
  entries: LogEntry<K>[];
  /** The highest counter and format version seen, in records of any kind. */
  seq: number;
  version: number;
}

const whole = (value: unknown) => (Number.isSafeInteger(value) ? (value as number) : 0);

/** Reads the records from `from` on. Records of an unknown kind or a newer version are passed over. */
export function scanLog<K extends RecordKinds>(
  path: string,
  bytes: Buffer,
  kinds: K,
  from = 0,
  keep?: (entry: LogEntry<K>) => boolean,
): LogScan<K> {
  const found: { kind: string; key: string; offset: number; record: { seq: number } }[] = [];
  let seq = 0;
  let version = FORMAT_VERSION;
  for (const [text, offset] of linesOf(bytes, from)) {
    const line = parseLine(text);
    if (line.type === 'version') version = Math.max(version, line.version);
    if (line.type === 'damaged') {
      throw version > FORMAT_VERSION
        ? newerFormat(path, version)
        : damagedLog(path, bytes, offset, line.problem);
    }
    if (line.type !== 'record') continue;
    seq = Math.max(seq, whole(line.body.seq));
    version = Math.max(version, whole(line.body.v));
    const shape = Object.hasOwn(kinds, line.kind) ? kinds[line.kind] : undefined;
    if (!shape || whole(line.body.v) > FORMAT_VERSION) continue;
    const result = v.safeParse(shape, line.body, { abortEarly: true });
    if (!result.success) throw damagedLog(path, bytes, offset, describeIssue(result.issues[0]));
    // Copy the key. As a slice of the line, it would keep the whole line in memory.
    const entry = { kind: line.kind, key: Buffer.from(line.key).toString(), offset, record: result.output };
    if (!keep || keep(entry as LogEntry<K>)) found.push(entry);
  }
  found.sort((a, b) => a.record.seq - b.record.seq || compareKeys(a.key, b.key));
  // Drop duplicate keys. A cherry-pick followed by a union merge repeats a line.
  const entries = found.filter(({ key }, index) => key !== found[index - 1]?.key) as LogEntry<K>[];
  return { entries, seq, version };
}
