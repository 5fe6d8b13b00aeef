// Looks things up in the whole project, including the files that the work did not change.
import { join } from 'node:path';
import { MB, readIfPresent } from '../../adapters/files/read.js';
import { isMachineWritten } from '../../domain/proof/careless-edits.js';
import type { ChangedFile, FileVersion } from '../../domain/proof/change.js';
import { isCodeFile, isDocument, isIntentFile, isTestFile } from '../../domain/proof/file-roles.js';
import { readManifest } from '../../domain/proof/recipes.js';
import { versionOf } from './change.js';
import type { Evaluation } from './evaluation.js';

const MOST_WORDS = 50;
const MOST_PARSED = 30;

/** A file as it is after the work. Its path is from the project's root. */
export type ProjectFile = FileVersion & { path: string };

export const readFromTop = ({ observer }: Evaluation, fullPath: string) =>
  readIfPresent(join(observer.snapshots.git.cwd, fullPath), 50 * MB);

export const manifestIn = (folder: string) =>
  readManifest(readIfPresent(join(folder, 'package.json'), 5 * MB)?.toString());

/**
 * The files that contain one of these words, excluding documents and intent's own files. The paths are
 * relative to the top of the repository.
 */
export async function filesHolding({ observer }: Evaluation, words: readonly string[]): Promise<string[]> {
  const { snapshots } = observer;
  const found = await snapshots.filesHolding(words.slice(0, MOST_WORDS));
  return found.filter((path) => !isDocument(path) && !isIntentFile(snapshots.fromRoot(path)));
}

/** The source files that contain one of these words, excluding tests. */
export async function codeHolding(evaluation: Evaluation, words: readonly string[]): Promise<string[]> {
  const found = await filesHolding(evaluation, words);
  return found.filter((path) => !isTestFile(path) && (isCodeFile(path) || !path.includes('.')));
}

/** The first of those source files, read and parsed. */
export async function sourcesHolding(
  evaluation: Evaluation,
  words: readonly string[],
): Promise<ProjectFile[]> {
  const sources: ProjectFile[] = [];
  for (const fullPath of (await codeHolding(evaluation, words)).slice(0, MOST_PARSED)) {
    const path = evaluation.observer.snapshots.fromRoot(fullPath);
    sources.push({ path, ...(await versionOf(path, readFromTop(evaluation, fullPath))) });
  }
  return sources.filter((source) => !isMachineWritten(source));
}

/**
 * True if any code but its declaration in `file` has a name in one of these spellings. `words` are those of that
 * file's running text.
 */
export async function isUsed(
  evaluation: Evaluation,
  file: ChangedFile,
  words: readonly string[],
  spellings: readonly string[],
): Promise<boolean> {
  if (words.filter((word) => spellings.includes(word)).length > 1) return true;
  return (await codeHolding(evaluation, spellings)).some((path) => path !== file.fullPath);
}
