import type { Branch } from '../../domain/proof/outline.js';
import type { Grammar, Node } from './grammar.js';
import { insert } from './languages/edits.js';
import { CONDITIONALS, conditionOf } from './literals.js';
import { all, childrenOf, field, lineOf, spanOf } from './parser.js';

/** A branch may hold many others, so only the start of its text is kept. */
const LONGEST_TEXT = 200;

export function branchesIn(root: Node, grammar: Grammar, source: string): Branch[] {
  return all(root, CONDITIONALS).flatMap((node) => {
    const whole = conditionOf(node);
    const condition = whole?.type === 'parenthesized_expression' ? childrenOf(whole)[0] : whole;
    // A Rust `if let` binds names, so it cannot stand inside an expression.
    if (!condition || condition.type.startsWith('let_')) return [];
    const { endIndex } = field(node, 'consequence') ?? node;
    return {
      ...spanOf(node),
      line: lineOf(node),
      text: source.slice(node.startIndex, Math.min(endIndex, node.startIndex + LONGEST_TEXT)),
      disabling: [insert(condition.startIndex, '('), insert(condition.endIndex, `) ${grammar.andFalse}`)],
    };
  });
}
