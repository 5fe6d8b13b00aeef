// An earlier task may make files that its checks do not list, as a project's generator does. A later task that
// names such a file has to change it, since its being there proves nothing.
import { isCode } from '../../packages/test-kit.js';
import { anyOf } from '../../patterns.js';
import { baseName, isDocument, isEntryPoint } from '../../proof/file-roles.js';
import type { Revision } from '../../shapes/bead.js';
import type { CheckDraft } from '../../shapes/check.js';
import type { ProjectFacts } from './proposal.js';
import { wordsIn } from './task-words.js';

const STARTS_PROJECT =
  /^(?:initiali[sz]e|init|scaffold|bootstrap)\b|^初始化|プロジェクト.{0,6}(?:作成|初期)/i;
const FILE_NAME = /(?<![\w.-])[\w.-]{1,100}\.[a-z]{1,6}\b/g;
const GENERATOR = anyOf(
  /\b(?:npm|pnpm|yarn|bun|flutter) create|\bnpx create-/,
  /\b(?:dotnet|uv|prisma|cargo) (?:init|new)/,
);

const scaffolds = ({ title, what }: Revision) => STARTS_PROJECT.test(wordsIn(title)) || GENERATOR.test(what);

/** True for a file of a sort that generators make: settings, a schema, or where the program starts. */
function mayBeGenerated(path: string): boolean {
  if (isDocument(path)) return false;
  return !isCode(path) || isEntryPoint(path) || path.endsWith('Program.cs');
}

/** The check, made to require a change if an earlier bead may have made its file. */
export function afterEarlierWork(check: CheckDraft, project: ProjectFacts): CheckDraft {
  if (check.kind !== 'file' || check.expect.exists === false || check.path.endsWith('/')) return check;
  const mayBeThere =
    project.mentioned.has(baseName(check.path)) || (project.isScaffolded && mayBeGenerated(check.path));
  return mayBeThere ? { ...check, expect: { ...check.expect, changed: true } } : check;
}

export function noteWhatItMayMake(bead: Revision, project: ProjectFacts): void {
  project.isScaffolded ||= scaffolds(bead);
  for (const name of bead.what.match(FILE_NAME) ?? []) project.mentioned.add(name);
}
