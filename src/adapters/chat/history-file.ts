import type { Message } from '../../domain/chat/triage/types.js';
import { IntentError } from '../../domain/errors.js';
import { MB, readText } from '../files/read.js';
import { field, items, text } from '../import/json-fields.js';

const FIX = 'Write a JSON list of {"author", "text"}, one such object a line, or lines of "author: text".';

function recordsIn(content: string, path: string): unknown[] {
  const lines = content.split(/[\r\n]+/).filter((line) => line.trim() !== '');
  if (!/\.jsonl?$/i.test(path) && !/^\s*(?:\{|\[\s*[{\]"])/.test(content)) return lines;
  try {
    if (lines.length > 1 && lines.every((line) => /^\s*\{.*\}\s*$/.test(line)))
      return lines.map((line) => JSON.parse(line));
    const value: unknown = JSON.parse(content);
    if (Array.isArray(value)) return value;
    return field(value, 'messages') ? items(value, 'messages') : [value];
  } catch (error) {
    throw new IntentError('bad_history', `${path} is not valid JSON: ${(error as Error).message}`, FIX);
  }
}

function toMessage(record: unknown, where: string): Message {
  if (typeof record === 'string') {
    const [, author = 'someone', said = record] = /^\s*@?([^:]{1,40}): (.*)$/s.exec(record) ?? [];
    return { author, text: said };
  }
  if (field(record, 'text', 'content', 'message') === undefined)
    throw new IntentError('bad_history', `${where} has no text.`, FIX);
  const author = field(record, 'author', 'user');
  const time = field(record, 'at', 'timestamp');
  const at = time === undefined ? undefined : new Date(time as string | number).getTime();
  if (Number.isNaN(at))
    throw new IntentError(
      'bad_history',
      `${where} has a time that cannot be read.`,
      'Write it as 2030-01-31T09:00:00Z.',
    );
  return {
    author: text(record, 'author', 'user') || text(author, 'username', 'name') || 'someone',
    text: text(record, 'text', 'content', 'message'),
    from: field(record, 'bot') === true || field(author, 'bot') === true ? 'bot' : undefined,
    at,
  };
}

/** The messages of a `--history` file, oldest first. */
export function readHistory(path: string): Message[] {
  return recordsIn(readText(path, 2 * MB), path).map((record, index) =>
    toMessage(record, `Message ${index + 1} of ${path}`),
  );
}
