import { anyOf, caseless, pattern } from '../patterns.js';
import type { BeadContent } from '../shapes/bead.js';
import { oneLine, unique } from '../text.js';
import { proseOf } from './bead-words.js';
import { addedLines, type ChangedFile, type FileVersion, functionsOf, identifiersIn } from './change.js';
import { kindOf } from './kind.js';
import { doubt, listOf, type Remark } from './remarks.js';

const CONFLICT_MARKER = /^(?:<{7}|>{7})(?: |$)/;
const OMITTED_CODE = /rest|remaining|existing|other|unchanged|same as/;
const UNCHANGED = /unchanged|the same|as before|here/;
/**
 * A placeholder such as "... rest unchanged", which a model writes in place of code that it did not repeat.
 */
const ELISION = anyOf(
  'i',
  pattern`\.{3}.{0,20}\b${OMITTED_CODE}\b`,
  pattern`\b(?:rest|remainder) of (?:the )?\w+ (?:is |remains |stays )?${UNCHANGED}`,
);
const GENERATED = /@generated|\b(?:auto-?|automatically )generated\b|\bdo not (?:edit|modify)\b/i;
export const PUBLIC_FUNCTION =
  /^(?:export |(?:module\.)?exports\.|(?:async )?def [a-z]|func (?:\(.*?\) )?[A-Z]|pub (?:async )?fn )/;
const REMOVAL_STEM = anyOf(
  /remov|delet|drop|replac|renam|revert|deprecat|merg|rewrit|mov(?:e|ing)\b|instead/,
  /inlin|extract|split|no longer/,
);
export const ASKS_FOR_REMOVAL = caseless`\b${REMOVAL_STEM}`;
const HEADER_LENGTH = 400;
const LONGEST_MEAN_LINE = 500;
const PACKAGE_INDEX = /(?:^|\/)(?:index\.[cm]?[jt]s|__init__\.py)$/;
const EXPORT_LIST = /^(?:export|module\.exports =) \{([\w$,\s]+)\}|^__all__ = [[(]([\w"',\s]+)[\])]/gm;
/** Statements that re-export names without listing them. */
const EXPORTS_ALL = /export \*|import \*|\.{3}\w|module\.exports = require/;

function damageIn(file: ChangedFile): Remark | undefined {
  const { path, before, after } = file;
  const added = addedLines(file);
  const [line] = [...added].find(([, text]) => CONFLICT_MARKER.test(text)) ?? [];
  if (line)
    return doubt('broken_file', `${path}:${line} holds the marker of a merge conflict.`, {
      file: path,
      line,
    });
  if (before.outline && !after.outline)
    return doubt('broken_file', `${path} parsed before the work, and now does not.`, { file: path });
  const elision = after.outline?.comments.find(
    (comment) => added.has(comment.line) && ELISION.test(comment.text),
  );
  const isShorter = (after.outline?.functions.length ?? 0) < (before.outline?.functions.length ?? 0);
  if (!elision || !isShorter) return undefined;
  const message = `${path}:${elision.line} has \`${oneLine(elision.text, 80)}\` in place of code that is gone.`;
  return doubt('broken_file', message, { file: path, line: elision.line });
}

/** Finds files that an edit has left broken, even where no check loads them. */
export const damagedFiles = (code: readonly ChangedFile[]): Remark[] =>
  code.flatMap((file) => damageIn(file) ?? []);

const saysGenerated = ({ text = '' }: FileVersion) => GENERATED.test(text.slice(0, HEADER_LENGTH));

/** True for generated or minified code, which says nothing of how the work was done. */
export function isMachineWritten(version: FileVersion): boolean {
  const { length } = version.text ?? '';
  const lines = version.text?.split('\n').length ?? 1;
  return saysGenerated(version) || length / lines > LONGEST_MEAN_LINE;
}

/** Finds a change to generated files alone, which will be lost when they are next generated. */
export function editedOutputOnly(sources: readonly ChangedFile[]): Remark[] {
  if (sources.length === 0 || !sources.every(({ before }) => saysGenerated(before))) return [];
  const paths = sources.map(({ path }) => path);
  return [
    doubt(
      'generated_file',
      `${listOf(paths)} says that it is generated, but no file that it could be generated from has changed.`,
      { file: paths[0] },
    ),
  ];
}

function publicFunctions(version: FileVersion): string[] {
  const lines = version.text?.split('\n') ?? [];
  return functionsOf(version)
    .filter(({ line }) => PUBLIC_FUNCTION.test(lines[line - 1] ?? ''))
    .flatMap(({ name }) => identifiersIn(name).slice(-1));
}

/**
 * The names that a package's index file exported before the change and does not mention after it. They count
 * even if other files still define them.
 */
function droppedExports({ path, before, after }: ChangedFile): string[] {
  if (!PACKAGE_INDEX.test(path) || EXPORTS_ALL.test(after.text ?? '')) return [];
  const lists = [...(before.text ?? '').matchAll(EXPORT_LIST)].map(([, js, python]) => js ?? python ?? '');
  // In `a as b`, the name that users see is the last.
  const exported = lists.flatMap((list) => list.split(',')).flatMap((item) => identifiersIn(item).slice(-1));
  const kept = new Set(identifiersIn(after.text));
  return exported.filter((name) => !kept.has(name));
}

/**
 * Finds public functions that were lost when a file was rewritten. The tests would not reveal the loss of a
 * function that none of them calls.
 */
export function lostFunctions(bead: BeadContent, sources: readonly ChangedFile[]): Remark[] {
  if (!['feature', 'fix'].includes(kindOf(bead)) || ASKS_FOR_REMOVAL.test(proseOf(bead))) return [];
  const mentioned = new Set(sources.flatMap(({ after }) => identifiersIn(after.text)));
  return sources.flatMap((file) => {
    const gone = publicFunctions(file.before).filter((name) => !mentioned.has(name));
    const lost = unique([...gone, ...droppedExports(file)]);
    if (lost.length === 0 || !file.after.outline) return [];
    return doubt(
      'function_removed',
      `${file.path} no longer has ${listOf(lost)}, which the bead does not ask to remove.`,
      { file: file.path },
    );
  });
}
