import type { Grammar, Node } from '../grammar.js';
import { all, childrenOf, field, spanOf } from '../parser.js';
import { atStartOf, insert, withStandIns } from './edits.js';

/**
 * An expression that is always true without a compiler knowing it, so that none reports the rest of the body
 * as unreachable.
 */
const ALWAYS = '[].length === 0';
const TEST_CALL = /^(?:describe|it|test|suite|context|specify)\b(?!\.(?:before|after|use|extend|configure))/;

function tests(root: Node) {
  return all(root, ['expression_statement']).flatMap((statement) => {
    const [call] = childrenOf(statement);
    const callee = call?.type === 'call_expression' ? field(call, 'function') : undefined;
    if (!callee || !TEST_CALL.test(callee.text)) return [];
    const [title] = childrenOf(field(call, 'arguments'));
    return { ...spanOf(statement), name: title?.text ?? '' };
  });
}

function returning(body: Node, value: string) {
  if (body.type === 'statement_block') return atStartOf(body, `if (${ALWAYS}) return ${value};`);
  return [insert(body.startIndex, `(${ALWAYS} ? ${value} : `), insert(body.endIndex, ')')];
}

function sabotageWith(cast: string): Grammar['sabotage'] {
  return (definition, body) => {
    const isSetter = definition.children.some((child) => child?.type === 'set');
    if (isSetter || field(definition, 'name')?.text === 'constructor') return {};
    return {
      empty: returning(body, `undefined${cast}`),
      ...withStandIns((value) => returning(body, value + cast)),
    };
  };
}

export const javascript: Grammar = {
  name: 'javascript',
  functions: [
    'function_declaration',
    'function_expression',
    'generator_function',
    'generator_function_declaration',
    'arrow_function',
    'method_definition',
  ],
  literals: ['string', 'template_string', 'number', 'true', 'false'],
  comments: ['comment'],
  imports: ['import_statement'],
  raises: ['throw_statement'],
  cases: ['switch_case', 'switch_default'],
  entries: ['pair'],
  types: [],
  andFalse: `&& !(${ALWAYS})`,
  tests,
  sabotage: sabotageWith(''),
};

export const typescript: Grammar = {
  ...javascript,
  name: 'typescript',
  types: [
    'type_annotation',
    'type_arguments',
    'type_parameters',
    'type_alias_declaration',
    'interface_declaration',
    'function_signature',
    'method_signature',
    'ambient_declaration',
  ],
  sabotage: sabotageWith(' as never'),
};

export const tsx: Grammar = { ...typescript, name: 'tsx' };
