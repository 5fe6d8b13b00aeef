import { anyOf } from '../../domain/patterns.js';
import type { Outline, Stub } from '../../domain/proof/outline.js';
import { MB } from '../files/read.js';
import { functionsIn } from './functions.js';
import type { Grammar, Node } from './grammar.js';
import { grammarFor } from './grammars.js';
import { CONDITIONALS, conditionOf, literalsIn, mappingsIn } from './literals.js';
import { all, childrenOf, enclosing, lineOf, parse, spanOf } from './parser.js';

export const LARGEST_SOURCE = MB;

const RAISES = /^(?:throw|raise|panic|todo|unimplemented|errors\.New|fmt\.Errorf)\b/;
const NOT_IMPLEMENTED = /not[\s_]*(?:yet[\s_]*)?implemented|unimplemented/;
const UNFINISHED = anyOf(
  'i',
  NOT_IMPLEMENTED,
  /\btodo\b|implement me|coming soon|UnsupportedOperationException\(\)/,
);
const REQUIRE = /^(?:const|let|var)\s[^=]*=\s*require\([^()]*\)[\w.]*;?$/;

export const hasGrammar = (path: string, text?: string) => grammarFor(path, text) !== undefined;

function stubsIn(root: Node, grammar: Grammar): Stub[] {
  const raised = all(root, grammar.raises).filter(({ text }) => RAISES.test(text) && UNFINISHED.test(text));
  return raised.map((node) => {
    const branch = enclosing(node, [...CONDITIONALS, ...grammar.cases, ...grammar.functions]);
    let condition: string | undefined;
    if (branch && CONDITIONALS.includes(branch.type)) condition = conditionOf(branch)?.text ?? '';
    if (branch && grammar.cases.includes(branch.type)) condition = branch.text.split(/:|=>|->/)[0];
    return { ...spanOf(node), line: lineOf(node), text: node.text, condition };
  });
}

function outlineFrom(root: Node, grammar: Grammar, text: string): Outline {
  const comments = all(root, grammar.comments).map((node) => ({
    ...spanOf(node),
    line: lineOf(node),
    text: node.text,
  }));
  const requires = childrenOf(root).filter(
    (node) => node.type.endsWith('_declaration') && REQUIRE.test(node.text),
  );
  return {
    functions: functionsIn(root, grammar, text, comments),
    stubs: stubsIn(root, grammar),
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
