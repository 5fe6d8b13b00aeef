import { isJsonObject } from '../json.js';

/** The JSON object in an agent's answer: in its last fence, or else between its outer braces. */
export function objectIn(answer: string): Record<string, unknown> | undefined {
  const fenced = answer.split(/^```\w*\s*$/m).filter((_part, index) => index % 2 === 1);
  for (const text of [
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
