import type { FailureKind } from '../../shapes/evidence.js';

/** One failed test or diagnostic, and the lines that speak of it. */
export interface LoggedFailure {
  tool: string;
  /** A test's title after its suites' titles and ` > `. Empty for a failure that is not one test's. */
  name: string;
  file?: string;
  body: string[];
  /** The lines to quote in the trace, if that is more than the `body` from which the failure is diagnosed. */
  shown?: string[];
  /** The kind of failure to assume if the body does not show one. */
  otherwise?: FailureKind;
}

/** Finds one tool's failures in a log. It must find none in the log of any other tool. */
export type LogFormat = (lines: readonly string[]) => LoggedFailure[];

export interface LogSection {
  head: RegExpExecArray;
  at: number;
  body: string[];
}

const MOST_SECTIONS = 500;

/** Each line that matches `start`, with what follows it up to the next one or to `end`. */
export function sections(lines: readonly string[], start: RegExp, end: RegExp): LogSection[] {
  const found: LogSection[] = [];
  let open: LogSection | undefined;
  for (const [at, line] of lines.entries()) {
    const head = start.exec(line);
    if (head && found.length === MOST_SECTIONS) break;
    if (head) {
      open = { head, at, body: [] };
      found.push(open);
    } else if (end.test(line)) open = undefined;
    else open?.body.push(line);
  }
  return found;
}

export const indentOf = (line: string) => line.length - line.trimStart().length;
