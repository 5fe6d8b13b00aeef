// The files that a task must write, and the commands of the package that they are in.
import { familyOfFile, familyOfLanguage, familyOfManifest } from '../../packages/families.js';
import { innermost, ROOT } from '../../packages/folders.js';
import { pattern } from '../../patterns.js';
import { BUILD, guardId, SUITE } from '../../proof/terms.js';
import type { CheckDraft } from '../../shapes/check.js';
import type { NamedFile } from './named-files.js';
import { type AnalysedBead, type ProjectFacts, type Proposal, running, writing } from './proposal.js';

export const MOST_FILES = 10;
const GENERATED_FOLDER =
  /node_modules|target|dist|build|tmp|coverage|\.venv|venv|\.git|__pycache__|\.\w+_cache/;
/**
 * Build output and files of secrets. Git does not track them, so they never appear among the changed files.
 */
export const UNTRACKED = pattern`(?:^|\/)${GENERATED_FOLDER}\/|(?:^|\/)\.env(?:\.local)?$`;

export const isPlaced = ({ state, path }: NamedFile) => state !== 'unplaced' && !UNTRACKED.test(path);

/**
 * The files that the work must write. New files count. A plan often lists more existing files than need a
 * change, so an existing file counts only if the title names it. If that leaves no file, an existing one
 * counts if it is the only one.
 */
export function essential(files: readonly NamedFile[]): NamedFile[] {
  const hasFullPath = files.some(({ path, isMain }) => isMain && /\/./.test(path));
  // If the task gives a full path, ignore bare names that do not exist. They are more often files that it
  // only mentions, or folders inside another.
  const isSure = ({ path, state, isMain }: NamedFile) =>
    state === 'present' || /\/./.test(path) || (!hasFullPath && (isMain || !path.endsWith('/')));
  const placed = files.filter(isPlaced).filter(isSure);
  const fresh = placed.filter(({ state }) => state === 'new');
  const old = placed.filter(({ state, path }) => state !== 'new' && !path.endsWith('/'));
  const main = old.filter(({ isMain }) => isMain);
  const chosen = [...fresh, ...main].slice(0, MOST_FILES);
  return chosen.length === 0 && old.length === 1 ? old : chosen;
}

export function proposalOf(checks: CheckDraft[], files: readonly NamedFile[], reason: string): Proposal {
  return files.length > 0
    ? { edit: { checks, files: files.map(({ path }) => path) }, reason }
    : { lacks: 'file' };
}

/** Proposes only that the work writes each of the files. */
export function byWriting(files: readonly NamedFile[]): Proposal {
  const checks = files.map((file) => writing(file));
  return proposalOf(checks, files, 'its files change');
}

/** What the scan found of the package that the task's files are in, or else of the project. */
export function packageOf({ files, kit }: AnalysedBead, { codebase }: ProjectFacts) {
  const path = files.find(isPlaced)?.path ?? kit?.cwd ?? ROOT;
  const around = innermost(codebase.packages ?? [], path).find((each) => each.path !== ROOT);
  // A member of a workspace that is tested from the root is built from there too.
  if (!around || around.tested_from === ROOT)
    return { ...codebase, test_dirs: around?.test_dirs ?? codebase.test_dirs, cwd: undefined };
  return { ...around, cwd: around.path };
}

/** The build of the task's package, as a guard. It may fail already, for reasons that are not this work's. */
export function buildFor(task: AnalysedBead, project: ProjectFacts): CheckDraft[] {
  const { build_command, language, cwd } = packageOf(task, project);
  const family = familyOfLanguage(language);
  const isForeign = ({ path }: NamedFile) =>
    ![family, undefined].includes(familyOfFile(path) ?? familyOfManifest(path));
  // Building a Python package only packs its files, and so shows nothing about them.
  const isTelling = build_command && language !== 'python';
  if (!isTelling || task.files.some(isForeign)) return [];
  return [{ ...running(build_command, cwd), id: guardId(BUILD, cwd), role: 'guard' }];
}

/** The suite of the task's package, if that has tests today. */
export function suiteFor(task: AnalysedBead, project: ProjectFacts): CheckDraft[] {
  const { kit } = task;
  const hasTests = packageOf(task, project).test_dirs !== undefined || kit?.runner === 'cargo';
  return kit && !kit.isNew && hasTests ? [running(kit.suiteCommand, kit.cwd)] : [];
}

/**
 * That suite as a guard, for work that must leave it no worse. It may have failures that are not this work's to
 * mend.
 */
export function guardingSuite(task: AnalysedBead, project: ProjectFacts): CheckDraft[] {
  return suiteFor(task, project).map((check) => {
    const id = guardId(SUITE, check.cwd);
    return { ...check, id, role: 'guard' };
  });
}

export function implied(path: string, { layout }: ProjectFacts): NamedFile {
  return { path, state: layout.stateOf(path), isMain: true, isTarget: true };
}
