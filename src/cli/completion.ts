import { findCommand, optionNamesOf, wordsAfter } from './table/index.js';

/** What may stand in place of the last word, which may be empty. The shell keeps those that it starts. */
export function completions(line: string[]): string[] {
  const before = line.slice(line[0] === 'intent' ? 1 : 0, -1);
  const isOption = line.at(-1)?.startsWith('-');
  return isOption ? optionNamesOf(findCommand(before)).map((name) => `--${name}`) : wordsAfter(before);
}
