import { join, relative, resolve } from 'node:path';
import { Backup, backupsFolder } from '../../adapters/backup/backup.js';
import { findRepository } from '../../adapters/git/git.js';
import { Journal } from '../../adapters/store/run-files.js';
import { locate } from '../../adapters/store/workspace.js';
import type { Context } from '../../domain/context.js';
import type { Problem } from '../../domain/errors.js';
import { isRunnerSettings, isTestFile } from '../../domain/proof/file-roles.js';
import { listOf } from '../../domain/proof/remarks.js';
import { type ProjectFolder, topOf, withSnapshots } from './project-folder.js';
import { putBack, type TurnEffects } from './safeguard/index.js';
import { noticesOf } from './safeguard/notices.js';
import { noteInFiles, setAside } from './work.js';

const allBackups = (folder: ProjectFolder) =>
  Backup.allIn(backupsFolder(folder.workspace, folder.repository), topOf(folder));

/**
 * Finds the caller's project. Its root is normally found by its `.intent/` folder. If an agent has deleted
 * that folder, the root is read from a backup instead.
 */
export async function usersProject(ctx: Context): Promise<ProjectFolder> {
  const workspace = locate(ctx);
  const repository = await findRepository(workspace.root, ctx.env);
  const folder = { root: workspace.root, workspace, repository };
  if (!repository) return folder;
  const here = `${relative(workspace.root, ctx.cwd).replaceAll('\\', '/')}/`;
  const prefixes = allBackups(folder).flatMap(({ isWhole, manifest }) => (isWhole ? manifest.prefix : []));
  const prefix = prefixes.find(
    (each) => each.length > repository.prefix.length && (repository.prefix + here).startsWith(each),
  );
  if (!prefix) return folder;
  const root = resolve(repository.git.cwd, prefix);
  return { root, workspace: { root, dir: join(root, '.intent') }, repository: { ...repository, prefix } };
}

/** A project's backups, oldest first. Other projects in the repository keep theirs in the same folder. */
export function backupsOf(folder: ProjectFolder): Backup[] {
  const prefix = folder.repository?.hasCommit ? folder.repository.prefix : '';
  return allBackups(folder).filter(({ isWhole, manifest }) => isWhole && manifest.prefix === prefix);
}

/** The backups that were never closed, as happens when a run is killed during an attempt. */
export const openBackupsOf = (folder: ProjectFolder) =>
  backupsOf(folder).filter(({ manifest }) => !manifest.kept);

/** What came of dealing with killed attempts. */
export interface Recovery {
  /** What a person should know, a sentence each. */
  notices: string[];
  /** Set when a person must look before another attempt starts. */
  problem?: Problem | undefined;
}

/**
 * Returns a problem that halts the run if a killed attempt may have edited tests or their settings. No
 * verdict has seen such an edit, and it could make the next attempt pass falsely.
 */
function editedTests({ work, repair }: TurnEffects, id: string): Problem | undefined {
  const unsure = repair.undecided.filter(({ fullPath }) => repair.authorOf(fullPath) === 'either');
  const paths = [...work, ...unsure].filter(({ status }) => status !== 'added').map(({ path }) => path);
  const tests = paths.filter((path) => isTestFile(path) || isRunnerSettings(path));
  if (tests.length === 0) return undefined;
  return {
    code: 'tests_changed',
    message: `${listOf(tests)} changed during or after the killed attempt at ${id}.`,
    fix: 'If the change is still in your files and is not yours, undo it. Then run the same command.',
  };
}

/**
 * Recovers from an attempt whose run was killed: puts back what its agent destroyed, and sets its work aside.
 * The caller must hold the run's lock.
 */
export async function recover(ctx: Context, folder: ProjectFolder, backup: Backup): Promise<Recovery> {
  const { session, bead_id: id, by } = backup.manifest.occasion;
  const effects = await putBack(ctx, folder, backup, { killed: true });
  const notices = noticesOf(effects);
  if (by === 'checks') {
    await backup.close(effects.repair.kept);
    return { notices: notices.map((notice) => `${id}: ${notice}`) };
  }
  const problem = editedTests(effects, id);
  const work = { before: effects.before, changes: effects.work };
  if (work.changes.length > 0) notices.push('The work of its killed attempt is set aside until the next.');
  await withSnapshots(ctx, folder, async (snapshots) => {
    const journal = new Journal(folder.workspace, session);
    if (work.changes.length > 0) await noteInFiles(snapshots, journal, id, work);
    await backup.close(effects.repair.kept);
    await setAside(snapshots, journal, id);
  });
  return { notices: notices.map((notice) => `${id}: ${notice}`), problem };
}

/** Recovers from every killed attempt, and deletes the backups that a kill left half made or half removed. */
export async function recoverAll(ctx: Context, folder: ProjectFolder): Promise<Recovery> {
  const recoveries: Recovery[] = [];
  for (const backup of openBackupsOf(folder)) recoveries.push(await recover(ctx, folder, backup));
  for (const backup of allBackups(folder).filter(({ isAbandoned }) => isAbandoned)) await backup.remove();
  return {
    notices: recoveries.flatMap(({ notices }) => notices),
    problem: recoveries.find(({ problem }) => problem)?.problem,
  };
}
