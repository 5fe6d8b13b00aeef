import { diffArrays } from 'diff';
import { SourceText } from '../failure/source.js';
import { shortDiff } from '../failure/value-diff.js';
import { type ChangedFile, type FileState, stateBefore, stateOf } from '../proof/change.js';
import { unique } from '../text.js';
import type { PlacedHunk } from './investigation.js';

/** A file with more changed lines than this counts as one hunk. */
const MOST_EDITS = 2000;

/** A run of changed lines. Each line has its own ending. */
export interface Hunk {
  file: ChangedFile;
  /** Where it starts in the old text and in the new one, from 1. */
  oldLine: number;
  line: number;
  removed: string[];
  added: string[];
  /** True when it stands for the whole file, as for one that is new, gone or binary. */
  isWhole: boolean;
}

const linesOf = (text = '') => (text === '' ? [] : text.split(/(?<=\n)/));

export function hunksOf(file: ChangedFile): Hunk[] {
  const before = linesOf(file.before.text);
  const after = linesOf(file.after.text);
  const isText = file.before.text !== undefined && file.after.text !== undefined;
  const parts = isText ? diffArrays(before, after, { maxEditLength: MOST_EDITS }) : undefined;
  const hunks: Hunk[] = [];
  const next = { oldLine: 1, line: 1 };
  let open: Hunk | undefined;
  for (const { value, added, removed } of parts ?? []) {
    if (!added && !removed) open = undefined;
    else if (!open) {
      open = { file, ...next, removed: [], added: [], isWhole: false };
      hunks.push(open);
    }
    open?.[added ? 'added' : 'removed'].push(...value);
    if (!added) next.oldLine += value.length;
    if (!removed) next.line += value.length;
  }
  return hunks.length > 0
    ? hunks
    : [{ file, oldLine: 1, line: 1, removed: before, added: after, isWhole: true }];
}

/** The files as they are with these hunks undone, and the others left in. */
export function undone(hunks: readonly Hunk[]): FileState[] {
  return unique(hunks.map(({ file }) => file)).map((file) => {
    const own = hunks.filter((hunk) => hunk.file === file);
    if (own.some(({ isWhole }) => isWhole)) return stateBefore(file);
    const lines = linesOf(file.after.text);
    for (const { line, added, removed } of own.toSorted((a, b) => b.line - a.line))
      lines.splice(line - 1, added.length, ...removed);
    return stateOf(file, lines.join(''));
  });
}

/** The numbers of its lines in the new text. For lines that were only removed, those on either side. */
export function linesIn({ line, added }: Hunk): number[] {
  return added.length > 0 ? added.map((_, index) => line + index) : [Math.max(1, line - 1), line];
}

const sources = new WeakMap<ChangedFile['after'], SourceText>();

function sourceOf(version: ChangedFile['after']): SourceText {
  if (!sources.has(version)) sources.set(version, new SourceText(version.text ?? '', version.outline));
  return sources.get(version) as SourceText;
}

/** False for a hunk of blank lines and comments. */
export function holdsCode({ file, oldLine, line, removed, added, isWhole }: Hunk): boolean {
  return (
    isWhole ||
    removed.some((_, index) => sourceOf(file.before).holdsCode(oldLine + index)) ||
    added.some((_, index) => sourceOf(file.after).holdsCode(line + index))
  );
}

export function editOf(hunk: Hunk): PlacedHunk {
  const source = sourceOf(hunk.file.after);
  const line = linesIn(hunk).find((each) => source.holdsCode(each)) ?? hunk.line;
  const removed = sourceOf(hunk.file.before).linesFrom(hunk.oldLine, hunk.removed.length);
  const added = source.linesFrom(hunk.line, hunk.added.length);
  const signed = [...removed.map((text) => `-${text}`), ...added.map((text) => `+${text}`)];
  const rows = signed.map((row) => row.trimEnd()).filter((row) => row.length > 1);
  const margin = rows.reduce((least, row) => Math.min(least, row.slice(1).search(/\S/)), Infinity);
  return {
    file: hunk.file.path,
    line,
    function: hunk.isWhole ? undefined : source.functionAt(line)?.name || undefined,
    code: hunk.added.length > 0 ? source.codeAt(line) : undefined,
    diff: shortDiff(rows.map((row) => row.charAt(0) + row.slice(1 + margin).replaceAll('\t', '  '))),
  };
}
