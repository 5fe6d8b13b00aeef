import { pattern, withFlags } from '../../../domain/patterns.js';
import type { Grammar, Node } from '../grammar.js';
import { all, field } from '../parser.js';
import { atStartOf } from './edits.js';

const SCALAR_TYPE = /\(\)|bool|char|[iuf](?:\d+|size)|String|&(?:'\w+ )?str/;
const COLLECTION_TYPE = /Option|Vec|VecDeque|(?:Hash|BTree)(?:Map|Set)/;
const HAS_DEFAULT = withFlags('s', pattern`^(?:${SCALAR_TYPE}|${COLLECTION_TYPE}<.*>)$`);

/** The empty value of a type, if it is known to have one. */
function emptyValue(type = '()'): string | undefined {
  if (HAS_DEFAULT.test(type)) return 'Default::default()';
  const success = /^(?:\w+::)*Result<([^<>,]+(?:<.*?>)?)[,>]/s.exec(type)?.[1];
  return success && HAS_DEFAULT.test(success) ? 'Ok(Default::default())' : undefined;
}

/**
 * The items with a matching attribute. Attributes are siblings of their item in the tree, so its span is
 * extended to include them.
 */
function marked(root: Node, type: string, attribute: RegExp) {
  return all(root, [type]).flatMap((item) => {
    let first = item;
    let found = false;
    while (first.previousNamedSibling?.type === 'attribute_item') {
      first = first.previousNamedSibling;
      found ||= attribute.test(first.text);
    }
    return found
      ? { start: first.startIndex, end: item.endIndex, name: field(item, 'name')?.text ?? '' }
      : [];
  });
}

export const rust: Grammar = {
  name: 'rust',
  functions: ['function_item'],
  literals: ['string_literal', 'raw_string_literal', 'integer_literal', 'float_literal', 'boolean_literal'],
  comments: ['line_comment', 'block_comment'],
  imports: ['use_declaration'],
  raises: ['macro_invocation'],
  cases: ['match_arm'],
  entries: [],
  types: [],
  andFalse: '&& false',
  tests: (root) => marked(root, 'function_item', /\btest\b/),
  testModules: (root) => marked(root, 'mod_item', /\bcfg\(test\)/),
  sabotage(definition, body) {
    const value = emptyValue(field(definition, 'return_type')?.text);
    const isConstant = /^(?:pub\S* )?const /.test(definition.text);
    return value && !isConstant ? { empty: atStartOf(body, `if true { return ${value}; }`) } : {};
  },
};
