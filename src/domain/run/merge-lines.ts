// Compares and merges a person's and an agent's edits to one file, line by line. Git's own merge is not used,
// since it reports a conflict even when two edits are only adjacent.
import { diffArrays } from 'diff';

/** Versions that differ in more lines than this count as having nothing in common. */
const MOST_CHANGED_LINES = 4000;

/** Replaces the base's lines from `start` up to `end` with `lines`. */
interface LineEdit {
  start: number;
  end: number;
  lines: string[];
}

/**
 * Splits bytes into lines. Latin-1 is used because it gives every byte back unchanged, whatever the file's
 * encoding.
 */
const linesOf = (bytes: Buffer): string[] => bytes.toString('latin1').match(/[^\n]*\n|[^\n]+/g) ?? [];

const isText = (bytes: Buffer) => !bytes.includes(0);

function editsBetween(base: Buffer, other: Buffer): LineEdit[] {
  const baseLines = linesOf(base);
  const otherLines = linesOf(other);
  const parts = diffArrays(baseLines, otherLines, { maxEditLength: MOST_CHANGED_LINES });
  if (!parts) return [{ start: 0, end: baseLines.length, lines: otherLines }];
  const edits: LineEdit[] = [];
  let position = 0;
  for (const { added, removed, value } of parts) {
    if (added || removed) {
      if (edits.at(-1)?.end !== position) edits.push({ start: position, end: position, lines: [] });
      const edit = edits.at(-1) as LineEdit;
      if (added) edit.lines = edit.lines.concat(value);
      else edit.end += value.length;
    }
    if (!added) position += value.length;
  }
  return edits;
}

const overlap = (a: LineEdit, b: LineEdit) => a.start < b.end && b.start < a.end;

const isSameEdit = (a: LineEdit, b: LineEdit) =>
  a.start === b.start && a.end === b.end && a.lines.join('') === b.lines.join('');

/**
 * `base` with the edits of both sides. Undefined if they change the same lines, or one edits inside the
 * other's.
 */
export function mergeLines(base: Buffer, ours: Buffer, theirs: Buffer): Buffer | undefined {
  if (![base, ours, theirs].every(isText)) return undefined;
  const ourEdits = editsBetween(base, ours);
  const theirEdits = editsBetween(base, theirs).filter(
    (edit) => !ourEdits.some((our) => isSameEdit(our, edit)),
  );
  if (ourEdits.some((our) => theirEdits.some((their) => overlap(our, their)))) return undefined;
  const baseLines = linesOf(base);
  const pieces: string[] = [];
  let position = 0;
  for (const edit of [...ourEdits, ...theirEdits].sort((a, b) => a.start - b.start || a.end - b.end)) {
    pieces.push(baseLines.slice(position, edit.start).join(''), edit.lines.join(''));
    position = edit.end;
  }
  pieces.push(baseLines.slice(position).join(''));
  const filled = pieces.filter(Boolean);
  // Give up if a line with no line end is not the last, since it would be joined to what the other side added
  // after it.
  if (filled.slice(0, -1).some((piece) => !piece.endsWith('\n'))) return undefined;
  return Buffer.from(filled.join(''), 'latin1');
}

/** How many lines were removed and added between two versions. */
export function distance(from: Buffer, to: Buffer): number {
  return editsBetween(from, to).reduce((sum, { start, end, lines }) => sum + end - start + lines.length, 0);
}

/** True when `other` is `original` with less than half of it changed. */
export const isMostly = (original: Buffer, other: Buffer) =>
  isText(original) &&
  other.length < 2 * original.length &&
  distance(original, other) < linesOf(original).length;

/** True when `later` still holds every line that `edited` added to `original`. */
export function keepsEdit(original: Buffer, edited: Buffer, later: Buffer): boolean {
  if (![original, edited, later].every(isText)) return false;
  const removals = (other: Buffer) => editsBetween(edited, other).filter(({ start, end }) => end > start);
  const added = removals(original);
  return !removals(later).some((removed) => added.some((edit) => overlap(edit, removed)));
}
