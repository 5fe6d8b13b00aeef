import type { FunctionOutline, Literal, Outline, Span } from '../proof/outline.js';
import { maskKeyLines } from '../secrets.js';
import { clip } from '../text.js';

const LONGEST_LINE = 160;
/**
 * How many lines of a long test are quoted before and after the line of interest. Those after it are quoted
 * only if its statement continues.
 */
const WINDOW = { before: 6, after: 3 };

/** A test's title as its file spells it: without those of its suites, and without pytest's parameters. */
export const titleInSource = (name: string) => name.replace(/^.* > /s, '').replace(/(?<=^\w+)\[.*/s, '');

/** A file's text, to be quoted by line. */
export class SourceText {
  private readonly lines: string[];
  /** Where each line starts. */
  private readonly starts = [0];

  constructor(
    readonly text: string,
    private readonly outline?: Outline,
  ) {
    this.lines = maskKeyLines(text).split('\n');
    for (const line of text.split('\n')) this.starts.push((this.starts.at(-1) ?? 0) + line.length + 1);
  }

  get literals(): readonly Literal[] {
    return this.outline?.literals ?? [];
  }

  /** Some lines as they stand, from the given one on. */
  linesFrom = (line: number, count: number): string[] => this.lines.slice(line - 1, line - 1 + count);

  /** One line, without its indentation. */
  codeAt = (line: number): string => clip(this.lines[line - 1]?.trim() ?? '', LONGEST_LINE);

  /** The numbers of the lines that hold a match. */
  linesMatching = (pattern: RegExp): number[] =>
    this.lines.flatMap((text, index) => (pattern.test(text) ? index + 1 : []));

  functionAt = (line: number): FunctionOutline | undefined => this.innermost(this.outline?.functions, line);

  isImport = (line: number) => this.innermost(this.outline?.imports, line) !== undefined;

  isInTest = (line: number) => this.innermost(this.outline?.tests, line) !== undefined;

  /** False for a line that is blank, or that starts a comment or lies in one. */
  holdsCode(line: number): boolean {
    const first = this.firstOffset(line);
    const isComment = this.outline?.comments.some(({ start, end }) => start <= first && first < end);
    return this.codeAt(line) !== '' && !isComment;
  }

  /** The line on which the test with this title starts. */
  lineOfTest(title: string): number | undefined {
    const test = this.outline?.tests.find((each) => each.name === title || each.name.slice(1, -1) === title);
    return test && this.lineAt(test.start);
  }

  /**
   * The source of the test that holds a line, with line numbers. A long test is cut down to its first line
   * and the lines near the given one.
   */
  testAt(line: number, { marked = true } = {}): string {
    const span = this.innermost(this.outline?.tests, line) ?? this.functionAt(line);
    const first = span ? this.lineAt(span.start) : Math.max(1, line - 2);
    const last = span ? this.lineAt(span.end - 1) : Math.min(this.lines.length, line + 2);
    const from = Math.max(first, line - WINDOW.before);
    const goesOn = /[([{,\\]$/.test(this.codeAt(line)) || this.codeAt(line + 1).startsWith('.');
    const to = Math.min(last, marked ? line + (goesOn ? WINDOW.after : 0) : from + WINDOW.before);
    const numbers = Array.from({ length: Math.max(0, to - from + 1) }, (_, index) => from + index);
    const shown = (from > first ? [first, ...numbers] : numbers).filter((each) => this.codeAt(each) !== '');
    const margin = Math.min(...shown.map((each) => this.indentOf(each)));
    const row = (each: number) => {
      const text = clip(this.lines[each - 1]?.slice(margin).trimEnd() ?? '', LONGEST_LINE);
      return `${marked && each === line ? '>' : ' '}${String(each).padStart(String(to).length)}| ${text}`;
    };
    return shown.map(row).join('\n');
  }

  private indentOf = (line: number) => Math.max(0, this.lines[line - 1]?.search(/\S/) ?? 0);

  private firstOffset = (line: number) => (this.starts[line - 1] ?? 0) + this.indentOf(line);

  private lineAt = (offset: number) => this.starts.findLastIndex((start) => start <= offset) + 1;

  /** The shortest span that overlaps the line. */
  private innermost<S extends Span>(spans: readonly S[] = [], line: number): S | undefined {
    const first = this.firstOffset(line);
    const around = spans.filter(({ start, end }) => start < (this.starts[line] ?? 0) && first < end);
    return around.sort((a, b) => a.end - a.start - (b.end - b.start))[0];
  }
}
