import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { Excerpt } from '../../domain/failure/excerpt.js';
import { type LogReading, readLines } from '../../domain/failure/log.js';
import { WholeLog } from '../../domain/failure/whole-log.js';
import { maskSecrets } from '../../domain/secrets.js';
import { ownFiles, withoutRoot } from './own-files.js';

type Input = AsyncIterable<Uint8Array | string>;

/**
 * How much of a log's start is needed to tell XML from text. Smaller chunks from a pipe are joined up to
 * this.
 */
const OPENING = 4096;

async function* decoded(input: Input): AsyncGenerator<string> {
  // Decode leniently. Programs under test print invalid bytes, which must not make the whole log unreadable.
  const decoder = new TextDecoder();
  let held = '';
  for await (const chunk of input) {
    held += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
    if (held.length < OPENING) continue;
    yield held;
    held = '';
  }
  yield held;
}

async function xmlReader(opening: string, into: Excerpt) {
  if (opening.slice(0, 200).split('\0').length > 4)
    throw new IntentError(
      'not_utf8',
      'The log is not UTF-8 text.',
      'Save it as UTF-8, as `| Out-File -Encoding utf8` does.',
    );
  if (!/<testsuites?[\s>]/.test(opening.slice(0, OPENING))) return () => {};
  const { junitAsText } = await import('./junit.js');
  return junitAsText((text) => into.add(text));
}

/** Reads a test or build log of any size. `log` is its masked text, in pieces. */
export async function readLog(
  ctx: Context,
  input: Input,
  root: string,
): Promise<LogReading & { log: string[] }> {
  const plain = new Excerpt();
  const junit = new Excerpt();
  const whole = new WholeLog();
  let addXml: ((chunk: string) => void) | undefined;
  const ends = { feed: false, return: false };
  for await (const text of decoded(input)) {
    ends.feed ||= text.includes('\n');
    ends.return ||= /\r./.test(text);
    addXml ??= await xmlReader(text, junit);
    addXml(text);
    plain.add(text);
    whole.add(text);
  }
  const cases = junit.lines();
  // A lone carriage return redraws a progress bar, so such a log would be read as its last line.
  if (ends.return && !ends.feed && cases.length === 0)
    throw new IntentError('bad_line_ends', "The log's lines end in CR alone.", 'Save it with LF or CRLF.');
  const lines = plain.lines();
  const scrub = (text: string) => withoutRoot(maskSecrets(text, ctx.env), root);
  const text = scrub((cases.length > 0 ? cases : lines).join('\n'));
  return { ...readLines(text.split('\n'), ownFiles(root)), log: whole.read(lines).map(scrub) };
}
