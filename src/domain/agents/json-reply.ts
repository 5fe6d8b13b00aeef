import { parseJsonObject } from '../json.js';

/** Each opening costs a parse, so only the last ones of a long answer are tried. */
const MOST_OPENINGS = 100;

/**
 * The JSON objects in an agent's answer, the likeliest first: those in fences, from the last one back, and then
 * the one that its last brace closes. Code that the answer quotes before that may have braces too.
 */
export function objectsIn(answer: string): Record<string, unknown>[] {
  const fenced = answer.split(/^```\w*\s*$/m).filter((_part, index) => index % 2 === 1);
  const closed = answer.slice(0, answer.lastIndexOf('}') + 1);
  const openings = [...closed.matchAll(/\{\s*"/g)].slice(-MOST_OPENINGS).map(({ index }) => index);
  const unfenced = [closed.indexOf('{'), ...openings].map((index) => closed.slice(index));
  return [...fenced.toReversed(), ...unfenced].map(parseJsonObject).filter((object) => object !== undefined);
}

export const objectIn = (answer: string): Record<string, unknown> | undefined => objectsIn(answer)[0];
