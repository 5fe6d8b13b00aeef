import { structuredPatch } from 'diff';
import { clip } from '../text.js';

const CONTEXT_LINES = 2;
const MOST_LINES = 30;
const LONGEST_LINE = 160;
/** The characters that stay before the first difference of two long texts. */
const LEAD = 40;
/** Values with more changed lines than this have too little in common to be worth aligning. */
const MOST_EDITS = 500;

/** The length of the common prefix of two texts. */
export function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length += 1;
  return length;
}

/** Cuts two texts to `max` characters, so that the place where they first differ stays in both. */
export function clipApart(a: string, b: string, max: number): [string, string] {
  const shared = sharedStart(a, b);
  if (a === b || shared + LEAD < max || Math.max(a.length, b.length) <= max)
    return [clip(a, max), clip(b, max)];
  const from = shared - Math.max(LEAD, Math.floor(max / 4));
  const rest = (text: string) => clip(`…${text.slice(from).toWellFormed()}`, max);
  return [rest(a), rest(b)];
}

/** Makes trailing spaces, tabs and control characters visible, since they may be the only difference. */
const visible = (line: string) =>
  line
    .replace(/ +$/, (spaces) => '·'.repeat(spaces.length))
    .replace(/\p{Cc}/gu, (odd) => JSON.stringify(odd).slice(1, -1));

/**
 * Shortens the long rows of a diff. A removed line and the added line that replaces it are cut at the same
 * place, so that their first difference stays visible.
 */
function shortened(rows: readonly string[]): string[] {
  const removed = rows.filter((row) => row.startsWith('-'));
  const added = rows.filter((row) => row.startsWith('+'));
  const counts = { '-': 0, '+': 0 };
  return rows.map((row) => {
    const sign = row.charAt(0);
    if (sign !== '-' && sign !== '+') return `  ${clip(row.slice(1), LONGEST_LINE)}`.trimEnd();
    const otherSide = sign === '-' ? added : removed;
    const other = otherSide[counts[sign]] ?? '';
    counts[sign] += 1;
    const [line] = clipApart(row.slice(1), other.slice(1), LONGEST_LINE);
    return `${sign} ${visible(line)}`;
  });
}

/** Keeps only the start of each long run of removed or added lines, so that both sides of the diff fit. */
function withShortRuns(rows: readonly string[]): string[] {
  const longest = MOST_LINES / 3;
  const signAt = (at: number) => rows[at]?.charAt(0);
  let length = 0;
  return rows.flatMap((row, at) => {
    length = signAt(at) === signAt(at - 1) ? length + 1 : 1;
    if (length <= longest) return row;
    return signAt(at) === signAt(at + 1) ? [] : `${signAt(at)} … ${length - longest} more`;
  });
}

/** Cuts a diff to size. Each row is a sign, and then its text. */
export function shortDiff(given: readonly string[]): string {
  const all = shortened(given);
  const rows = all.length > MOST_LINES ? withShortRuns(all) : all;
  const rest = rows.length - MOST_LINES;
  return [...rows.slice(0, MOST_LINES), ...(rest > 0 ? [`  … ${rest} more lines`] : [])].join('\n');
}

/** The lines in which two texts differ: `-` for the first, and `+` for the second. */
export function diffOf(first: string, second: string): string {
  const options = { context: CONTEXT_LINES, maxEditLength: MOST_EDITS };
  const patch = structuredPatch('', '', `${first}\n`, `${second}\n`, '', '', options);
  const whole = () => {
    const [a, b] = clipApart(first, second, MOST_LINES * LONGEST_LINE);
    return [...a.split('\n').map((line) => `-${line}`), ...b.split('\n').map((line) => `+${line}`)];
  };
  const hunks = patch?.hunks.map(({ lines }) => lines) ?? [whole()];
  return shortDiff(hunks.flatMap((rows, at) => (at > 0 ? [' …', ...rows] : rows)));
}
