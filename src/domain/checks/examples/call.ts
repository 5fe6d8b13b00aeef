import type { CheckDraft } from '../../shapes/check.js';
import { outline, unwrap } from './outline.js';

/** `f(…)`, `a.b(…).c[0]`, `new A(…).b(…)` or `await f(…)`, and nothing after it. */
export function isCall(input: string): boolean {
  const outer = outline(input).replace(/^(?:await )?(?:new )?/, '');
  return /^[\p{L}_$][\p{L}\p{N}_$.]*\(_*\)[\p{L}\p{N}_$.()[\]]*$/u.test(outer);
}

function isLiteral(value: string): boolean {
  return (
    /^(?:true|false|null|undefined|NaN|-?Infinity|True|False|None)$/.test(value) ||
    /^[-+]?\.?\d[\d_.]*(?:e[-+]?\d+|n)?$|^0x[\da-f]+$/i.test(value) ||
    /^(?:"_*"|'_*'|\[_*\]|\{_*\}|\(_*\))$/.test(outline(value.replace(/^[br](?=["'])/, ''))) ||
    isCall(value)
  );
}

/**
 * Makes a check of a call and its value. With `bareText`, one unquoted word such as `a-b` is read as a
 * string.
 */
export function callCheck(call: string, output: string, bareText: boolean): CheckDraft | undefined {
  const error = /^(?:raises?|throws?|rejects(?: with)?)(?: an?)?(?: ([\w.]+)|$)/i.exec(output);
  if (error) {
    const raises = error[1]?.replace(/\.$/, '') ?? '';
    return /[A-Z]/.test(raises) ? { kind: 'call', call, expect: { raises } } : undefined;
  }
  const said = output.replace(/^returns /i, '');
  const value = unwrap(said, '`') ?? said;
  if (isLiteral(value)) return { kind: 'call', call, expect: { value } };
  const isWord = /^[^\s"'`()[\]{}]+$/.test(value) && !/(?:error|exception)$/i.test(value);
  return bareText && isWord ? { kind: 'call', call, expect: { value: JSON.stringify(value) } } : undefined;
}
