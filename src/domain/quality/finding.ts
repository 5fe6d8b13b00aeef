import { anyOf } from '../patterns.js';

export interface Finding {
  dimension: 'completeness' | 'testability' | 'clarity';
  field: string;
  problem: string;
  /** The question that a person must answer to regain the points. */
  question: string;
  /** The `intent bead edit` options that record the answer. */
  fix: string;
  points: number;
  /** The vague word or placeholder that it is about. */
  word?: string;
}

const QUOTATION = /[`"“„「『]|(?:^|\s)'/;
const CODE_NAME = /\w\(|[a-z][A-Z]|[A-Za-z]_[A-Za-z]|\w\w\.[a-z]{2,4}\b/;
const FLAG_OR_ROUTE = /(?:^|\s)(?:--?[a-z]|\/[a-z])/;
const LITERAL = anyOf(QUOTATION, /\d|->|→/, CODE_NAME, FLAG_OR_ROUTE);

/**
 * True when the text names a value, path or identifier. It looks at punctuation, digits and letter case and
 * not at words, so it works in any human language.
 */
export const isConcrete = (text: string) => LITERAL.test(text);

export const isPath = (text: string) =>
  /[./\\]\S|\/$/.test(text) || /^[A-Z][a-z]+file$|^[A-Z]{5,}$/.test(text);
