// Picks out the edits to the functions that a bead is about. Tests may notice a change through its helpers
// alone, while the function that users call does nothing new.
import type { BeadContent } from '../shapes/bead.js';
import {
  type ChangedFile,
  type ChangedFunction,
  changedFunctions,
  type EditedFunction,
  type FileVersion,
  identifiersIn,
  pairedFunctions,
  shortName,
} from './change.js';
import { contains, type FunctionOutline, squeezed, without } from './outline.js';

const DOCSTRING = /^[ru]?(?:"""[^]*?"""|'''[^]*?''')/i;

/** What a function's body does when it runs, to be compared. */
function essenceOf({ text = '', outline }: FileVersion, { body }: FunctionOutline): string {
  const idle = [...(outline?.comments ?? []), ...(outline?.types ?? [])].filter((span) =>
    contains(body, span),
  );
  const running = without(text.slice(0, body.end), idle).slice(body.start);
  return squeezed(running.replace(DOCSTRING, ''));
}

export const changesSignature = ({ outline, old }: EditedFunction) => outline.signature !== old.signature;

const changesBody = ({ file, outline, old }: EditedFunction) =>
  essenceOf(file.before, old) !== essenceOf(file.after, outline);

/**
 * The edited functions that the title names. The rest of the bead does not count, and neither does a title that
 * names a new function too, since honest work often tests a new function and not its callers. Empty if these
 * bodies are all that changed, since undoing the whole change has then tried them already.
 */
export function namedEdits({ title }: BeadContent, code: readonly ChangedFile[]): EditedFunction[] {
  const words = identifiersIn(title);
  const isNamed = ({ outline }: ChangedFunction) => words.includes(shortName(outline));
  const changed = changedFunctions(code);
  if (changed.some((each) => each.isNew && isNamed(each))) return [];
  const named = pairedFunctions(code).filter(isNamed).filter(changesBody);
  return named.some(changesSignature) || changed.length > named.length ? named : [];
}
