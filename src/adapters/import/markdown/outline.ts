// Plans break CommonMark in ways that would hide tasks from a conforming parser: children that are not
// indented enough, `[ ]*` and `[~]` boxes, fences nested at equal length. So they are read by indentation.
import { IntentError } from '../../../domain/errors.js';

export interface Block {
  kind: 'item' | 'text' | 'code';
  text: string;
  line: number;
  indent: number;
  /** The mark in its checkbox, lower-cased. A space when open. */
  box?: string;
  /** `[ ]*` */
  optional?: boolean;
  /** Its number in an ordered list. */
  number?: string | undefined;
  children: Block[];
}

export interface Section {
  title: string;
  level: number;
  line: number;
  parent?: Section | undefined;
  blocks: Block[];
}

const MAX_DEPTH = 32;
const MAX_LINE = 20_000;
/**
 * A line shorter than this was ended on purpose rather than wrapped, unless it ends in a word such as "the".
 */
const NARROWEST_WRAP = 64;
const DANGLING = /(?:[,(]|\b(?:an?|the|in|to|for|of|from|with|and|or|at|on|by))$/;
const HEADING = /^(#{1,6})(?:\s+(\S.*))?$/;
const BULLET = /^(?:[-*+•]|(\d{1,9})[.)])(?:\s+|(?=\[))/;
const BOX = /^\[ ?([ xX~/>!?✓✔-]?) ?\](?![(\]])(\\?\*(?=\s|\d))?/;
const FENCE = /^(`{3,}(?=[^`]*$)|~{3,})(.*)$/;
/** The line under a table's headings, as in `--- | :-:`. */
const TABLE_RULE = /^(?=[^|]*\|)(?=[^-]*-)[ :|-]+$/;
const OWN_LINE = /^(?:[|>]|[*_]{0,2}\p{L}[\p{L} ]{0,30}[*_]{0,2}[:：]|\*\*(?:given|when|then|and)\b)/iu;

export function readBox(text: string): Pick<Block, 'box' | 'optional' | 'text'> {
  const [all, mark, star] = BOX.exec(text) ?? [];
  if (all === undefined) return { text };
  return {
    box: (mark || ' ').toLowerCase(),
    optional: star !== undefined,
    text: text.slice(all.length).trim(),
  };
}

export const hasBox = (line: string) => BULLET.test(line) && BOX.test(line.replace(BULLET, ''));

/**
 * True if `line` is a wrapped continuation of `previous`. After a box, a line that starts a new sentence is a
 * separate paragraph if the box's title looks complete.
 */
