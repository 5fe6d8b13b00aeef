// A project's generator makes files that the plan does not list. A later task that names such a file has to
// change it, since its being there proves nothing.
import { isCode } from '../../packages/test-kit.js';
import { anyOf } from '../../patterns.js';
import { isDocument, isEntryPoint } from '../../proof/file-roles.js';
import type { Revision } from '../../shapes/bead.js';
import type { NamedFile } from './named-files.js';
import { wordsIn } from './task-words.js';

const STARTS_PROJECT = /^(?:initiali[sz]e|init|scaffold|bootstrap)\b|プロジェクト.{0,6}(?:作成|初期)/i;
const GENERATOR = anyOf(
  /\b(?:npm|pnpm|yarn|bun|flutter) create|\bnpx create-/,
  /\b(?:dotnet|uv|prisma|cargo) (?:init|new)/,
);

export const scaffolds = ({ title, what }: Revision) =>
  STARTS_PROJECT.test(wordsIn(title)) || GENERATOR.test(what);

/** True for a new file of a sort that generators make: settings, a schema, or where the program starts. */
export function mayBeGenerated({ path, state }: NamedFile): boolean {
  if (state !== 'new' || path.endsWith('/') || isDocument(path)) return false;
  return !isCode(path) || isEntryPoint(path) || path.endsWith('Program.cs');
}
