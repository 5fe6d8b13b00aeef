import { join } from 'node:path';

import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import { readWasm, withoutOptimising } from '../wasm.js';
import type { Grammar, Node } from './grammar.js';

const shippedWasm = (name: string) => readWasm(join(import.meta.dirname, 'syntax', `${name}.wasm`));

let library: Promise<typeof TreeSitter> | undefined;
const parsers = new Map<string, Promise<TreeSitter.Parser>>();

async function loadLibrary(): Promise<typeof TreeSitter> {
  const loaded = await import('@vscode/tree-sitter-wasm');
  // Emscripten's glue takes the module's bytes as `wasmBinary`, which the package's types leave out.
  const options = { wasmBinary: shippedWasm('tree-sitter'), locateFile: (file: string) => file };
  await loaded.Parser.init(options);
  return loaded;
}

async function loadParser(name: string): Promise<TreeSitter.Parser> {
  library ??= loadLibrary();
  const { Language, Parser } = await library;
  const parser = new Parser();
  parser.setLanguage(await Language.load(shippedWasm(`tree-sitter-${name}`)));
  return parser;
}

/** Gives what `read` makes of the text's syntax tree. Undefined if the text does not parse. */
export async function parse<T>(
  grammar: Grammar,
  text: string,
  read: (root: Node) => T,
): Promise<T | undefined> {
  const loading = parsers.get(grammar.name) ?? loadParser(grammar.name);
  parsers.set(grammar.name, loading);
  const parser = await loading;
  // Turn optimisation off. A grammar's lexer is one huge function, and optimising it takes over 100 ms, which
  // is longer than the parse.
  const tree = withoutOptimising(() => parser.parse(text));
  try {
    return tree && !isBroken(tree.rootNode) ? read(tree.rootNode) : undefined;
  } finally {
    tree?.delete();
  }
}

/**
 * True if syntax errors cover more than a tenth of the lines. Fewer are tolerated, since a grammar lags
 * behind its language and the rest of the file is still readable.
 */
function isBroken(root: Node): boolean {
  if (!root.hasError) return false;
  const lines = root.endPosition.row + 1;
  const lost = all(root, ['ERROR']).reduce((sum, node) => sum + node.endPosition.row - lineOf(node) + 2, 0);
  return lost * 10 > lines;
}

const present = (nodes: (Node | null)[]) => nodes.filter((node) => node !== null);

/** The node and its descendants that have one of these types, in order. */
export const all = (node: Node, types: readonly string[]): Node[] =>
  types.length === 0 ? [] : present(node.descendantsOfType([...types])).filter(({ isNamed }) => isNamed);

/** Its named children, less comments. */
export const childrenOf = (node: Node | null | undefined): Node[] =>
  present(node?.namedChildren ?? []).filter(({ type }) => !type.endsWith('comment'));

export const field = (node: Node | null | undefined, name: string) =>
  node?.childForFieldName(name) ?? undefined;

export const lineOf = (node: Node) => node.startPosition.row + 1;

export const spanOf = (node: Node) => ({ start: node.startIndex, end: node.endIndex });

export const excerptOf = (node: Node) => ({ ...spanOf(node), line: lineOf(node), text: node.text });

/** The nearest ancestor that has one of these types. */
export function enclosing(node: Node, types: readonly string[]): Node | undefined {
  for (let outer = node.parent; outer; outer = outer.parent) if (types.includes(outer.type)) return outer;
  return undefined;
}
