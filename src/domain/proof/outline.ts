/** A part of a file's text, by character offsets. */
export interface Span {
  start: number;
  end: number;
}

/** Replaces a span. An insertion has an empty one. */
export interface TextEdit extends Span {
  text: string;
}

/**
 * A string, a number and a list that an experiment can make a function return in place of its real result.
 * Each is valid in both JavaScript and Python.
 */
export const STAND_INS = ['"not the answer"', '7919', '[]'] as const;

/** What an experiment makes a function return: nothing, or a stand-in. */
export type Sabotage = 'empty' | (typeof STAND_INS)[number];

export interface Parameter {
  /** Its first name, if it is a pattern that binds several. */
  name: string;
  /** `rest` takes any number of arguments. */
  need: 'required' | 'optional' | 'rest';
}

export interface FunctionOutline extends Span {
  /** Empty for a function that has none, such as a route's handler. */
  name: string;
  line: number;
  body: Span;
  /** Its code without layout, comments, or the named functions inside it. */
  code: string;
  /** Its parameters and its result's type, without layout. */
  signature: string;
  /** In order, without `self`. */
  parameters: Parameter[];
  isAsync: boolean;
  /** True when it takes parameters and uses none. */
  ignoresInput: boolean;
  unusedParameters: string[];
  /** The value that it returns, if its whole body returns one literal. */
  constant?: string | undefined;
  /** The values that it returns, if each is a literal. */
  results?: string[] | undefined;
  /** The literals of each result that is built from literals alone, such as a record written out in full. */
  fixedValues: Literal[];
  /** True when it may be declared for a subclass to fill in. */
  abstract: boolean;
  /**
   * For each sabotage, the edits that make the function return that value. A sabotage is left out if the
   * edited code would not compile, as in a constructor.
   */
  sabotage: Partial<Record<Sabotage, TextEdit[]>>;
}

/** A statement that fails with "not implemented" or the like. */
export interface Stub extends Excerpt {
  /** The condition or case that leads to it. Missing if it always runs. */
  condition?: string | undefined;
}

/** A statement or a clause, with the line on which it starts. */
export interface Excerpt extends Span {
  line: number;
  text: string;
}

/** A conditional. Its text is the condition and what that leads to. */
export interface Branch extends Excerpt {
  /** The edits that make the condition false. */
  disabling: TextEdit[];
}

export interface Call extends Excerpt {
  /** The last name of what is called: `all` in `store.all()`. */
  name: string;
  /** What comes before that name: `store` in `store.all()`. Empty for a plain call. */
  receiver: string;
  /** Missing if a spread hides the number. */
  argumentCount?: number | undefined;
  /** True when the result is awaited, returned or handed on, so that it may as well be a promise. */
  takesPromise: boolean;
}

/** An `if`, a case or a table's entry, which maps literals to literals. */
export interface Mapping {
  line: number;
  inputs: string[];
  answers: string[];
  /**
   * An id that related mappings share: the entries of one table or switch, or the conditions of one function.
   */
  group: number;
  inTable: boolean;
  /** True for a replacement, whose input is only a part of a text. */
  inText?: boolean;
}

export interface Literal extends Span {
  line: number;
  /** A string's content, or the text of a number or a boolean. */
  value: string;
}

/** What a verdict needs to know of one file's syntax. */
export interface Outline {
  functions: FunctionOutline[];
  stubs: Stub[];
  /** The statements that raise an error, or that make one to return. */
  raises: Excerpt[];
  /** The `try` statements that catch an error, and then do nothing or give a fixed value. */
  silentHandlers: Excerpt[];
  calls: Call[];
  branches: Branch[];
  mappings: Mapping[];
  literals: Literal[];
  comments: Excerpt[];
  imports: Span[];
  /** Whole tests and groups of tests. */
  tests: (Span & { name: string })[];
  /** Rust's `#[cfg(test)]` modules. */
  testModules: Span[];
  /** Annotations and declarations that have no effect when the code runs. */
  types: Span[];
}

/** Applies edits. One that lies inside an earlier one is dropped. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const parts: string[] = [];
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (edit.start < done) continue;
    parts.push(text.slice(done, edit.start), edit.text);
    done = edit.end;
  }
  return parts.join('') + text.slice(done);
}

export function without(text: string, spans: readonly Span[]): string {
  return applyEdits(
    text,
    spans.map(({ start, end }) => ({ start, end, text: '' })),
  );
}

/** The parts of code in which a space is data: strings of each kind, and regular expressions. */
const VERBATIM = [
  /"""[^]*?"""|'''[^]*?'''|`[^`]*`/,
  /"(?:[^"\\\n]|\\.)*"/,
  /'(?:[^'\\\n]|\\.)*'/,
  /(?<=[(,=:] ?)\/(?:[^/\\\n]|\\.)+\//,
];
const LAYOUT = new RegExp(`(${VERBATIM.map(({ source }) => source).join('|')})|\\s+`, 'g');

/** Code with its layout removed, to be compared. */
export const squeezed = (code: string) => code.replace(LAYOUT, '$1');

export const contains = (outer: Span, inner: Span) => outer.start <= inner.start && inner.end <= outer.end;

/** The text of each import statement. */
export function importsOf({
  text = '',
  outline,
}: {
  text?: string | undefined;
  outline?: Outline | undefined;
}): string[] {
  return outline?.imports.map(({ start, end }) => text.slice(start, end)) ?? [];
}
