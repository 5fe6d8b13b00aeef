import type { Call } from '../../domain/proof/outline.js';
import type { Node } from './grammar.js';
import { all, childrenOf, field, lineOf, spanOf } from './parser.js';

const CALLS = ['call_expression', 'call', 'method_invocation', 'macro_invocation'];
const SPREADS = ['spread_element', 'list_splat', 'dictionary_splat'];
/** A call in one of these places may give a promise as well as a value. */
const TAKES_PROMISE =
  /^(?:await|await_expression|return_statement|arrow_function|arguments|argument_list|array)$/;
/** A call may hold a whole test or a long chain of other calls, so only a part of its text is kept. */
const LONGEST_TEXT = 200;

/** The text of what is called, such as `store.all`. A long one loses its start. */
function calleeOf(call: Node, source: string): string {
  const callee = field(call, 'function') ?? field(call, 'macro') ?? field(call, 'name');
  const end = callee?.endIndex ?? call.startIndex;
  return source.slice(Math.max(call.startIndex, end - LONGEST_TEXT), end);
}

function takesPromise({ parent }: Node): boolean {
  const next = field(parent, 'property')?.text ?? '';
  return TAKES_PROMISE.test(parent?.type ?? '') || ['then', 'catch', 'finally'].includes(next);
}

/** The calls of a function or a method that has a name. */
export function callsIn(root: Node, source: string): Call[] {
  return all(root, CALLS).flatMap((call) => {
    const parts = calleeOf(call, source).split(/\??\.|::/);
    const name = parts.at(-1)?.trim() ?? '';
    if (!/^[\w$]+$/.test(name)) return [];
    const given = childrenOf(field(call, 'arguments'));
    return {
      ...spanOf(call),
      line: lineOf(call),
      text: source.slice(call.startIndex, Math.min(call.endIndex, call.startIndex + LONGEST_TEXT)),
      name,
      receiver: parts.slice(0, -1).join('.').trim(),
      argumentCount: given.some(({ type }) => SPREADS.includes(type)) ? undefined : given.length,
      takesPromise: takesPromise(call),
    };
  });
}
