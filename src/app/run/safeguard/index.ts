// Restores what an agent destroyed during its turn. Every mode of a run uses this, in the user's folder or in
// a copy, and either straight after the turn or when recovering from a kill.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Backup } from '../../../adapters/backup/backup.js';
import { MB } from '../../../adapters/files/read.js';
import { headCommit } from '../../../adapters/git/head-commit.js';
import { indexOf } from '../../../adapters/git/index-file.js';
import { type FileChange, reversed } from '../../../adapters/git/tree.js';
import type { Snapshots } from '../../../adapters/snapshot/snapshots.js';
import type { Context } from '../../../domain/context.js';
import { PathSet } from '../../../domain/path-set.js';
import { isGenerated, listsDependencies } from '../../../domain/run/local-files.js';
import { type ProjectFolder, withSnapshots } from '../project-folder.js';
import { submoduleFolder } from './back-up.js';
import { filesResetByGit, type GitEvents, restoreRefs, surroundingsOf } from './git-state.js';
import { restoreIntentFiles, restoreLocalFolder } from './intent-files.js';
import { restoreLocalFiles, restoreLocalFolders } from './local-files.js';
import { ChangeClassifier, type ComparedVersions } from './project-files.js';
import { asideFolder, reflogOf, Repair } from './repair.js';
import { restoreIndex } from './staged-files.js';

export { backUp, unprotected } from './back-up.js';
export { reflogOf };

const LARGEST_NEW_FILE = 100 * MB;
const OUTSIDE_GIT: ComparedVersions = {
  sources: [],
  unmerged: new Set(),
  usersOwn: [],
  movedByUser: new Set(),
};

/** The effects of an agent's turn, after everything that it destroyed has been restored. */
export interface TurnEffects {
  /** The snapshot that the work was made to. */
  before: string;
  /** The agent's work, which is in the files. */
  work: FileChange[];
  repair: Repair;
  /** The submodules whose edits were taken out again, each with the file that holds them. */
  submodules: { path: string; patch: string }[];
  /** New files that are too large to commit, and new repositories. */
  leftOut: string[];
  /**
   * Files that were ignored and that git can see after the turn, because the agent changed a `.gitignore`.
   */
  exposed: string[];
  /** Set if the branch or its history changed. If the agent did it, that has been undone. */
  movedBy?: 'agent' | 'user';
}

/**
 * Restores each submodule. The agent's edits in a submodule are undone and saved as a patch, since no commit
 * of the project could hold them.
 */
async function restoreSubmodules(
  ctx: Context,
  folder: ProjectFolder,
  repair: Repair,
): Promise<TurnEffects['submodules']> {
  const edited: TurnEffects['submodules'] = [];
  for (const path of repair.backup.manifest.submodules) {
    const inner = repair.inSubmodule(path);
    const link = `${path}/.git`;
    const { files } = repair.backup;
    if (files.holds(link) && files.stateOf(link) === 'missing') files.restore(link);
    const submodule = await submoduleFolder(ctx, folder, path);
    if (submodule.repository?.prefix !== '') continue;
    // Leave a submodule alone if the bead lists it and it is on a new commit, since moving it may be the
    // task.
    const commit = repair.isAssigned(path) && (await headCommit(submodule.root));
    if (commit && commit !== inner.backup.manifest.git?.refs.position.commit) continue;
    const { before, work, submodules } = await repairFolder(ctx, submodule, inner);
    repair.take(inner, path);
    edited.push(...submodules.map((each) => ({ ...each, path: `${path}/${each.path}` })));
    if (work.length === 0 || repair.isAfterChecks) continue;
    const patch = `${inner.aside}.patch`;
    await withSnapshots(ctx, submodule, async ({ trees }) => {
      mkdirSync(dirname(patch), { recursive: true });
      writeFileSync(patch, await trees.patch(before, await trees.graft(before, work)), 'base64');
      await trees.write(work.map(reversed));
    });
    if (!work.every((change) => isGenerated(change.path))) edited.push({ path, patch });
  }
  return edited;
}

function moverOf({ moves }: GitEvents, isTangled: boolean): TurnEffects['movedBy'] {
  if (isTangled || (moves.byUser && moves.diverged)) return 'user';
  return moves.diverged ? 'agent' : undefined;
}

async function repairFolder(ctx: Context, given: ProjectFolder, repair: Repair): Promise<TurnEffects> {
  const { manifest, index } = repair.backup;
  const repository = manifest.git && given.repository;
  const folder = { ...given, repository: repository && { ...repository, hasCommit: true } };
  await restoreLocalFolder(repair);
  // Remove a leftover lock on a copy's index. Only the agent can have taken it, and the agent has ended.
  if (repository && manifest.occasion.in_copy) rmSync(`${indexOf(repository)}.lock`, { force: true });
  const events = repository && manifest.git && (await restoreRefs(repair, repository, manifest.git.refs));
  const swept = await filesResetByGit(repair, repository?.git, events);
  await restoreIntentFiles(repair, swept);
  const submodules = await restoreSubmodules(ctx, folder, repair);

  const sortFiles = async (snapshots: Snapshots) => {
    const { git, trees } = snapshots;
    const without = new PathSet(manifest.unseen);
    const after = await snapshots.take({ without, also: manifest.edited, largest: LARGEST_NEW_FILE });
    const around = events ? await surroundingsOf(repair, git, trees, events) : OUTSIDE_GIT;
    const sorter = new ChangeClassifier(repair, trees, around);
    const changes = await trees.changes(manifest.tree, after.tree);
    await sorter.sort(changes.filter(({ fullPath }) => !without.covers(fullPath)));
    restoreLocalFiles(repair, swept);
    // If the work changed the dependencies, its installed packages may stay. That does not apply after a
    // kill, because the work is then set aside at once.
    const installs = !repair.wasKilled && sorter.work.some(({ path }) => listsDependencies(path));
    await restoreLocalFolders(repair, installs);
    if (repository && !repair.isAfterChecks) await restoreIndex(repair, repository, around.movedByUser);
    return {
      before: await trees.graft(manifest.tree, sorter.work.map(reversed)),
      work: sorter.work,
      leftOut: after.leftOut,
      exposed: await exposedBy(sorter.work, snapshots, repair.backup),
      movedBy: events && moverOf(events, sorter.isTangled),
    };
  };
  return {
    repair,
    submodules,
    ...(await withSnapshots(ctx, folder, sortFiles, index)),
  };
}

async function exposedBy(
  work: readonly FileChange[],
  snapshots: Snapshots,
  backup: Backup,
): Promise<string[]> {
  if (!work.some(({ path }) => path.endsWith('.gitignore'))) return [];
  const ignored = new PathSet(await snapshots.ignored());
  return backup.manifest.ignored.filter((path) => !ignored.covers(path));
}

/**
 * Puts back all that an agent destroyed since the backup, and returns its work. It is safe to repeat after a
 * kill. With `killed`, the user may have worked in the folder since, and what they did is left as it is.
 */
export function putBack(
  ctx: Context,
  folder: ProjectFolder,
  backup: Backup,
  { killed = false } = {},
): Promise<TurnEffects> {
  const aside = asideFolder(folder.workspace, backup.manifest.occasion.token);
  return repairFolder(
    ctx,
    folder,
    new Repair(backup, reflogOf(backup), aside, killed ? backup.heartbeat : undefined),
  );
}
