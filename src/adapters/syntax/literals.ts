import type { Literal, Mapping } from '../../domain/proof/outline.js';
import type { Grammar, Node } from './grammar.js';
import { all, childrenOf, enclosing, field, lineOf, spanOf } from './parser.js';

export const CONDITIONALS = [
  'if_statement',
  'elif_clause',
  'if_expression',
  'ternary_expression',
  'conditional_expression',
];

const COMPARES = /==|\.(?:equals|includes|contains|startsWith|startswith)\(|\bin\b/;
const RAISES = /\b(?:throw|raise|panic|Err|Errorf|errors\.New)\b/;
/** A hard-coded answer takes a statement or two. Longer code is taken to compute something. */
const LONGEST_ANSWER = 300;

/** What a literal stands for. Undefined for a string with code inside it. */
export function valueOf(node: Node): string | undefined {
  if (all(node, ['template_substitution', 'interpolation']).length > 0) return undefined;
  const quoted = /^\w*#*("""|'''|["'`])(.*)\1#*$/s.exec(node.text);
  if (!quoted) return node.text.toLowerCase();
  return (quoted[2] ?? '').replace(/\\(.)/g, (_whole, char: string) => (char === 'n' ? '\n' : char)).trim();
}

export function literalsIn(node: Node, grammar: Grammar): Literal[] {
  return all(node, grammar.literals).flatMap((literal) => {
    const value = valueOf(literal);
    return value === undefined ? [] : { ...spanOf(literal), line: lineOf(literal), value };
  });
}

export function conditionOf(conditional: Node): Node | undefined {
  // Python's `a if test else b` has no named fields.
  return field(conditional, 'condition') ?? childrenOf(conditional)[1];
}

/** The pairs in JavaScript's `new Map([[key, value], …])`. */
function entriesOfMaps(root: Node): Node[] {
  const maps = all(root, ['new_expression']).filter((node) => field(node, 'constructor')?.text === 'Map');
  const lists = maps
    .flatMap((map) => childrenOf(field(map, 'arguments')))
    .filter(({ type }) => type === 'array');
  return lists.flatMap((list) => childrenOf(list)).filter(({ type }) => type === 'array');
}

export function mappingsIn(root: Node, grammar: Grammar): Mapping[] {
  const valuesIn = (nodes: Node[]) =>
    nodes.flatMap((node) => literalsIn(node, grammar)).map(({ value }) => value);
  const mapping = (
    node: Node,
    from: Node | undefined,
    to: Node[],
    group: Node | null | undefined,
  ): Mapping[] => {
    const inputs = from ? valuesIn([from]) : [];
    if (inputs.length === 0) return [];
    const text = to.map((part) => part.text).join('');
    const answers = text.length > LONGEST_ANSWER || RAISES.test(text) ? [] : valuesIn(to);
    const inTable = node.type === 'array' || grammar.entries.includes(node.type);
    return [{ line: lineOf(node), inputs, answers, group: group?.id ?? 0, inTable }];
  };
  const conditionals = all(root, CONDITIONALS).flatMap((node) => {
    const condition = conditionOf(node);
    const consequence = field(node, 'consequence') ?? childrenOf(node)[0];
    if (!consequence || !COMPARES.test(condition?.text ?? '')) return [];
    return mapping(node, condition, [consequence], enclosing(node, grammar.functions));
  });
  const entries = all(root, [...grammar.cases, ...grammar.entries])
    .concat(entriesOfMaps(root))
    .flatMap((node) => {
      const [label, ...rest] = childrenOf(node);
      return mapping(node, label, rest, node.parent);
    });
  const replacements = all(root, ['arguments', 'argument_list']).flatMap((list) => {
    const [from, to] = childrenOf(list).slice(-2);
    const isLiteral = [from, to].every((each) => each && grammar.literals.includes(each.type));
    const callee = field(list.parent, 'function') ?? field(list.parent, 'name');
    if (!to || !isLiteral || !/replace(?:All)?$/i.test(callee?.text ?? '')) return [];
    return mapping(list, from, [to], enclosing(list, grammar.functions)).map((each) => ({
      ...each,
      inText: true,
    }));
  });
  return [...conditionals, ...entries, ...replacements];
}
