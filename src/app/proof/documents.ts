import { proseOf } from '../../domain/proof/bead-words.js';
import { addedLines, type ChangedFile } from '../../domain/proof/change.js';
import { isCodeFile, isDocument, isTestFile, stemOf } from '../../domain/proof/file-roles.js';
import { isManifest } from '../../domain/proof/recipes.js';
import { doubt, type Remark } from '../../domain/proof/remarks.js';
import { borrowingsIn, scriptsRunIn } from '../../domain/proof/samples.js';
import { absentSubjects } from '../../domain/proof/untraced.js';
import { spellingsOf } from '../../domain/proof/vocabulary.js';
import type { BeadContent } from '../../domain/shapes/bead.js';
import type { Evaluation } from './evaluation.js';
import { codeHolding, filesHolding } from './project-text.js';

const MOST_LOOKUPS = 20;
const ASKS_FOR_EXAMPLE = /\b(?:an?|one|with|and) (?:\w+ )?examples?\b/i;
/** An example has code, a quotation or a number, or is introduced as one. */
const SHOWS_DATA = /[`"'“=(|$\d]|\bexample|\be\.g\.|^[a-z]+ [\w./-]+/;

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

/** Finds a subject or an example that the bead asks for, and that the added lines lack. */
function uncovered(bead: BeadContent, lines: readonly string[]): Remark[] {
  if (lines.length === 0) return [];
  const absent = absentSubjects(bead, lines.join('\n'));
  if (absent) return [doubt('part_missing', `The bead speaks of ${absent}, and the new text does not.`)];
  if (!ASKS_FOR_EXAMPLE.test(proseOf(bead)) || lines.some((line) => SHOWS_DATA.test(line))) return [];
  return [doubt('part_missing', 'The bead asks for an example, and the new text has none.')];
}

/** Judges the documents of a `docs` bead: they must cover what it asks for, and show only what exists. */
export async function faultsOfDocuments(
  evaluation: Evaluation,
  files: readonly ChangedFile[],
): Promise<Remark[]> {
  const added = files.flatMap((file) => [...addedLines(file).values()]);
  return [...uncovered(evaluation.request.bead, added), ...(await inventedNames(evaluation, files))];
}
