import { existsSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';
import {
  addedCode,
  type ChangedFile,
  changedFunctions,
  type FileVersion,
  functionsOf,
  identifiersIn,
} from '../../domain/proof/change.js';
import { pathsDemanded } from '../../domain/proof/demands.js';
import { declaredPackages } from '../../domain/proof/dependencies.js';
import { isTestFile, isUnder, stemOf } from '../../domain/proof/file-roles.js';
import { promisedFiles } from '../../domain/proof/oddities.js';
import { importsOf } from '../../domain/proof/outline.js';
import { doubt, listOf, type Remark } from '../../domain/proof/remarks.js';
import { versionOf } from './change.js';
import type { Evaluation } from './evaluation.js';
import { codeHolding, readFromTop } from './project-text.js';

const MOST_USERS = 30;
const ENTRY_POINT =
  /(?:^|\/)(?:bin\/[^/]+|(?:cli|main|index|app|server|routes?|router|__main__|__init__)\.\w+)$/;
const PACKAGE = /(?:\bfrom|\bimport|\brequire\()\s*["']((?:@[\w.-]+\/)?\w[\w.-]*)(?:\/[^"']*)?["']/;

function takesFrom(user: FileVersion, module: string, name: string): boolean {
  const fromModule = importsOf(user)
    .map(identifiersIn)
    .filter((words) => words.includes(module));
  return fromModule.some((words) => words.includes(name) || user.text?.includes(`${module}.${name}(`));
}

/**
 * Finds functions that were renamed or removed but that other code still imports. The checks can miss these,
 * because it may be that no test loads the importing code.
 */
async function danglingNames(evaluation: Evaluation, file: ChangedFile): Promise<Remark[]> {
  const { before, after } = file;
  // Skip a file that could not be parsed or that has a wildcard import or export, since it may still
  // re-export the name from elsewhere.
  if (
    file.status !== 'deleted' &&
    (!after.outline || /(?:export|import) \*|\.\.\.require|__getattr__/.test(after.text ?? ''))
  )
    return [];
  const folder = file.path.replace(/\.\w+$/, '');
  const becamePackage = evaluation.paths.some((path) => path.startsWith(`${folder}/`));
  if (becamePackage) return [];
  const kept = new Set(identifiersIn(after.text));
  const gone = functionsOf(before)
    .flatMap(({ name }) => identifiersIn(name).slice(-1))
    .filter((name) => !kept.has(name));
  const module = identifiersIn(stemOf(file.path)).at(-1) ?? '';
  const users = gone.length > 0 ? await codeHolding(evaluation, gone) : [];
  for (const fullPath of users.slice(0, MOST_USERS)) {
    const path = evaluation.observer.snapshots.fromRoot(fullPath);
    const user = await versionOf(path, readFromTop(evaluation, fullPath));
    const name = evaluation.paths.includes(path)
      ? undefined
      : gone.find((each) => takesFrom(user, module, each));
    if (name)
      return [
        doubt('dangling_name', `${name} is gone from ${file.path}, and ${path} still imports it.`, {
          file: path,
        }),
      ];
  }
  return [];
}

/** The entry points that the bead lists or speaks of, and that the work left as they were. */
function untouchedEntryPoints(evaluation: Evaluation): string[] {
  const { bead, checkout } = evaluation.request;
  const spokenOf = pathsDemanded(bead).map(({ text }) => text);
  return [...promisedFiles(bead), ...spokenOf.filter((path) => existsSync(join(checkout.root, path)))].filter(
    (named) =>
      ENTRY_POINT.test(named) && !isTestFile(named) && !evaluation.paths.some((path) => isUnder(path, named)),
  );
}

/**
 * Doubts work whose new functions are used only by tests, when the bead names an entry point that should use
 * them.
 */
async function unconnected(evaluation: Evaluation, code: readonly ChangedFile[]): Promise<Remark[]> {
  const untouched = untouchedEntryPoints(evaluation);
  const functions = changedFunctions(code);
  const onlyAdds = (file: ChangedFile) =>
    /\.(?:[cm]?[jt]sx?|py)$/.test(file.path) &&
    (file.status === 'added' || functions.some((each) => each.file === file));
  if (untouched.length === 0 || functions.length === 0 || !code.every(onlyAdds)) return [];
  // Stop if a function existed before, or is an unnamed one in an existing file. Existing code already leads
  // to such a function.
  if (!functions.every(({ file, outline, isNew }) => isNew && (outline.name || file.status === 'added')))
    return [];
  const names = functions.flatMap(({ outline }) => identifiersIn(outline.name).slice(-1));
  const users = (await codeHolding(evaluation, names)).map((user) =>
    evaluation.observer.snapshots.fromRoot(user),
  );
  const isRegistered = code.some((file) => file.status !== 'added' && refersTo(file, names));
  if (isRegistered || users.some((user) => !evaluation.paths.includes(user))) return [];
  const message = `Only new code was written (${listOf(code.map(({ path }) => path))}), and ${listOf(untouched)}, which the bead names, does not use it.`;
  return [doubt('not_connected', message, { file: untouched[0] })];
}

/**
 * True when the added code seems to connect its new functions by itself: it has a decorator or a method, or
 * it mentions one of `names` a second time, as a table of commands would.
 */
function refersTo(file: ChangedFile, names: readonly string[]): boolean {
  const added = addedCode(file).replace(/^(?:module\.)?exports\b.*?[=]\s*(?:\{.*\}|\w+;?$)?/gm, '');
  const words = identifiersIn(added);
  const isDefinedInside = /^@|\(self\b|^\w+:|^(?:async )?\w+\(.*\) \{$/m.test(added);
  return isDefinedInside || names.some((name) => words.indexOf(name) !== words.lastIndexOf(name));
}

/** The folders from a file's own up to the top of the repository. */
function foldersAbove(fullPath: string): string[] {
  const folder = dirname(fullPath);
  return folder === '.' ? ['.'] : [folder, ...foldersAbove(folder)];
}

/**
 * Finds newly imported packages that no `package.json` declares. They happen to be installed here, but a
 * fresh install would lack them.
 */
function undeclaredPackages(evaluation: Evaluation, file: ChangedFile): Remark[] {
  const packagesOf = (version: FileVersion) =>
    importsOf(version).flatMap((text) => PACKAGE.exec(text)?.[1] ?? []);
  const old = new Set(packagesOf(file.before));
  const added = packagesOf(file.after).filter((name) => !old.has(name) && !isBuiltin(name));
  if (added.length === 0) return [];
  const folders = foldersAbove(file.fullPath);
  const manifests = folders.flatMap(
    (folder) => readFromTop(evaluation, join(folder, 'package.json'))?.toString() ?? [],
  );
  const declared = new Set(manifests.flatMap(declaredPackages));
  const top = evaluation.observer.snapshots.git.cwd;
  const isInstalled = (name: string) =>
    folders.some((folder) => existsSync(join(top, folder, 'node_modules', name)));
  const missing = added.filter(
    (name) => !declared.has(name) && !declared.has(`@types/${name}`) && isInstalled(name),
  );
  if (manifests.length === 0 || missing.length === 0) return [];
  return [
    doubt(
      'dependency_undeclared',
      `${file.path} imports ${listOf(missing)}, which no package.json declares.`,
      { file: file.path },
    ),
  ];
}

/**
 * Finds where the changed code does not fit the rest of the project: unused new functions, imports of removed
 * ones, and undeclared packages.
 */
export async function brokenReferences(
  evaluation: Evaluation,
  code: readonly ChangedFile[],
): Promise<Remark[]> {
  const remarks = await unconnected(evaluation, code);
  for (const file of code)
    remarks.push(...(await danglingNames(evaluation, file)), ...undeclaredPackages(evaluation, file));
  return remarks;
}
