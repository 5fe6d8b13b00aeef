import { STAND_INS, type TextEdit } from '../../../domain/proof/outline.js';
import type { Node } from '../grammar.js';

export const insert = (at: number, text: string): TextEdit => ({ start: at, end: at, text });

/** Puts a statement straight after a block's opening brace. */
export const atStartOf = (block: Node, statement: string) => [insert(block.startIndex + 1, ` ${statement} `)];

/** The edits that make a function return each stand-in. */
export const withStandIns = (returning: (value: string) => TextEdit[] | undefined) =>
  Object.fromEntries(STAND_INS.map((value) => [value, returning(value)]));
