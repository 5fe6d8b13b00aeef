// Reads the tokens and cost that an agent's command reports in the INTENT_USAGE lines at the end of its
// output.
import * as v from 'valibot';
import { parseJsonObject } from '../json.js';
import { describeIssue } from '../shapes/common.js';
import { Usage } from '../shapes/usage.js';
import { totalUsage } from './usage.js';

/** The limit on a figure. It is more than any turn uses, and small enough for sums to stay exact. */
const LARGEST_FIGURE = 1e12;

export interface StatedUsage {
  usage: Usage;
  /** Why a line was left out, as a phrase for each such line. */
  problems: string[];
}

/** Gives the usage, or a phrase that says what is wrong with the line. */
function readLine(text: string): Usage | string {
  const value = parseJsonObject(text);
  if (!value) return 'it is not a JSON object';
  // A tool such as jq writes null for a figure that it did not find.
  const given = Object.entries(value).filter(([, figure]) => figure !== null);
  const parsed = v.safeParse(Usage, Object.fromEntries(given));
  if (!parsed.success) return describeIssue(parsed.issues[0]);
  const figures = Object.values(parsed.output);
  if (figures.length === 0) return 'it has none of input_tokens, output_tokens and cost_usd';
  if (figures.some((figure) => figure > LARGEST_FIGURE)) return 'a figure is too large to be true';
  return parsed.output;
}

/** Adds up the lines that are well formed. */
export function statedUsage(lines: readonly string[]): StatedUsage {
  const read = lines.map(readLine);
  return {
    usage: totalUsage(read.filter((line) => typeof line !== 'string')),
    problems: read.filter((line) => typeof line === 'string'),
  };
}
