import {
  contains,
  type FunctionOutline,
  type Literal,
  type Span,
  squeezed,
  without,
} from '../../domain/proof/outline.js';
import type { Grammar, Node } from './grammar.js';
import { literalsIn, valueOf } from './literals.js';
import { NAMES, namesDeclaredIn, parameterListOf, parametersOf, signatureOf } from './parameters.js';
import { all, childrenOf, enclosing, field, lineOf, spanOf } from './parser.js';

const CLASSES = ['class_definition', 'class_declaration', 'abstract_class_declaration', 'class'];
const ABSTRACT_CLASS =
  /\b(?:abstract|ABC|ABCMeta|Protocol)\b|\bclass _?(?:Base|Abstract|\w+(?:Base|Interface)\b)/;

/** Its own name, or that of the variable or property that holds it. */
function nameOf(definition: Node): string {
  const holder = definition.parent;
  const held = [field(holder, 'value'), field(holder, 'right')].some((value) => value?.id === definition.id);
  const outer = held ? (field(holder, 'name') ?? field(holder, 'key') ?? field(holder, 'left')) : undefined;
  return (field(definition, 'name') ?? outer)?.text ?? '';
}

function unusedIn(body: Node, parameters: string[], grammar: Grammar): string[] {
  // Rust reads a name from a format string, as in "{name}".
  const formatted = grammar.name === 'rust' ? (body.text.match(/(?<=\{)\w+(?=[:}])/g) ?? []) : [];
  const used = new Set([...all(body, NAMES).map(({ text }) => text), ...formatted]);
  if (used.has('arguments') || used.has('locals')) return [];
  return parameters.filter((name) => !used.has(name));
}

function resultsOf(body: Node, grammar: Grammar): string[] | undefined {
  const returned = all(body, ['return_statement']).map((statement) => {
    const [value] = childrenOf(statement);
    return value?.type === 'expression_list' ? childrenOf(value)[0] : value;
  });
  const values = returned.map((value) =>
    value && grammar.literals.includes(value.type) ? valueOf(value) : undefined,
  );
  return values.length > 0 && values.every((value) => value !== undefined) ? values : undefined;
}

/** A name with a capital, such as `Decimal` or `Some`, is taken for a constructor and not for a variable. */
function fixedValuesOf(body: Node, grammar: Grammar): Literal[] {
  const isFixed = (result: Node) => all(result, NAMES).every(({ text }) => /^[A-Z][a-z]/.test(text));
  return all(body, ['return_statement'])
    .filter(isFixed)
    .flatMap((result) => literalsIn(result, grammar));
}

/** The literal that a body gives, if it does nothing else. A conversion such as `.to_string()` is allowed. */
function constantOf(body: Node, grammar: Grammar): string | undefined {
  const literals = all(body, grammar.literals).filter(
    ({ parent }) => parent?.type !== 'expression_statement',
  );
  const [literal] = literals;
  if (!literal || literals.length > 1) return undefined;
  const statements = childrenOf(body).filter(
    (statement) => !/^["']/.test(statement.text) || contains(spanOf(statement), spanOf(literal)),
  );
  const rest = squeezed(
    statements
      .map(({ text }) => text)
      .join('')
      .replace(literal.text, ''),
  );
  const bare = body.id === literal.id || /^(?:return)?(?:String::from\(\)|\.\w+\(\))?(?:,nil)?;?$/.test(rest);
  return bare ? valueOf(literal) : undefined;
}

/** The names that the file's classes extend. */
function superclassesIn(root: Node): Set<string> {
  const lists = all(root, CLASSES).flatMap(
    (owner) =>
      field(owner, 'superclasses') ??
      childrenOf(owner).filter(({ type }) => type === 'class_heritage' || type === 'superclass'),
  );
  return new Set(lists.flatMap(({ text }) => text.match(/\w+/g) ?? []));
}

function isAbstract(definition: Node, superclasses: ReadonlySet<string>): boolean {
  if (definition.parent?.type === 'decorated_definition' && /@\S*abstract/.test(definition.parent.text))
    return true;
  // A Python signature, as in a stub file or an overload.
  if (field(definition, 'body')?.text === '...') return true;
  const owner = enclosing(definition, CLASSES);
  const body = field(owner, 'body');
  if (!owner || !body) return false;
  const head = owner.text.slice(0, body.startIndex - owner.startIndex);
  return ABSTRACT_CLASS.test(head) || superclasses.has(field(owner, 'name')?.text ?? '');
}

/**
 * Outlines the named functions, and the anonymous ones that are not nested. A nested anonymous function
 * counts as part of the function around it.
 */
export function functionsIn(root: Node, grammar: Grammar, text: string, comments: Span[]): FunctionOutline[] {
  const definitions = all(root, grammar.functions)
    .map((node) => ({ node, name: nameOf(node), ...spanOf(node) }))
    .filter(({ node, name }) => name !== '' || !enclosing(node, grammar.functions));
  const superclasses = superclassesIn(root);
  const holes = [...comments, ...definitions].sort((a, b) => a.start - b.start);
  return definitions.flatMap((definition): FunctionOutline | [] => {
    const { node, name, start, end } = definition;
    const body = field(node, 'body');
    if (!body) return [];
    const inside = holesIn(holes, definition).map((hole) => ({
      start: hole.start - start,
      end: hole.end - start,
    }));
    const declared = namesDeclaredIn(parameterListOf(node));
    const unusedParameters = unusedIn(body, declared, grammar);
    return {
      name,
      start,
      end,
      line: lineOf(node),
      body: spanOf(body),
      code: squeezed(without(text.slice(start, end), inside)),
      signature: signatureOf(node),
      parameters: parametersOf(node),
      isAsync: node.children.some((child) => child?.type === 'async'),
      ignoresInput: declared.length > 0 && unusedParameters.length === declared.length,
      unusedParameters,
      constant: constantOf(body, grammar),
      results: resultsOf(body, grammar),
      fixedValues: fixedValuesOf(body, grammar),
      abstract: isAbstract(node, superclasses),
      sabotage: grammar.sabotage(node, body),
    };
  });
}

/**
 * The spans in `holes` that lie inside `outer`. The list is sorted, so they come straight after `outer`
 * itself.
 */
function holesIn(holes: readonly Span[], outer: Span): Span[] {
  const inside: Span[] = [];
  for (let at = holes.indexOf(outer) + 1; at < holes.length; at += 1) {
    const hole = holes[at] as Span;
    if (!contains(outer, hole)) break;
    inside.push(hole);
  }
  return inside;
}
