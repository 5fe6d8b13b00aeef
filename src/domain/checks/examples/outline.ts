const OPENERS = '([{';
const CLOSERS = ')]}';
const WORD = /[\p{L}\p{N}]/u;

/** Where the quote that opens at `start` closes, or -1. */
function closingQuote(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === text[start]) return at;
    if (text[at] === '\\') at++;
  }
  return -1;
}

function hideQuoted(text: string): string[] {
  const chars = text.split('');
  const unclosed = new Set<string>();
  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    const apostrophe = char === "'" && WORD.test(text.charAt(at - 1));
    if (!'"\'`'.includes(char) || apostrophe || unclosed.has(char)) continue;
    const end = closingQuote(text, at);
    if (end < 0) unclosed.add(char);
    else {
      chars.fill('_', at + 1, end);
      at = end;
    }
  }
  return chars;
}

/**
 * The text with the inside of its quotes and brackets blanked to `_`, so that a search finds only the outer
 * level, at the same positions. A quote or bracket that never closes hides nothing.
 */
export function outline(text: string): string {
  const chars = hideQuoted(text);
  const open: number[] = [];
  const ends = new Map<number, number>();
  chars.forEach((char, at) => {
    if (OPENERS.includes(char)) open.push(at);
    else if (CLOSERS.includes(char) && open.length > 0) ends.set(open.pop() ?? 0, at);
  });
  for (let at = 0; at < chars.length; at++) {
    const end = ends.get(at);
    if (end === undefined) continue;
    chars.fill('_', at + 1, end);
    at = end;
  }
  return chars.join('');
}

/** Words, where a quoted or bracketed part counts as one. */
export function words(text: string): string[] {
  return [...outline(text).matchAll(/\S+/g)].map((word) =>
    text.slice(word.index, word.index + word[0].length),
  );
}

/**
 * Splits text at its first arrow outside quotes and brackets. An arrow with a space beside it is preferred,
 * so that code such as `$a->b` is not split.
 */
export function splitAtArrow(text: string): [string, string] | undefined {
  const outer = outline(text);
  const arrow = /→|(?<=\s)--?>|(?<![-<])->(?=\s)/.exec(outer) ?? /(?<=[)"'`])->/.exec(outer);
  if (!arrow) return undefined;
  return [text.slice(0, arrow.index).trim(), text.slice(arrow.index + arrow[0].length).trim()];
}

/** If the whole text is enclosed in one pair of the given quotation marks, gives what is inside them. */
export function unwrap(text: string, marks: string): string | undefined {
  const mark = text.charAt(0);
  if (text.length < 2 || !marks.includes(mark) || closingQuote(text, 0) !== text.length - 1) return undefined;
  const inside = text.slice(1, -1);
  return mark === '"' ? inside.replace(/\\(["\\])/g, '$1') : inside;
}
