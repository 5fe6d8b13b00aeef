export interface TextPosition {
  line: number;
  column: number;
}

type CuePath = readonly (string | number)[];

/** A bracket's contents: the path to it, and the labels or index of the element being read. */
interface BracketScope {
  base: CuePath;
  index?: number;
  labels: string[];
}

function stringEnd(text: string, from: number, opener: string): number {
  const hashes = opener.replace(/["']/g, '');
  const closer = opener.slice(hashes.length) + hashes;
  for (let at = from; at < text.length; at++) {
    if (text.startsWith(`\\${hashes}`, at)) at += hashes.length + 1;
    else if (text.startsWith(closer, at)) return at + closer.length;
  }
  return text.length;
}

function* tokens(text: string): Generator<{ token: string; at: number }> {
  const pattern = /\/\/.*|(#{0,9}(?:"""|'''|"|'))|[\p{L}\p{N}_$#]+|\S|\n/gu;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (match[1]) pattern.lastIndex = stringEnd(text, pattern.lastIndex, match[1]);
    if (!match[0].startsWith('//'))
      yield { token: text.slice(match.index, pattern.lastIndex), at: match.index };
  }
}

/**
 * The offset of each field and list element that is written in the text, by its path. Calls `onRepeat` for a
 * field that appears again.
 */
function offsets(
  text: string,
  onRepeat?: (path: CuePath, first: number, again: number) => void,
): Map<string, number> {
  const found = new Map<string, number>();
  const outer: BracketScope[] = [];
  let frame: BracketScope = { base: [], labels: [] };
  let previous = { token: '\n', at: 0 };
  const path = () => [...frame.base, ...(frame.index === undefined ? [] : [frame.index]), ...frame.labels];
  const note = (at: number) => {
    const key = path().join('\0');
    if (!found.has(key)) found.set(key, at);
  };
  for (const current of tokens(text)) {
    const { token } = current;
    if (frame.index !== undefined && !'\n,]'.includes(token)) note(current.at);
    if (token === ':') {
      frame.labels.push(previous.token.replace(/^"|"$/g, ''));
      const first = found.get(path().join('\0'));
      if (first !== undefined) onRepeat?.(path(), first, previous.at);
      note(previous.at);
    } else if (token === ',' || (token === '\n' && previous.token !== ':')) {
      frame.labels = [];
      if (token === ',' && frame.index !== undefined) frame.index++;
    } else if ('{[('.includes(token)) {
      outer.push(frame);
      frame = { base: path().slice(0, 20), labels: [], ...(token === '[' && { index: 0 }) };
    } else if ('}])'.includes(token)) frame = outer.pop() ?? frame;
    previous = current;
  }
  return found;
}

function positionAt(text: string, offset: number): TextPosition {
  const before = text.slice(0, offset).split('\n');
  return { line: before.length, column: (before.at(-1)?.length ?? 0) + 1 };
}

/**
 * Finds fields in CUE or JSON text. A field that is missing, or that comes from a reference, is found at the
 * nearest field around it.
 */
export function locator(text: string): (path: CuePath) => TextPosition {
  const found = offsets(text);
  return (path) => {
    const prefixes = path.map((_, index) => path.slice(0, index + 1).join('\0'));
    const at = found.get(prefixes.findLast((prefix) => found.has(prefix)) ?? '') ?? 0;
    return positionAt(text, at);
  };
}

/**
 * Finds a duplicate field by its path, and returns the positions of its first appearance and of its repeat.
 */
export function repeatFinder(text: string): (path: CuePath) => [TextPosition, TextPosition] | undefined {
  const repeats = new Map<string, [number, number]>();
  offsets(text, (path, first, again) => repeats.set(path.join('\0'), [first, again]));
  return (path) => {
    const found = repeats.get(path.join('\0'));
    return found && [positionAt(text, found[0]), positionAt(text, found[1])];
  };
}
