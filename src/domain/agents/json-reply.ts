import { isJsonObject } from '../json.js';

/** Each opening costs a parse, so only the last ones of a long answer are tried. */
const MOST_OPENINGS = 100;

/** The texts that may be an object which ends the answer. Code that it quotes earlier may have braces too. */
function closingCandidates(answer: string): string[] {
  const text = answer.trimEnd();
  if (!text.endsWith('}')) return [];
  const openings = [...text.matchAll(/\{\s*"/g)].slice(-MOST_OPENINGS);
  return openings.map(({ index }) => text.slice(index));
}

/** The JSON object in an agent's answer: at its end, or in its last fence, or else between its outer braces. */
export function objectIn(answer: string): Record<string, unknown> | undefined {
  const fenced = answer.split(/^```\w*\s*$/m).filter((_part, index) => index % 2 === 1);
  for (const text of [
    ...closingCandidates(answer),
    ...fenced.toReversed(),
    answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1),
  ]) {
    try {
      const value: unknown = JSON.parse(text);
      if (isJsonObject(value)) return value;
    } catch {
      // This candidate is not JSON, so the next one is tried.
    }
  }
  return undefined;
}
