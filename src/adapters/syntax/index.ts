import type { Outline } from '../../domain/proof/outline.js';
import { MB } from '../files/read.js';
import { branchesIn } from './branches.js';
import { callsIn } from './calls.js';
import { raisesIn, silentHandlersIn, stubsIn } from './errors.js';
import { functionsIn } from './functions.js';
import type { Grammar, Node } from './grammar.js';
import { grammarFor } from './grammars.js';
import { literalsIn, mappingsIn } from './literals.js';
import { all, childrenOf, excerptOf, parse, spanOf } from './parser.js';

export const LARGEST_SOURCE = MB;

const REQUIRE = /^(?:const|let|var)\s[^=]*=\s*require\([^()]*\)[\w.]*;?$/;

export const hasGrammar = (path: string, text?: string) => grammarFor(path, text) !== undefined;

function outlineFrom(root: Node, grammar: Grammar, text: string): Outline {
  const comments = all(root, grammar.comments).map(excerptOf);
  const requires = childrenOf(root).filter(
    (node) => node.type.endsWith('_declaration') && REQUIRE.test(node.text),
  );
  return {
    functions: functionsIn(root, grammar, text, comments),
    stubs: stubsIn(root, grammar),
    raises: raisesIn(root, grammar),
    silentHandlers: silentHandlersIn(root),
    calls: callsIn(root, text),
    branches: branchesIn(root, grammar, text),
    mappings: mappingsIn(root, grammar),
    literals: literalsIn(root, grammar),
    comments,
    imports: [...all(root, grammar.imports), ...requires].map(spanOf),
    tests: grammar.tests(root),
    testModules: grammar.testModules?.(root) ?? [],
    types: all(root, grammar.types).map(spanOf),
  };
}

/** Undefined if the language has no grammar here, or the text does not parse. */
export async function outlineOf(path: string, text: string): Promise<Outline | undefined> {
  const grammar = grammarFor(path, text);
  return grammar && parse(grammar, text, (root) => outlineFrom(root, grammar, text));
}
