// Agent programs write one JSON object per line, both to stdout and to their conversation records.
import { MB, readIfPresent } from '../files/read.js';

const LARGEST_RECORD = 256 * MB;

export function parseEvent(line: string): object | undefined {
  if (!line.startsWith('{')) return undefined;
  try {
    return JSON.parse(line) as object;
  } catch {
    return undefined;
  }
}

/**
 * The text of a file that an agent program wrote for its own use. An unreadable file gives an empty string,
 * so that it cannot fail the turn.
 */
export function recordText(path: string): string {
  try {
    return readIfPresent(path, LARGEST_RECORD)?.toString() ?? '';
  } catch {
    return '';
  }
}

/** The events in an agent program's record, from only the lines that contain `word`. */
export function eventsWith(word: string, path: string): object[] {
  const lines = recordText(path).split('\n');
  return lines.filter((line) => line.includes(word)).flatMap((line) => parseEvent(line) ?? []);
}
