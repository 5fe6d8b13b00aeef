import { isPair, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import { badAnswers, foldKey } from '../../domain/conform.js';

/**
 * Under these keys, numbers and booleans keep their types. Anywhere else `1.10` is read as the text typed.
 */
const TYPED = new Set(['checks', 'hidden', 'priority', 'timeouts']);

const keyOf = (node: unknown) => (isPair(node) && isScalar(node.key) ? foldKey(String(node.key.value)) : '');

/** Reads answers written as YAML or JSON. */
export function parseAnswers(text: string, source: string): unknown {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const refuse = (offset: number, problem: string) => {
    const { line, col } = lineCounter.linePos(offset);
    const fix = `Write JSON or YAML. In YAML, put 'single quotes' round a line that holds ": " or " #".`;
    return badAnswers(`${source}:${line}:${col}: ${problem}.`, fix);
  };
  const [error] = document.errors;
  if (error) throw refuse(error.pos[0], error.message);
  visit(document, {
    Scalar(_key, node, path) {
      if (node.type !== 'PLAIN' || node.value === null) return;
      if (
        /^[^\s#]/.test(node.comment ?? '') &&
        /^ #/.test(text.slice(node.range?.[1], (node.range?.[1] ?? 0) + 2))
      ) {
        throw refuse(node.range?.[1] ?? 0, 'YAML reads the rest of this line as a comment');
      }
      const keys = path.map(keyOf);
      const isData = keys.slice(0, -1).includes('output') || keys.some((key) => TYPED.has(key));
      if (!isData) node.value = node.source;
    },
  });
  try {
    return document.toJS();
  } catch (cause) {
    throw refuse(0, (cause as Error).message);
  }
}
