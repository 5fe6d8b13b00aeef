import { addedLines, type ChangedFile } from '../../domain/proof/change.js';
import { isCodeFile, isDocument, isTestFile, stemOf } from '../../domain/proof/file-roles.js';
import { isManifest } from '../../domain/proof/recipes.js';
import { doubt, type Remark } from '../../domain/proof/remarks.js';
import { borrowingsIn, scriptsRunIn } from '../../domain/proof/samples.js';
import { absentSubjects } from '../../domain/proof/untraced.js';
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
async function inventedNames(evaluation: Evaluation, files: readonly ChangedFile[]): Promise<Remark[]> {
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

/** Judges the documents of a `docs` bead: they must cover what it asks for, and show only what exists. */
export async function faultsOfDocuments(
  evaluation: Evaluation,
  files: readonly ChangedFile[],
): Promise<Remark[]> {
  const added = files.flatMap((file) => [...addedLines(file).values()]);
  const absent = added.length > 0 && absentSubjects(evaluation.request.bead, added.join('\n'));
  const uncovered = absent
    ? [doubt('part_missing', `The bead speaks of ${absent}, and the new text does not.`)]
    : [];
  return [...uncovered, ...(await inventedNames(evaluation, files))];
}
