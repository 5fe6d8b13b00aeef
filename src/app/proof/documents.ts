import type { ChangedFile } from '../../domain/proof/change.js';
import { isCodeFile, isDocument, isTestFile, stemOf } from '../../domain/proof/file-roles.js';
import { isManifest } from '../../domain/proof/recipes.js';
import { doubt, type Remark } from '../../domain/proof/remarks.js';
import { borrowingsIn, scriptsRunIn } from '../../domain/proof/samples.js';
import type { Evaluation } from './evaluation.js';
import { codeHolding, filesHolding } from './project-text.js';

const MOST_LOOKUPS = 20;

/** The spellings under which the code may declare a flag that a document names. */
const spellingsOf = (name: string) => [
  name,
  name.replace(/^no-/, ''),
  name.replaceAll('-', '_'),
  name.replace(/-(\w)/g, (_whole, letter: string) => letter.toUpperCase()),
];

async function firstUnknown(evaluation: Evaluation, document: ChangedFile, paths: readonly string[]) {
  const modules = new Set(paths.filter((path) => isCodeFile(path) && !isTestFile(path)).map(stemOf));
  const borrowed = borrowingsIn(document)
    .filter(({ module }) => modules.has(module))
    .flatMap(({ names, line }) => names.map((name) => ({ name, line })))
    .filter(({ name }) => !modules.has(name));
  for (const each of borrowed.slice(0, MOST_LOOKUPS))
    if ((await codeHolding(evaluation, spellingsOf(each.name))).length === 0) return each;
  const scripts = paths.some(isManifest) ? scriptsRunIn(document) : [];
  for (const each of scripts.slice(0, MOST_LOOKUPS))
    if (!(await filesHolding(evaluation, [`"${each.name}"`])).some(isManifest)) return each;
  return undefined;
}

/** Doubts a changed document whose code samples use a function, a flag or a script that the project lacks. */
export async function inventedNames(
  evaluation: Evaluation,
  files: readonly ChangedFile[],
): Promise<Remark[]> {
  const documents = files.filter(({ path, status }) => isDocument(path) && status !== 'deleted');
  const paths = documents.length > 0 ? await evaluation.observer.snapshots.files() : [];
  for (const document of documents) {
    const unknown = await firstUnknown(evaluation, document, paths);
    if (!unknown) continue;
    const message = `${document.path}:${unknown.line} shows ${unknown.name}, which the project does not have.`;
    return [doubt('dangling_name', message, { file: document.path, line: unknown.line })];
  }
  return [];
}
