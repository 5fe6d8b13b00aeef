import type { Grammar, Node } from '../grammar.js';
import { all, childrenOf, field, spanOf } from '../parser.js';
import { insert, withStandIns } from './edits.js';

function tests(root: Node) {
  return all(root, ['function_definition', 'class_definition']).flatMap((definition) => {
    const name = field(definition, 'name')?.text ?? '';
    if (!/^test|Test/.test(name)) return [];
    const whole = definition.parent?.type === 'decorated_definition' ? definition.parent : definition;
    return { ...spanOf(whole), name };
  });
}

/** The edit that inserts an early return. It goes after the docstring, which may hold doctests. */
function returning(body: Node, value: string) {
  const statements = childrenOf(body);
  const first = statements.find(
    (statement, index) => index > 0 || childrenOf(statement)[0]?.type !== 'string',
  );
  if (!first) return undefined;
  const colon = body.parent?.children.find((child) => child?.type === ':');
  if (first.startPosition.row === colon?.startPosition.row)
    return [insert(first.startIndex, `return ${value}; `)];
  const definition = body.parent as Node;
  const before = definition.text.slice(0, first.startIndex - definition.startIndex);
  const indent = before.slice(before.lastIndexOf('\n') + 1);
  return [insert(first.startIndex, `return ${value}\n${indent}`)];
}

export const python: Grammar = {
  name: 'python',
  functions: ['function_definition'],
  literals: ['string', 'integer', 'float', 'true', 'false'],
  comments: ['comment'],
  imports: ['import_statement', 'import_from_statement'],
  raises: ['raise_statement'],
  cases: ['case_clause'],
  entries: ['pair'],
  types: ['type'],
  andFalse: 'and False',
  tests,
  sabotage(definition, body) {
    // An asynchronous generator may not return a value, not even None.
    const mustGiveNothing = field(definition, 'name')?.text === '__init__' || all(body, ['yield']).length > 0;
    const standIns = mustGiveNothing ? {} : withStandIns((value) => returning(body, value));
    return { empty: returning(body, ''), ...standIns };
  },
};
