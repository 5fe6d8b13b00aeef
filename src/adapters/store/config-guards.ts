// Adds guards to config.yaml, and leaves the rest of the file as its owner wrote it.
import { isDeepStrictEqual } from 'node:util';
import { type Document, isNode, isSeq, parse, parseDocument, stringify } from 'yaml';
import { MB, readIfPresent } from '../files/read.js';
import { checkConfig, configText, parseConfig } from './config-file.js';
import { replaceFile } from './replace.js';
import { configPath, ensureWorkspace, type Workspace } from './workspace.js';

const BOM = Buffer.from('\uFEFF');
const UNFOLDED = { lineWidth: 0 };
const COMMENT = '# What every bead must keep passing.';

const itemLines = (guards: readonly string[], indent: string) =>
  guards.map((guard) => `${indent}- ${stringify(guard, UNFOLDED).trimEnd()}`);

const inserted = (text: string, at: number, more: string) => text.slice(0, at) + more + text.slice(at);

/**
 * Inserts the new guards into the text. This can go wrong in an unusual layout, so the caller checks the
 * result.
 */
function spliced(text: string, document: Document, guards: readonly string[], newline: string): string {
  const list = document.get('guards', true);
  if (!isSeq(list) || !list.range) {
    const ended = text === '' || text.endsWith('\n') ? text : text + newline;
    const gap = text === '' ? '' : newline;
    return ended + gap + [COMMENT, 'guards:', ...itemLines(guards, '  '), ''].join(newline);
  }
  const [start] = list.range;
  const last = list.items.at(-1);
  const lastEnd = isNode(last) ? last.range?.[1] : undefined;
  if (list.flow) {
    const items = guards.map((guard) => JSON.stringify(guard)).join(', ');
    return lastEnd === undefined ? inserted(text, start + 1, items) : inserted(text, lastEnd, `, ${items}`);
  }
  const indent = text.slice(text.lastIndexOf('\n', start) + 1, start);
  const lastCharacter = (lastEnd ?? text.length) - 1;
  const lineEnd = lastCharacter + text.slice(lastCharacter).search(/\r?\n|$/);
  return inserted(text, lineEnd, newline + itemLines(guards, indent).join(newline));
}

function withGuards(text: string, guards: readonly string[]): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const document = parseDocument(text);
  const edited = spliced(text, document, guards, newline);

  // Make the same edit to the parsed document, to check the spliced text against. Printing the document is
  // only the fallback, since that keeps its comments but not its spacing.
  if (!document.has('guards')) document.set('guards', document.createNode([]));
  for (const guard of guards) document.addIn(['guards'], guard);
  const result = parseDocument(edited);
  const isRight = result.errors.length === 0 && isDeepStrictEqual(result.toJS(), document.toJS());
  return isRight ? edited : document.toString(UNFOLDED).replace(/\r?\n/g, newline);
}

/** Adds any of these guards that the config lacks. The file is replaced atomically. */
export async function addGuards(workspace: Workspace, guards: readonly string[]): Promise<void> {
  const path = configPath(workspace);
  ensureWorkspace(workspace);
  await replaceFile(path, () => {
    const bytes = readIfPresent(path, MB) ?? Buffer.alloc(0);
    const text = configText(bytes, path);
    const config = checkConfig(parseConfig(parse, text, path), path);
    const missing = guards.filter((guard) => !config.guards.includes(guard));
    if (missing.length === 0) return undefined;
    const body = Buffer.from(withGuards(text, missing));
    return bytes.subarray(0, BOM.length).equals(BOM) ? [BOM, body] : [body];
  });
}
