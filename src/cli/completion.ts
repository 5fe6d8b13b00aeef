import { findCommand, optionNamesOf, wordsAfter } from './table/index.js';

/**
 * The candidates for the line's last word, which may be empty. The shell filters them by what has been typed.
 */
export function completions(line: string[]): string[] {
  const before = line.slice(line[0] === 'intent' ? 1 : 0, -1);
  const isOption = line.at(-1)?.startsWith('-');
  return isOption ? optionNamesOf(findCommand(before)).map((name) => `--${name}`) : wordsAfter(before);
}
