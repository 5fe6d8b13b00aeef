import { isQuotedSource } from './diagnose.js';

/** Gives the path from the project's root of a file that a log names, if it is the project's own. */
export type OwnFile = (path: string) => string | undefined;

export interface SourceLine {
  file: string;
  line: number;
}

const FOREIGN =
  /(?:^|[/\\])(?:node_modules|site-packages|dist-packages|\.venv|venv|vendor|\.cargo|rustc)[/\\]|^node:/;

export const isForeign = (path: string) => FOREIGN.test(path);

export const showPlace = ({ file, line }: SourceLine) => `${file}:${line}`;

const PYTHON_FRAME = /File "([^"]+)", line (\d+)/;
/**
 * Patterns for lines whose format shows where the path starts and ends, so that the path may contain spaces.
 */
const WHOLE_PATH = [
  PYTHON_FRAME,
  /^\s{0,20}SyntaxError: (.+?\.\w{1,6}): .*\((\d+):\d+\)/,
  /^\s{0,20}at [^(]{0,200}\((.+?):(\d+):\d+\)/,
  /^\s{0,20}(?:at |❯ |--> )?(.+?\.\w{1,6})[:(](\d+)/,
];
const WORD_PATH =
  /(?<![^\s('"[<])((?:file:\/\/\/?)?(?:[A-Za-z]:)?[^\s()'"<>:]{1,300}\.\w{1,6})(?::|\((?=\d+,))(\d+)/g;

function placeIn(line: string, own: OwnFile): SourceLine | undefined {
  if (!/[:( ]\d/.test(line) || isQuotedSource(line)) return undefined;
  for (const match of [...WHOLE_PATH.map((pattern) => pattern.exec(line)), ...line.matchAll(WORD_PATH)]) {
    const file = match?.[1] && !isForeign(match[1]) ? own(match[1]) : undefined;
    if (file) return { file, line: Number(match?.[2]) };
  }
  return undefined;
}

/** The places in the project's own code that the lines name, the innermost frame first. */
export function placesIn(lines: readonly string[], own: OwnFile): SourceLine[] {
  const places = lines.flatMap((line) => placeIn(line, own) ?? []);
  // Python prints its innermost frame last.
  return places[0]?.file.endsWith('.py') ? places.reverse() : places;
}
