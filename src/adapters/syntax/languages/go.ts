import type { Grammar, Node } from '../grammar.js';
import { all, childrenOf, field, spanOf } from '../parser.js';
import { atStartOf } from './edits.js';

function zeroValues(result: Node | undefined): string {
  if (!result) return '';
  if (result.type !== 'parameter_list') return `*new(${result.text})`;
  const results = childrenOf(result);
  // Named results already hold their zero values.
  if (results.some((each) => field(each, 'name'))) return '';
  return results.map((each) => `*new(${each.text})`).join(', ');
}

function tests(root: Node) {
  return all(root, ['function_declaration']).flatMap((definition) => {
    const name = field(definition, 'name')?.text ?? '';
    return name === 'init' || name === 'TestMain' ? [] : { ...spanOf(definition), name };
  });
}

export const go: Grammar = {
  name: 'go',
  functions: ['function_declaration', 'method_declaration', 'func_literal'],
  literals: [
    'interpreted_string_literal',
    'raw_string_literal',
    'int_literal',
    'float_literal',
    'true',
    'false',
  ],
  comments: ['comment'],
  imports: ['import_declaration'],
  raises: ['call_expression'],
  cases: ['expression_case', 'type_case', 'default_case'],
  entries: ['keyed_element'],
  types: [],
  andFalse: '&& false',
  tests,
  sabotage: (definition, body) => ({
    empty: atStartOf(body, `if true { return ${zeroValues(field(definition, 'result'))} };`),
  }),
};
