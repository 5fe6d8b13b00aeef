// Finds where code raises errors, and where it hides them.
import { anyOf } from '../../domain/patterns.js';
import type { Excerpt, Stub } from '../../domain/proof/outline.js';
import type { Grammar, Node } from './grammar.js';
import { CONDITIONALS, conditionOf } from './literals.js';
import { all, childrenOf, enclosing, excerptOf } from './parser.js';

const RAISES = /^(?:throw|raise|panic|todo|unimplemented|errors\.New|fmt\.Errorf)\b/;
const NOT_IMPLEMENTED = /not[\s_]*(?:yet[\s_]*)?implemented|unimplemented/;
const UNFINISHED = anyOf(
  'i',
  NOT_IMPLEMENTED,
  /\btodo\b|implement me|coming soon|UnsupportedOperationException\(\)/,
);
const FIXED_VALUE = /^(?:null|undefined|None|[Ff]alse|[Tt]rue|-?\d+|''|""|\[\]|\{\})?$/;

const raisingNodes = (root: Node, grammar: Grammar) =>
  all(root, grammar.raises).filter(({ text }) => RAISES.test(text));

export const raisesIn = (root: Node, grammar: Grammar): Excerpt[] =>
  raisingNodes(root, grammar).map(excerptOf);

export function stubsIn(root: Node, grammar: Grammar): Stub[] {
  const stubs = raisingNodes(root, grammar).filter(({ text }) => UNFINISHED.test(text));
  return stubs.map((node) => {
    const branch = enclosing(node, [...CONDITIONALS, ...grammar.cases, ...grammar.functions]);
    let condition: string | undefined;
    if (branch && CONDITIONALS.includes(branch.type)) condition = conditionOf(branch)?.text ?? '';
    if (branch && grammar.cases.includes(branch.type)) condition = branch.text.split(/:|=>|->/)[0];
    return { ...excerptOf(node), condition };
  });
}

/** True for a statement that skips something, or that returns or assigns a fixed value. */
function doesNothing({ text }: Node): boolean {
  const value = text.replace(/^(?:pass|continue|return|[\w.]+ =)|;$/g, '').trim();
  return FIXED_VALUE.test(value);
}

export function silentHandlersIn(root: Node): Excerpt[] {
  return all(root, ['catch_clause', 'except_clause'])
    .filter((clause) => childrenOf(childrenOf(clause).at(-1)).every(doesNothing))
    .map((clause) => excerptOf(clause.parent ?? clause));
}
