import { type Parameter, squeezed } from '../../domain/proof/outline.js';
import type { Node } from './grammar.js';
import { all, childrenOf, field } from './parser.js';

export const NAMES = ['identifier', 'shorthand_property_identifier', 'shorthand_property_identifier_pattern'];
/** The fields of a parameter that hold its type or its default value. */
const NOT_DECLARED = ['type', 'value', 'right'];
const WITH_DEFAULT = /^(?:assignment_pattern|optional_parameter|(?:typed_)?default_parameter)$/;

export const parameterListOf = (definition: Node) =>
  field(definition, 'parameters') ?? field(definition, 'parameter');

/** The names that a parameter or a list of them binds, less those of types and default values. */
export function namesDeclaredIn(list: Node | undefined): string[] {
  const isDeclared = (name: Node) => {
    for (let inner = name; inner.parent && inner.id !== list?.id; inner = inner.parent) {
      const { id, parent } = inner;
      if (NOT_DECLARED.some((role) => field(parent, role)?.id === id)) return parent?.type === 'pair_pattern';
    }
    return true;
  };
  const names = list ? all(list, NAMES).filter(isDeclared) : [];
  return names.map(({ text }) => text).filter((name) => name !== 'self' && name !== 'cls');
}

function needOf(parameter: Node): Parameter['need'] {
  if (/^(?:\.\.\.|\*)/.test(parameter.text)) return 'rest';
  return WITH_DEFAULT.test(parameter.type) || field(parameter, 'value') ? 'optional' : 'required';
}

export function parametersOf(definition: Node): Parameter[] {
  const list = parameterListOf(definition);
  // An arrow function's only parameter may stand without a list.
  const parameters = list?.type === 'identifier' ? [list] : childrenOf(list);
  return parameters.flatMap((parameter) => {
    const [name] = namesDeclaredIn(parameter);
    return name === undefined ? [] : { name, need: needOf(parameter) };
  });
}

export function signatureOf(definition: Node): string {
  const result = field(definition, 'return_type') ?? field(definition, 'result') ?? field(definition, 'type');
  return squeezed(`${parameterListOf(definition)?.text ?? ''}${result?.text ?? ''}`).replace(',)', ')');
}
