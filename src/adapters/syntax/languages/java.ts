import type { Grammar, Node } from '../grammar.js';
import { all, childrenOf, field, spanOf } from '../parser.js';
import { atStartOf } from './edits.js';

const EMPTY_VALUES: Record<string, string> = {
  void_type: '',
  boolean_type: 'false',
  integral_type: '0',
  floating_point_type: '0',
};

function tests(root: Node) {
  return all(root, ['method_declaration']).flatMap((method) => {
    const modifiers = childrenOf(method).find(({ type }) => type === 'modifiers');
    if (!/@\w*Test\b/.test(modifiers?.text ?? '')) return [];
    return { ...spanOf(method), name: field(method, 'name')?.text ?? '' };
  });
}

export const java: Grammar = {
  name: 'java',
  functions: ['method_declaration'],
  literals: ['string_literal', 'decimal_integer_literal', 'decimal_floating_point_literal', 'true', 'false'],
  comments: ['line_comment', 'block_comment'],
  imports: ['import_declaration'],
  raises: ['throw_statement'],
  cases: ['switch_block_statement_group', 'switch_rule'],
  entries: [],
  types: [],
  andFalse: '&& false',
  tests,
  sabotage(definition, body) {
    const value = EMPTY_VALUES[field(definition, 'type')?.type ?? ''] ?? 'null';
    return { empty: atStartOf(body, `if (true) return ${value};`) };
  },
};
