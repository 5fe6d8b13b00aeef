import { pattern } from '../patterns.js';
import type { FailedTest } from '../shapes/evidence.js';
import { isQuotedSource } from './diagnose.js';
import { indentOf } from './formats/format.js';

export interface ComparedValues {
  expected?: string;
  actual?: string;
}

const both = (expected?: string, actual?: string) =>
  expected !== undefined && actual !== undefined && expected !== actual ? { expected, actual } : undefined;

/**
 * The value after a label such as `Expected:`. If the rest of that line is empty or opens a YAML block, the
 * value is the indented lines below.
 */
function labelled(lines: readonly string[], label: RegExp): string | undefined {
  const at = lines.findIndex((line) => label.test(line.trim()));
  const line = lines[at];
  if (line === undefined) return undefined;
  const value = line.trim().replace(label, '').trim().replace(/,$/, '');
  if (/^"?[{[]$|^\[(?:Object|Array)\]$/.test(value)) return undefined;
  if (!/^(?:[|>][+-]?)?$/.test(value)) return value;
  const below = lines.slice(at + 1, at + 40);
  const end = below.findIndex((next) => next !== '' && indentOf(next) <= indentOf(line));
  const block = below.slice(0, end < 0 ? undefined : end).map((next) => next.trim());
  return block.join(value ? '\n' : ', ') || undefined;
}

const LABELS = [
  [/^Expected(?: \w+){0,2}:/, /^Received(?: \w+){0,2}:/],
  [/^(?:expected|wanted|want):/, /^(?:actual|found|got) {0,2}:/],
  // Rust does not say which side is which. By custom the result is on the left.
  [/^right:/, /^left:/],
] as const;

const HUNK = /^(?:@@ |--$)/;

/**
 * False for text that was cut from the middle of an object. A plain line of text counts as balanced, whatever
 * brackets it holds.
 */
function isBalanced(text: string): boolean {
  if (!/"\w+": /.test(text)) return true;
  const brackets = text.replace(/"[^"]*"/g, '');
  return /^[\w ]*[{[]/.test(brackets) && brackets.split(/[{[]/).length === brackets.split(/[}\]]/).length;
}

/**
 * Rebuilds the expected and actual values from a diff. Its heading says which of them `+` and `-` stand for.
 * If the diff is partial, each value holds only the lines that differ.
 */
function fromDiff(lines: readonly string[]): ComparedValues | undefined {
  const at = lines.findIndex((line) =>
    /^(?:- Expected\b|\+ actual - expected|\+ expected - actual)/.test(line.trim()),
  );
  const heading = lines[at];
  if (heading === undefined) return undefined;
  const below = lines.slice(at + 1, at + 80).map((line) => line.slice(indentOf(heading)));
  const rows = below.slice(below.indexOf('') + 1);
  const end = rows.findIndex((row) => !/^(?:[-+ ]|@@)/.test(row) || /^ +(?:at |\^|\+ expected)/.test(row));
  const diff = rows.slice(0, end < 0 ? undefined : end);
  const side = (other: string) => {
    const own = diff.filter((row) => !row.startsWith(other) && !HUNK.test(row));
    const text = (kept: string[]) => kept.map((row) => row.slice(1).trim()).join(' ');
    const isWhole = !diff.some((row) => HUNK.test(row)) && isBalanced(text(own));
    if (isWhole) return text(own);
    return `… ${text(own.filter((row) => !row.startsWith(' '))).replace(/,$/, '')} …`.replace('  ', ' ');
  };
  return heading.includes('+ expected') ? both(side('-'), side('+')) : both(side('+'), side('-'));
}

const EQUALS = /be|(?:deeply |strictly )?equal/;
const EXPECTED_LABEL = /(?:[Ee]xpected|want):?/;
const GOT_LABEL = /[,;]? (?:but )?got:?/;
const ASSERTION_PHRASE = /.{0,300} to (?:be|have) /;
const SENTENCES = [
  /^(?:E +)?(?:AssertionError: )?assert (?<actual>.+?) (?:==|is) (?!not )(?<expected>.+)/,
  /^AssertionError: (?:\w+ differ: )?(?<actual>.+?) != (?<expected>.+)/,
  /^(?<actual>\S.{0,200}?) !== (?<expected>.+)/,
  pattern`\bexpected (?<actual>.{1,300}?) to ${EQUALS} (?![a-z]+ [^/])(?<expected>.+?)(?: \/\/ .*)?$`,
  /\bexpected: ?<(?<expected>.{0,300}?)> but was: ?<(?<actual>.*)>/,
  /(?:\) =|\bgot:?) (?<actual>.{1,300}?)[,;]? (?:want(?:ed)?|expected):? (?<expected>.+)/,
  pattern`\b${EXPECTED_LABEL} (?!${ASSERTION_PHRASE})(?<expected>.{1,300}?)${GOT_LABEL} (?<actual>.+)`,
];

function fromSentence(lines: readonly string[]): ComparedValues | undefined {
  for (const sentence of SENTENCES) {
    const groups = lines.map((line) => sentence.exec(line.trim())?.groups).find(Boolean);
    if (groups) return both(groups.expected, groups.actual);
  }
  return undefined;
}

/**
 * True when the quoted Python source puts the expected value first, as in `assert 3 == total`. Python prints
 * the two sides in the order of the source, so they then have to be swapped.
 */
function expectedComesFirst(lines: readonly string[]): boolean {
  return lines.some((line) => {
    const bare = line.slice(0, 500).replace(/"[^"]*"|'[^']*'|\b(?:None|True|False)\b/g, '0');
    const [, first, second] = /^>? +(?:assert (.+?) == |self\.assertEqual\()(.*)/.exec(bare) ?? [];
    if (first) return /^(?:[^A-Za-z]+|expected\w*|want\w*)$/.test(first) && /^[A-Za-z_]/.test(second ?? '');
    return /^(?:[^A-Za-z]+|expected\w*|want\w*), *[A-Za-z_]/.test(second ?? '');
  });
}

/** What a failed assertion wanted and what it got, as the tool printed them. */
export function valuesIn(all: readonly string[]): ComparedValues {
  const lines = all.filter((line) => !isQuotedSource(line));
  const pairs = LABELS.map(([expected, actual]) => both(labelled(lines, expected), labelled(lines, actual)));
  const marked = pairs.find(Boolean) ?? fromDiff(lines);
  if (marked) return marked;
  const { expected, actual } = fromSentence(lines) ?? {};
  return expectedComesFirst(all) ? { expected: actual, actual: expected } : { expected, actual };
}

/** True for a value that reads well inside a sentence. */
export const isShortValue = (value: string) => value.length <= 100 && !value.includes('\n');

/**
 * The messages of a failed equality assertion in Vitest and Chai, in Jest, and in Node. Each of them shows
 * which value is the expected one.
 */
const EQUALITY = [
  /^AssertionError: expected .* to (?:be|(?:deeply |strictly )?equal) (?![a-z]+ [^/])/,
  /\bexpect\(received\)\.(?:toBe|toEqual|toStrictEqual)\(expected\)/,
  /\bExpected values to be (?:strictly|loosely) (?:deep-)?equal/,
];

/** The two values of a test that asked for them to be equal, if they are short and whole. */
export function equalValues({
  message = '',
  expected,
  actual,
}: FailedTest): Required<ComparedValues> | undefined {
  if (expected === undefined || actual === undefined || / not /.test(message.replace(/'.*'/, '')))
    return undefined;
  const isWhole = [expected, actual].every((value) => isShortValue(value) && !value.startsWith('…'));
  return isWhole && EQUALITY.some((wording) => wording.test(message)) ? { expected, actual } : undefined;
}
