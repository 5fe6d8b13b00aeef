import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import * as v from 'valibot';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { toStrictJson } from '../../domain/json.js';
import { FORMAT_VERSION } from '../../domain/shapes/common.js';
import type { RecordKinds } from '../../domain/store/fold.js';
import { evaluateCueText } from '../cue/evaluate.js';
import { readIfPresent } from '../files/read.js';
import { HEADER, newerFormat } from './cue-text.js';
import { linesOf, parseLine } from './log-lines.js';
import { MAX_LOG_BYTES } from './log.js';
import { replaceFile } from './replace.js';
import { localPath, type Workspace } from './workspace.js';

/** Where a record starts inside a line: an append may follow a torn line with no newline between. */
const KEY = /: "[0-9A-Z]{26}": \{/g;
/** `cue fmt -s` and some editors spread the records of one kind over a block. */
const OPENS_BLOCK = /^\w+:(?: "?\w+"?:)? \{\s*$/m;

export interface Salvage {
  backup: string;
  kept: number;
  /** The numbers of the lines that were left out, in whole or in part. */
  dropped: number[];
}

function readable(text: string, kinds: RecordKinds): boolean {
  const line = parseLine(text);
  if (line.type !== 'record') return false;
  const shape = Object.hasOwn(kinds, line.kind) ? kinds[line.kind] : undefined;
  return !shape || v.is(shape, line.body);
}

/** The whole records inside a damaged line. */
function recordsWithin(text: string, kinds: RecordKinds): string[] {
  const starts = [...text.matchAll(KEY)].flatMap(({ index }) => {
    const kind = Object.keys(kinds).find((name) => text.endsWith(name, index));
    return kind ? index - kind.length : [];
  });
  return starts
    .map((start, at) => text.slice(start, starts[at + 1]).trim())
    .filter((part) => readable(part, kinds));
}

function sift(path: string, bytes: Buffer, kinds: RecordKinds) {
  const records = new Set<string>();
  const dropped = [] as number[];
  let number = 0;
  for (const [text] of linesOf(bytes)) {
    number += 1;
    const line = parseLine(text);
    let version = 0;
    if (line.type === 'version') version = line.version;
    if (line.type === 'record') version = Number(line.body.v);
    if (version > FORMAT_VERSION) throw newerFormat(path, version);
    if (line.type === 'blank' || line.type === 'version') continue;
    const whole = readable(text, kinds);
    for (const record of whole ? [text.trim()] : recordsWithin(text, kinds)) records.add(record);
    if (!whole) dropped.push(number);
  }
  return { records: [...records], dropped };
}

/** The log with one record a line again, if it is valid CUE in another layout. */
async function unfolded(ctx: Context, path: string, bytes: Buffer): Promise<Buffer> {
  const text = new TextDecoder().decode(bytes);
  if (!OPENS_BLOCK.test(text)) return bytes;
  try {
    const { version, ...kinds } = (await evaluateCueText(text, path, ctx.env)) as Record<string, object>;
    const lines = Object.entries(kinds).flatMap(([kind, records]) =>
      Object.entries(records).map(([key, record]) => `${kind}: "${key}": ${toStrictJson(record)}`),
    );
    return Buffer.from([`version: ${Number(version ?? FORMAT_VERSION)}`, ...lines].join('\n'));
  } catch (error) {
    if (!(error instanceof IntentError)) throw error;
    const message = `${path} spreads its records over several lines and is not valid CUE. ${error.message}`;
    throw new IntentError('damaged_log', message, 'Correct that place, or restore the file from git.');
  }
}

/** Rewrites a log with only its readable records, after saving a copy of it. */
export async function salvageLog(
  ctx: Context,
  workspace: Workspace,
  path: string,
  kinds: RecordKinds,
): Promise<Salvage> {
  const read = () => readIfPresent(path, MAX_LOG_BYTES) ?? Buffer.alloc(0);
  const seen = read();
  const plain = await unfolded(ctx, path, seen);
  const time = ctx.now().toISOString().replace(/\W/g, '');
  const result: Salvage = {
    backup: localPath(workspace, 'backup', `${basename(path)}.${time}.bak`),
    kept: 0,
    dropped: [],
  };
  await replaceFile(path, () => {
    const bytes = read();
    const { records, dropped } = sift(path, bytes.equals(seen) ? plain : bytes, kinds);
    Object.assign(result, { kept: records.length, dropped });
    mkdirSync(dirname(result.backup), { recursive: true });
    writeFileSync(result.backup, bytes, { flush: true });
    return [Buffer.from(`${HEADER}\n`), ...records.map((record) => Buffer.from(`${record}\n`))];
  });
  return result;
}
