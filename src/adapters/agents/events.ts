// The tools write one JSON object a line, to stdout and to the records that they keep of a conversation.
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

/** The text of a file that a tool wrote for itself. It is empty if the file cannot be read, which fails no turn. */
export function recordText(path: string): string {
  try {
    return readIfPresent(path, LARGEST_RECORD)?.toString() ?? '';
  } catch {
    return '';
  }
}

/** The events in a tool's record whose line holds a word. */
export function eventsWith(word: string, path: string): object[] {
  const lines = recordText(path).split('\n');
  return lines.filter((line) => line.includes(word)).flatMap((line) => parseEvent(line) ?? []);
}
