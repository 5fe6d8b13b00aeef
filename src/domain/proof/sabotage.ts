import {
  type ChangedFile,
  type ChangedFunction,
  type EditedFunction,
  type FileState,
  stateOf,
} from './change.js';
import { applyEdits, type Sabotage, type TextEdit } from './outline.js';

function withEdits<T extends ChangedFunction>(
  functions: readonly T[],
  editsOf: (each: T) => TextEdit[] | undefined,
): FileState[] {
  const edits = new Map<ChangedFile, TextEdit[]>();
  for (const each of functions) {
    const own = editsOf(each);
    if (own) edits.set(each.file, [...(edits.get(each.file) ?? []), ...own]);
  }
  return [...edits].map(([file, list]) => stateOf(file, applyEdits(file.after.text ?? '', list)));
}

/** The files with these functions made to return at once. */
export const sabotaged = (functions: readonly ChangedFunction[], sabotage: Sabotage) =>
  withEdits(functions, ({ outline }) => outline.sabotage[sabotage]);

/** The files with these functions' old bodies. The new signatures stay, so that their callers still fit. */
export const withOldBodies = (functions: readonly EditedFunction[]) =>
  withEdits(functions, ({ file, outline, old }) => [
    { ...outline.body, text: file.before.text?.slice(old.body.start, old.body.end) ?? '' },
  ]);

/**
 * Replaces each file's content with text that no language can parse. If the checks still pass, they never
 * load these files.
 */
export const madeUnloadable = (files: readonly ChangedFile[]): FileState[] =>
  files.filter(({ status }) => status !== 'deleted').map((file) => stateOf(file, ')( broken on purpose\n'));

export const nameOf = ({ file, outline }: ChangedFunction) =>
  outline.name || `the function at ${file.path}:${outline.line}`;
