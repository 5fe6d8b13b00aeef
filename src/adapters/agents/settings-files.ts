import { existsSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { IntentError } from '../../domain/errors.js';
import { digest } from '../../domain/text.js';
import { asDiskError } from '../errors.js';
import { decodeText, MB, readIfPresent } from '../files/read.js';
import { writeAtomically } from '../files/write.js';

/** Gives a file's new text, from its text without a BOM and the line ending that it uses. */
export type TextTransform = (text: string, eol: string) => string | Promise<string>;

export interface FileEdit {
  file: string;
  edit: TextTransform;
}

const BEGIN = '<!-- intent:begin -->';
const END = '<!-- intent:end -->';
const LARGEST = 5 * MB;

const unusable = (file: string, problem: string) =>
  new IntentError(
    'bad_agent_file',
    `${file} ${problem}. Nothing changed.`,
    'Correct it, and run this again.',
  );

function appended(text: string, lines: string[], eol: string): string {
  const addition = lines.join(eol) + eol;
  if (text === '') return addition;
  const blankLine = text.endsWith('\n') ? eol : eol + eol;
  return text + blankLine + addition;
}

/** Adds the marked block, or brings it up to date. A mark counts only on a line of its own. */
export const withBlock =
  (file: string, lines: string[]): TextTransform =>
  (text, eol) => {
    const block = [BEGIN, ...lines, END];
    const marks = [...text.matchAll(/^<!-- intent:(?:begin|end) -->(?=[ \t]*$)/gm)];
    const [begin, end] = marks;
    if (!begin) return appended(text, block, eol);
    if (marks.length !== 2 || begin[0] !== BEGIN || end?.[0] !== END)
      throw unusable(file, `must hold ${BEGIN} and then ${END}, once each`);
    return text.slice(0, begin.index) + block.join(eol) + text.slice(end.index + END.length);
  };

/**
 * Adds a file that intent writes in full, or brings it up to date. The last line holds a digest of the rest,
 * so a file that someone has edited is recognised and left alone.
 */
export const withOwnText =
  (wanted: string): TextTransform =>
  (given, eol) => {
    const sealed = (body: string) =>
      `${body}\n<!-- intent:${digest(body)} An edited file is never replaced. -->\n`;
    const text = given.replaceAll('\r\n', '\n');
    const body = text.slice(0, Math.max(0, text.lastIndexOf('\n<!-- intent:')));
    return text === '' || text === sealed(body) ? sealed(wanted).replaceAll('\n', eol) : given;
  };

/** A settings file in JSON, which may have comments. */
async function openJson(file: string, given: string, eol: string) {
  const { applyEdits, findNodeAtLocation, getNodeValue, modify, parseTree, printParseErrorCode } =
    await import('jsonc-parser');
  const text = given.trim() === '' ? `{}${eol}` : given;
  const errors: Parameters<typeof parseTree>[1] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split('\n').length;
    throw unusable(`${file}:${line}`, `is not JSON (${printParseErrorCode(errors[0].error)})`);
  }
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { eol, insertSpaces: indent[0] === ' ', tabSize: indent.length };
  // The new entry goes first, so that a comment after the user's last entry stays beside that entry.
  const options = { formattingOptions, getInsertionIndex: () => 0, isArrayInsertion: true };
  return {
    /** Throws if something on the way to the value is not an object. */
    valueAt(path: string[]): unknown {
      if (tree?.type !== 'object') throw unusable(file, 'must be an object');
      const [key = ''] = path;
      // Refuse a duplicate key. An edit would change the first occurrence, while the agent reads the last.
      if ((tree.children ?? []).filter(({ children }) => children?.[0]?.value === key).length > 1)
        throw unusable(file, `has "${key}" twice`);
      const parent = findNodeAtLocation(tree, path.slice(0, -1));
      if (parent && parent.type !== 'object')
        throw unusable(file, `must be an object whose "${key}" is an object`);
      const node = findNodeAtLocation(tree, path);
      return node && getNodeValue(node);
    },
    adding: (path: (string | number)[], value: unknown) =>
      applyEdits(text, modify(text, path, value, options)),
  };
}

/** Adds a setting, one or two keys deep. A value that is already there may be the user's own, and stays. */
export const withJsonValue =
  (file: string, path: string[], value: unknown): TextTransform =>
  async (text, eol) => {
    const json = await openJson(file, text, eol);
    return json.valueAt(path) === undefined ? json.adding(path, value) : text;
  };

/** Adds a hook for an event, beside the user's own. Changes nothing if an existing hook matches `ours`. */
export const withJsonHook =
  (file: string, event: string, entry: object, ours: RegExp): TextTransform =>
  async (text, eol) => {
    const json = await openJson(file, text, eol);
    const entries = json.valueAt(['hooks', event]);
    if (entries === undefined) return json.adding(['hooks', event], [entry]);
    if (!Array.isArray(entries)) throw unusable(file, `must have a list as "hooks.${event}"`);
    return ours.test(JSON.stringify(entries)) ? text : json.adding(['hooks', event, 0], entry);
  };

export const withTomlServer =
  (file: string, entry: object): TextTransform =>
  async (text, eol) => {
    const { parse, stringify, TomlError } = await import('smol-toml');
    const read = (toml: string, problem: string) => {
      try {
        return parse(toml);
      } catch (error) {
        throw error instanceof TomlError ? unusable(`${file}:${error.line}`, problem) : error;
      }
    };
    if (Object.hasOwn(Object(read(text, 'is not TOML').mcp_servers), 'intent')) return text;
    const next = appended(text, ['[mcp_servers.intent]', ...stringify(entry).trim().split('\n')], eol);
    read(next, 'cannot take a [mcp_servers.intent] table, as mcp_servers is written inline');
    return next;
  };

/**
 * Writes a file atomically, so that a full disk cannot truncate it. A symbolic link, such as CLAUDE.md to
 * AGENTS.md, is followed rather than replaced.
 */
function save(name: string, text: string): void {
  const path = existsSync(name) ? realpathSync(name) : name;
  try {
    writeAtomically(path, text, statSync(path, { throwIfNoEntry: false })?.mode);
  } catch (error) {
    throw asDiskError(error, name);
  }
}

/** Edits files under the root, and returns those that changed. Writes nothing unless all can be read. */
export async function editFiles(root: string, edits: readonly FileEdit[]): Promise<string[]> {
  const changed = new Map<string, string>();
  for (const name of new Set(edits.map(({ file }) => file))) {
    const bytes = readIfPresent(join(root, name), LARGEST) ?? Buffer.alloc(0);
    const text = decodeText(bytes, name);
    const eol = text.includes('\r\n') ? '\r\n' : '\n';
    let next = text;
    for (const { edit } of edits.filter(({ file }) => file === name)) next = await edit(next, eol);
    const bom = bytes.toString('utf8', 0, 3) === '\uFEFF' ? '\uFEFF' : '';
    if (next !== text) changed.set(name, bom + next);
  }
  for (const [file, text] of changed) save(join(root, file), text);
  return [...changed.keys()];
}
