import type { Readable } from 'node:stream';
import type { Context } from '../domain/context.js';
import type { ExitCode, Problem } from '../domain/errors.js';

/** The words that may follow a flag as its value. */
export const BOOLEAN_WORDS = ['true', 'false'];

export interface Option {
  /** A `list` option may be repeated. */
  type: 'string' | 'number' | 'boolean' | 'list';
  describe: string;
  required?: boolean;
}

/** Parsed positionals and options, by the names that the command declares. */
export interface Args {
  text(name: string): string | undefined;
  /** A positional in `<>`, or a required option. */
  required(name: string): string;
  number(name: string): number | undefined;
  flag(name: string): boolean;
  list(name: string): string[] | undefined;
}

export interface Terminal extends Context {
  stdin: Readable;
  /**
   * True when a person can be prompted: stdin and the output are both a terminal, and there is no `--json`.
   */
  interactive: boolean;
  /** Shows a result ahead of an error that ends the command. With `--json` it goes to stderr. */
  print(text: string): void;
}

export interface Outcome {
  /** The `data` of the JSON envelope. */
  data: object;
  /** What a person sees on stdout. It is made only when needed, and its control characters are escaped. */
  text: () => string;
  /** Set when `text` is a document for a file or a pipe, to be written exactly as it is. */
  raw?: boolean;
  /** The command to run next. */
  next?: string;
  warnings?: string[];
  /** Set when the command ran as it should and its result is a failure, such as a check that did not pass. */
  failure?: Problem & { exit: ExitCode };
}

export type Handler = (args: Args, terminal: Terminal) => Promise<Outcome>;

export interface Command {
  /** Such as `bead show <id>`: words, then `<required>` and `[optional]` positionals. */
  usage: string;
  describe: string;
  options?: Record<string, Option>;
  /** Whole command lines, without the leading `intent`. */
  examples: string[];
  /** Imports the handler, so that a call loads only its own code. */
  load(): Promise<Handler>;
}

export const wordsOf = ({ usage }: Command) => usage.split(' ').filter((word) => !/^[<[]/.test(word));

export const positionalsOf = ({ usage }: Command) =>
  usage
    .split(' ')
    .filter((word) => /^[<[]/.test(word))
    .map((word) => ({ name: word.slice(1, -1), required: word.startsWith('<') }));
