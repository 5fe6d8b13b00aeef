import { type ChangedFile, type ChangedFunction, type FileState, stateOf } from './change.js';
import { applyEdits, type Sabotage, type TextEdit } from './outline.js';

/** The files with these functions made to return at once. */
export function sabotaged(functions: readonly ChangedFunction[], sabotage: Sabotage): FileState[] {
  const edits = new Map<ChangedFile, TextEdit[]>();
  for (const { file, outline } of functions) {
    const own = outline.sabotage[sabotage];
    if (own) edits.set(file, [...(edits.get(file) ?? []), ...own]);
  }
  return [...edits].map(([file, list]) => stateOf(file, applyEdits(file.after.text ?? '', list)));
}

/**
 * Replaces each file's content with text that no language can parse. If the checks still pass, they never
 * load these files.
 */
export const madeUnloadable = (files: readonly ChangedFile[]): FileState[] =>
  files.filter(({ status }) => status !== 'deleted').map((file) => stateOf(file, ')( broken on purpose\n'));

export const nameOf = ({ file, outline }: ChangedFunction) =>
  outline.name || `the function at ${file.path}:${outline.line}`;
