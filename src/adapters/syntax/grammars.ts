import type { Sabotage, Span, TextEdit } from '../../domain/proof/outline.js';
import { go } from './languages/go.js';
import { java } from './languages/java.js';
import { javascript, tsx, typescript } from './languages/javascript.js';
import { python } from './languages/python.js';
import { rust } from './languages/rust.js';
import type { Node } from './parser.js';

/** What differs between languages. Each list holds node types of the language's tree-sitter grammar. */
export interface Grammar {
  name: string;
  functions: string[];
  literals: string[];
  comments: string[];
  imports: string[];
  /** Statements and calls that can raise an error. */
  raises: string[];
  /** The arms of a switch or a match. */
  cases: string[];
  /** The entries of a literal table. */
  entries: string[];
  types: string[];
  tests(root: Node): (Span & { name: string })[];
  testModules?(root: Node): Span[];
  /**
   * Edits that make a function return at once. The old body stays, so that its imports and variables are still
   * used and the code still compiles.
   */
  sabotage(definition: Node, body: Node): Partial<Record<Sabotage, TextEdit[]>>;
}

const BY_EXTENSION: [RegExp, Grammar][] = [
  [/\.(?:[cm]?js|jsx)$/, javascript],
  [/\.[cm]?ts$/, typescript],
  [/\.tsx$/, tsx],
  [/\.pyi?$/, python],
  [/\.go$/, go],
  [/\.rs$/, rust],
  [/\.java$/, java],
];

/** By the file's extension, or else by the program in its first line. */
export function grammarFor(path: string, text = ''): Grammar | undefined {
  const byExtension = BY_EXTENSION.find(([pattern]) => pattern.test(path))?.[1];
  const program = /^#!.*\b(node|python)/.exec(text)?.[1];
  if (byExtension || !program) return byExtension;
  return program === 'node' ? javascript : python;
}
