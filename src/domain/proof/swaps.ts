// Reads a title that asks to replace one thing with its like, such as "Use ZoneInfo instead of pytz".
import { caseless, escapePattern } from '../patterns.js';

export interface Swap {
  old: string;
  next: string;
}

const LEAD = /(?:the |all )?(?:deprecated )?['"`]?/;
/** The name of a function, a member or a package. */
const NAME = /[\w@$][\w@$./:-]*\w/;
const OLD = caseless`${LEAD}(?<old>${NAME})`;
const NEXT = caseless`${LEAD}(?<next>${NAME})`;
const WORDINGS = [
  caseless`\b(?:use|prefer) ${NEXT}.{0,40} (?:instead of|in place of|rather than|over) ${OLD}`,
  caseless`\breplace ${OLD}.{0,40} with ${NEXT}`,
  caseless`\b(?:migrate|switch) from ${OLD}.{0,40} to ${NEXT}`,
];

export function swapIn(title: string): Swap | undefined {
  const { old, next } = WORDINGS.map((wording) => wording.exec(title)?.groups).find(Boolean) ?? {};
  return old && next ? { old, next } : undefined;
}

/** The part of a name to look for. Code may reach `req.connection` through another name, such as `this`. */
export const memberOf = (name: string) => name.replace(/^\w+\.(?=\w+$)/, '');

export const usesName = (code: string, name: string) =>
  new RegExp(`(?<!\\w)${escapePattern(memberOf(name))}(?!\\w)`).test(code);
