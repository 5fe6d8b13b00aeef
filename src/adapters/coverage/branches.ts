// Names the branches of a function that line coverage alone cannot tell apart.
import type { Token } from './tokens.js';

export interface Branch {
  token: Token;
  name: string;
  /** The branch was taken if the code at this offset ran, and ran more often than the code at `unless`. */
  offset: number;
  unless?: number;
}

const LONGEST_CONDITION = 2000;

/** The offset of the `if` whose body starts at `start`. */
function ifBefore(code: string, start: number): number | undefined {
  const from = Math.max(0, start - LONGEST_CONDITION);
  const head = code.slice(from, start).trimEnd();
  if (!head.endsWith(')')) return undefined;
  let depth = 0;
  for (let at = head.length - 1; at >= 0; at -= 1) {
    if (head[at] === ')') depth += 1;
    if (head[at] === '(') depth -= 1;
    if (depth > 0) continue;
    const before = head.slice(0, at).trimEnd();
    return /(?:^|\W)if$/.test(before.slice(-3)) ? from + before.length - 2 : undefined;
  }
  return undefined;
}

/** The branches that the block at `start` makes, given the tokens of its function. */
export function branchesAt(start: number, code: string, tokens: readonly Token[]): Branch[] {
  const firstAt = tokens.findIndex(({ offset }) => offset >= start);
  const first = tokens[firstAt];
  const previous = firstAt < 0 ? tokens.at(-1) : tokens[firstAt - 1];
  const branches: Branch[] = [];
  if (first && first.line === previous?.line)
    branches.push({ token: first, name: `column ${first.column} ran`, offset: first.offset });
  const isOperand = /^(?:&&|\|\||\?\?)/.test(code.slice(start, start + 3).trimStart());
  if (first && isOperand) {
    const name = `column ${first.column} was skipped`;
    branches.push({ token: first, name, offset: start - 1, unless: start });
  }
  const keyword = ifBefore(code, start);
  const token = keyword === undefined ? undefined : tokens.find(({ offset }) => offset >= keyword);
  if (token && token.offset < start)
    branches.push({ token, name: 'the condition was false', offset: token.offset, unless: start });
  return branches;
}