function continues(previous: Block, line: string): boolean {
  if (OWN_LINE.test(line) || previous.text.startsWith('|')) return false;
  if (previous.box === undefined) return true;
  const isNewSentence = /^[^\p{Ll}\d([]/u.test(line);
  const [word = ''] = line.split(' ', 1);
  const hadRoom = previous.text.length + word.length < NARROWEST_WRAP && !DANGLING.test(previous.text);
  return !isNewSentence || !(hadRoom || /(?:[.!?。]|\*\*)$/.test(previous.text.slice(-2)));
}

/** False for a list item or a heading, unless its mark is the whole of a first cell. */
function mayBeRow(text: string): boolean {
  const isOtherBlock = [BULLET, BOX, HEADING].some((mark) => mark.test(text)) && !/^[-#] +\|/.test(text);
  return text.includes('|') && !isOtherBlock;
}

const countPipes = (row: string) => row.split('|').length - 1;

class OutlineReader {
  readonly sections: Section[] = [{ title: '', level: 0, line: 1, blocks: [] }];
  private open: Block[] = [];
  private last: Block | undefined;
  /** The row of headings of the table that is being read, if that has no outer pipe. */
  private bareHead: string | undefined;
  private fence: { block: Block; marks: string; depth: number; owner: Block | undefined } | undefined;

  /** `unclosed` is the line of a fence that is known never to close. */
  constructor(
    private readonly source: string,
    private readonly unclosed?: number,
  ) {}

  /** The line of the fence that is still open. */
  get openFence(): number | undefined {
    return this.fence?.block.line;
  }

  read(raw: string, line: number, next = ''): void {
    const indent = raw.slice(0, raw.length - raw.trimStart().length).replaceAll('\t', '    ').length;
    if (this.inFence(raw, raw.trim(), indent)) return;
    const text = this.withOuterPipe(raw.trim(), next.trim());
    if (text.length > MAX_LINE) throw this.refuse(line, `is over ${MAX_LINE} characters long`);
    const heading = HEADING.exec(text);
    const fence = FENCE.exec(text);
    const bullet = BULLET.exec(text);
    const place = { line, indent, children: [] };
    const previous = this.last;
    this.last = undefined;
    if (previous && this.underlines(previous, text)) return;
    if (text === '' || /^([-*_])(?: ?\1){2,}$/.test(text)) return;
    if (heading && (indent < 2 || this.open.length === 0))
      this.start(heading[2] ?? '', heading[1]?.length ?? 1, line);
    else if (fence) {
      const block = this.add({ kind: 'code', text, ...place });
      this.fence = { block, marks: fence[1] ?? '', depth: 1, owner: this.open.at(-1) };
    } else if (bullet || BOX.test(text)) {
      this.last = this.add({
        kind: 'item',
        number: bullet?.[1],
        ...place,
        ...readBox(text.slice(bullet?.[0].length ?? 0)),
      });
      this.open.push(this.last);
      if (this.open.length > MAX_DEPTH) throw this.refuse(line, `nests over ${MAX_DEPTH} deep`);
    } else if (previous && continues(previous, text)) {
      previous.text += ` ${text}`;
      this.last = previous;
    } else this.last = this.add({ kind: 'text', text, ...place });
  }

  /** A table may leave out the pipe that opens each row. Its rows get one here, so that all tables read alike. */
  private withOuterPipe(text: string, next: string): string {
    const isBareHead = !text.startsWith('|') && TABLE_RULE.test(next);
    if (!mayBeRow(text)) this.bareHead = undefined;
    else if (isBareHead) this.bareHead ??= text;
    if (this.bareHead === undefined) return text;
    // A row that opens with a pipe has its outer one, unless it then lacks a cell, which is an empty first one.
    const hasOuterPipe = text.startsWith('|') && countPipes(text) > countPipes(this.bareHead);
    return hasOuterPipe ? text : `| ${text}`;
  }

  /** Makes a heading of the line before a row of `=` or `-`. */
  private underlines(previous: Block, text: string): boolean {
    const blocks = this.sections.at(-1)?.blocks;
    if (previous.kind !== 'text' || blocks?.at(-1) !== previous) return false;
    // Treat `---` as an underline only below a short title. Many authors put a rule straight under a
    // sentence.
    const isSubheading = /^-{3,}$/.test(text) && /^[^.:*|]{1,80}$/.test(previous.text);
    if (!isSubheading && !/^={3,}$/.test(text)) return false;
    blocks.pop();
    this.start(previous.text, isSubheading ? 2 : 1, previous.line);
    return true;
  }

  private inFence(raw: string, text: string, indent: number): boolean {
    const { fence } = this;
    if (!fence) return false;
    const mayEnd = fence.block.line === this.unclosed || (fence.owner && indent <= fence.owner.indent);
    const endsOwner = mayEnd && (hasBox(text) || /^##+ /.test(text));
    const [, marks = '', info = ''] = FENCE.exec(text) ?? [];
    if (marks === fence.marks && info.trim() !== '') fence.depth++;
    else if (marks.startsWith(fence.marks) && info.trim() === '') fence.depth--;
    if (!endsOwner)
      fence.block.text += `\n${indent >= fence.block.indent && !raw.includes('\t') ? raw.slice(fence.block.indent) : raw}`;
    if (endsOwner || fence.depth === 0) this.fence = undefined;
    return !endsOwner;
  }

  private start(title: string, level: number, line: number): void {
    let parent = this.sections.at(-1);
    while (parent && parent.level >= level) parent = parent.parent;
    this.sections.push({ title: title.replace(/ #+$/, ''), level, line, parent, blocks: [] });
    this.open = [];
  }

  private add(block: Block): Block {
    // One extra space is a typing slip, and does not make the item a child.
    while (block.indent <= (this.open.at(-1)?.indent ?? -2) + 1) this.open.pop();
    (this.open.at(-1)?.children ?? this.sections.at(-1)?.blocks)?.push(block);
    return block;
  }

  private refuse(line: number, problem: string): IntentError {
    return new IntentError('too_large', `${this.source}:${line} ${problem}.`, 'Split that part of the plan.');
  }
}

/** The lines of a text, with its front matter and the comments that start a line blanked. */
export function visibleLines(text: string): string[] {
  const lines = text.split(/\r\n?|\n/);
  const matter = lines[0] === '---' && /^\w+:/.test(lines[1] ?? '') ? lines.indexOf('---', 1) : -1;
  const lastClose = lines.findLastIndex((line) => line.includes('-->'));
  let inComment = false;
  return lines.map((line, index) => {
    inComment ||= index > matter && index <= lastClose && line.trimStart().startsWith('<!--');
    const hidden = index <= matter || inComment;
    if (line.includes('-->')) inComment = false;
    return hidden ? '' : line;
  });
}

/** A Markdown file's sections in order, the first being whatever stands above the first heading. */
export function readOutline(text: string, source: string): Section[] {
  const lines = visibleLines(text);
  const readWith = (reader: OutlineReader) => {
    lines.forEach((line, index) => reader.read(line, index + 1, lines[index + 1]));
    return reader;
  };
  const { sections, openFence } = readWith(new OutlineReader(source));
  // A fence that is never closed would hide the rest of the plan, so it ends at the next heading or box.
  return openFence === undefined ? sections : readWith(new OutlineReader(source, openFence)).sections;
}
