import { plainPath } from '../proof/file-roles.js';
import type { ChangedTests } from '../shapes/terms.js';
import { clip, unique } from '../text.js';

const CLOSING_LINE = /^INTENT_(SIGNAL|DECISION|CHANGED_TEST):[ \t]*(\S.*)$/;
/**
 * Unlike the other closing lines, this one matches with an empty value. A script may leave it empty by
 * mistake, and if it then counted as prose, the closing lines above it would be ignored.
 */
const USAGE_LINE = /^INTENT_USAGE:[ \t]*(.*)$/;
const FENCE = /^ {0,3}(`{3,}|~{3,})(.*)$/;

export interface ClosingLines {
  signals: string[];
  /** The JSON text of each decision request. */
  decisions: string[];
  /** The text of each `PATH: WHY` that says a test had to change. Missing if there is none. */
  changed_tests?: string[];
  /** The text of the answer before its closing lines. */
  words: string;
}

function endsInsideFence(lines: readonly string[]): boolean {
  let open = '';
  for (const line of lines) {
    const [, mark, rest = ''] = FENCE.exec(line) ?? [];
    if (!mark) continue;
    if (!open) open = rest.includes('`') ? '' : mark;
    else if (mark.startsWith(open) && rest === '') open = '';
  }
  return open !== '';
}

const isProse = (line: string) => line !== '' && !CLOSING_LINE.test(line) && !USAGE_LINE.test(line);

/**
 * The index at which the closing lines start. A line that is indented, fenced or followed by prose is taken
 * for a quotation, and does not count.
 */
function startOfClosing(lines: readonly string[]): number {
  const start = lines.findLastIndex(isProse) + 1;
  return endsInsideFence(lines.slice(0, start)) ? lines.length : start;
}

/**
 * Takes the closing INTENT_USAGE lines out of a command's output. Gives the text after each label, and the
 * rest of the output. A script adds these lines, so they count even after a code fence that the model left
 * open. If the command was stopped before its end, a usage line counts wherever it stands.
 */
export function splitUsageLines(output: string, wasStopped = false): { usage: string[]; rest: string } {
  const lines = output.split('\n');
  const start = wasStopped ? 0 : lines.findLastIndex((line) => isProse(line.trimEnd())) + 1;
  const usage: string[] = [];
  const rest = lines.slice(0, start);
  for (const line of lines.slice(start)) {
    const text = USAGE_LINE.exec(line.trimEnd())?.[1];
    if (text === undefined) rest.push(line);
    else usage.push(text);
  }
  return { usage, rest: rest.join('\n') };
}

/** Reads the lines that end an agent's final answer. */
export function readClosingLines(answer: string): ClosingLines {
  const lines = answer.split('\n').map((line) => line.trimEnd());
  const start = startOfClosing(lines);
  const above = lines.slice(0, start);
  const valuesOf = (kind: string) =>
    lines.slice(start).flatMap((line) => {
      const [, found, value = ''] = CLOSING_LINE.exec(line) ?? [];
      return found === kind ? value : [];
    });
  const read: ClosingLines = {
    signals: valuesOf('SIGNAL'),
    decisions: valuesOf('DECISION'),
    words: above.join('\n').trim(),
  };
  const changedTests = valuesOf('CHANGED_TEST');
  if (changedTests.length > 0) read.changed_tests = changedTests;
  return read;
}

/** Reads lines of the form `PATH: WHY`, or `PATH WHY`. One that gives no reason does not count. */
export function changedTestsIn(lines: readonly string[]): ChangedTests | undefined {
  const parts = lines.flatMap((line) => {
    const [, path, reason] =
      /^`?([^`:]+?)`?:\s+(\S.*)$/.exec(line) ?? /^`?([^`\s]+)`?\s+(?:[-–—]+\s+)?(\S.*)$/.exec(line) ?? [];
    return path && reason ? { path: plainPath(path), reason } : [];
  });
  if (parts.length === 0) return undefined;
  return {
    paths: parts.map(({ path }) => path),
    reason: clip(unique(parts.map(({ reason }) => reason)).join(' '), 500),
  };
}

/**
 * Alters any closing-line labels in a brief's text, so that an agent which quotes that text does not send a
 * signal by accident.
 */
export const withoutClosingLines = (text: string) =>
  text.replace(/\bINTENT_(SIGNAL|DECISION|CHANGED_TEST|USAGE):/g, 'INTENT_$1 (quoted):');
