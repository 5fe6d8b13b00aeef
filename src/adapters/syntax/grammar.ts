import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import type { Sabotage, Span, TextEdit } from '../../domain/proof/outline.js';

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
  /** Makes the condition before it false. */
  andFalse: string;
  tests(root: Node): (Span & { name: string })[];
  testModules?(root: Node): Span[];
  /**
   * Edits that make a function return at once. The old body stays, so that its imports and variables are still
   * used and the code still compiles.
   */
  sabotage(definition: Node, body: Node): Partial<Record<Sabotage, TextEdit[]>>;
}

export type Node = TreeSitter.Node;
