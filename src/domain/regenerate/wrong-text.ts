// Finds a fault in data, such as a message or a table. Coverage cannot locate such a fault, but the faulty
// text appears in the actual value of the failing test.
import type { SourceText } from '../failure/source.js';
import { sharedStart } from '../failure/value-diff.js';
import type { FailedTest } from '../shapes/evidence.js';
import type { QuotedSuspect } from './investigation.js';

const SHORTEST_TEXT = 4;

/**
 * Finds the longest string literal in these files that appears in the actual value at the point where it
 * first differs, and that is not in the expected value.
 */
export function wrongText(
  { expected, actual }: Pick<FailedTest, 'expected' | 'actual'>,
  sources: ReadonlyMap<string, SourceText>,
): QuotedSuspect | undefined {
  if (expected === undefined || actual === undefined) return undefined;
  const differsAt = sharedStart(expected, actual);
  const isWrong = (text: string) => {
    const start = actual.lastIndexOf(text, differsAt);
    return start >= 0 && start + text.length > differsAt && !expected.includes(text);
  };
  const found = [...sources].flatMap(([file, source]) =>
    source.literals.flatMap(({ value, line }) => {
      const text = value.replace(/\\(?=['"`])/g, '');
      const isKeyword = /^(?:true|false|null|undefined|None|object|string|number|function)$/i.test(text);
      return text.length >= SHORTEST_TEXT && !isKeyword && isWrong(text) ? { file, source, line, text } : [];
    }),
  );
  const [longest] = found.sort((a, b) => b.text.length - a.text.length);
  if (!longest) return undefined;
  const { file, line, source } = longest;
  const why = 'the wrong value holds this text, and the expected one does not';
  return { file, line, function: source.functionAt(line)?.name ?? '', why, code: source.codeAt(line) };
}

/**
 * Adds the wrong text as the second suspect, or as the first if the first suspect is the function that holds
 * it.
 */
export function withWrongText(suspects: QuotedSuspect[], text: QuotedSuspect | undefined): QuotedSuspect[] {
  if (!text) return suspects;
  const isOther = (suspect: QuotedSuspect) =>
    suspect.file !== text.file || suspect.function !== text.function;
  return [...suspects.slice(0, 1).filter(isOther), text, ...suspects.slice(1).filter(isOther)];
}
