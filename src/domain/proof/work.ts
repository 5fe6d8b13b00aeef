import {
  type ChangedFile,
  type ChangedFunction,
  changedFunctions,
  changesInlineTests,
  codePart,
  type FileState,
  isSource,
  stateBefore,
  stateOf,
  testPart,
} from './change.js';
import { isTooling } from './file-roles.js';
import type { FindingLocation } from './remarks.js';

export const WRITE_A_TEST =
  'Write a test that calls the new behaviour and compares its result with the right value.';

/** A change, divided into the parts that the verdict's experiments undo or sabotage. */
export interface ChangeParts {
  files: readonly ChangedFile[];
  /**
   * The files that the experiment undoes. Manifests and settings are among them only if nothing else changed.
   */
  code: ChangedFile[];
  /** False when only manifests and settings changed. */
  hasCode: boolean;
  /** The changed functions that can be emptied. */
  functions: ChangedFunction[];
}

export function workIn(files: readonly ChangedFile[]): ChangeParts {
  const sources = files.filter(isSource);
  const proper = sources.filter(({ path }) => !isTooling(path));
  const code = proper.length > 0 ? proper : sources;
  const functions = changedFunctions(code).filter(({ outline }) => outline.sabotage.empty);
  return { files, code, hasCode: proper.length > 0, functions };
}

/** The files with the change to their code undone. Tests inside those files keep their new text. */
export function undone(code: readonly ChangedFile[]): FileState[] {
  return code.map((file) =>
    changesInlineTests(file)
      ? stateOf(file, `${codePart(file.before)}\n${testPart(file.after)}\n`)
      : stateBefore(file),
  );
}

export function placeOf({ code, functions }: ChangeParts): FindingLocation {
  const [first] = functions;
  return first ? { file: first.file.path, line: first.outline.line } : { file: code[0]?.path };
}
