// Tells the values that were made up for an example from those that any code may hold.
import { oneLine } from '../text.js';
import type { ExampleData } from './examples.js';
import type { Mapping } from './outline.js';

/** A well-known name that has digits in it, and so is not an id that was made up for an example. */
export const STANDARD_NAME = /^(?:win|utf|sha|base|md|x|arm|u?int|float|ipv|http|latin|es|v)-?\d+$/i;

export const isNumber = (value: string) => /^\d+(?:\.\d+)?$/.test(value);
/**
 * True for a number up to 2, a single character or a boolean. Ordinary code uses these as base cases and
 * separators, so they are no sign of hard-coding.
 */
export const isTrivial = (value: string) =>
  isNumber(value) ? Number(value) <= 2 : value.length <= 1 || value === 'true' || value === 'false';
/**
 * True for a value that looks like a serial number, with six or more different digits. A round number, which
 * could be a limit, has fewer.
 */
export const isSerial = (value: string) => new Set(value.match(/\d/g)).size >= 6 && value !== '0123456789';
export const wordsIn = (value: string): string[] => value.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
/** True for a single plain word, which the code may well have to know. */
export const isKeyword = (value: string) => /^[a-z]+$/i.test(value);
/** Text that someone made up for an example, as against a keyword that the code has to know. */
export const isFreeText = (value: string) => /\S\s+\S/.test(value) || wordsIn(value).length > 2;

/**
 * True when the answer looks computed from the input, because it holds all the input's words. A title's slug
 * is an example.
 */
export function isDerived(input: string, answer: string): boolean {
  const given = wordsIn(input);
  const kept = new Set(wordsIn(answer));
  return input !== answer && given.length > 1 && given.every((word) => kept.has(word));
}

export class Examples {
  private readonly byInput = new Map<string, ExampleData[]>();

  constructor(readonly all: readonly ExampleData[]) {
    for (const example of all)
      for (const input of example.inputs) {
        if (!this.byInput.has(input)) this.byInput.set(input, []);
        this.byInput.get(input)?.push(example);
      }
  }

  /**
   * The example whose input and answer both appear in a mapping. An example from a check is preferred to one
   * from a test.
   */
  heldBy({ inputs, answers }: Mapping): ExampleData | undefined {
    if (!inputs.every((input) => isTrivial(input) || this.byInput.has(input))) return undefined;
    const candidates = inputs.flatMap((input) => this.byInput.get(input) ?? []);
    const held = candidates.filter((example) => example.answers.some((answer) => answers.includes(answer)));
    return held.find(({ fromTest }) => !fromTest) ?? held[0];
  }
}

export const quoted = (values: readonly string[]) =>
  values.map((value) => JSON.stringify(oneLine(value, 60))).join(', ');
