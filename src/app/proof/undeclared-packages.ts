import { existsSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';
import type { ChangedFile, FileVersion } from '../../domain/proof/change.js';
import { declaredPackages } from '../../domain/proof/dependencies.js';
import { importsOf } from '../../domain/proof/outline.js';
import { doubt, listOf, type Remark } from '../../domain/proof/remarks.js';
import type { Evaluation } from './evaluation.js';
import { readFromTop } from './project-text.js';

const PACKAGE = /(?:\bfrom|\bimport|\brequire\()\s*["']((?:@[\w.-]+\/)?\w[\w.-]*)(?:\/[^"']*)?["']/;

/** The folders from a file's own up to the top of the repository. */
function foldersAbove(fullPath: string): string[] {
  const folder = dirname(fullPath);
  return folder === '.' ? ['.'] : [folder, ...foldersAbove(folder)];
}

/**
 * Finds newly imported packages that no `package.json` declares. They happen to be installed here, but a
 * fresh install would lack them.
 */
export function undeclaredPackages(evaluation: Evaluation, file: ChangedFile): Remark[] {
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
