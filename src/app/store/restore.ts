// Lists the backups of the user's work that runs have left, for `intent doctor`, and restores them, for
// `intent restore`. Messages call these backups snapshots.
import type { Backup } from '../../adapters/backup/backup.js';
import { lockRun } from '../../adapters/store/run-lock.js';
import type { Context } from '../../domain/context.js';
import { IntentError, unknownName } from '../../domain/errors.js';
import { listOf } from '../../domain/proof/remarks.js';
import { assertNotUnderRunner } from '../beads/gate.js';
import type { Diagnosis } from '../doctor/diagnosis.js';
import type { ProjectFolder } from '../run/project-folder.js';
import { backupsOf, recover, usersProject } from '../run/recover.js';
import { asideFolder } from '../run/safeguard/repair.js';

export interface Restored {
  snapshot: string;
  /** What was done, a sentence each. */
  notices: string[];
}

/** The kept files that the user has not brought back by other means. */
const filesHeldBy = ({ manifest, files }: Backup) =>
  (manifest.kept?.files ?? []).filter((path) => files.stateOf(path) !== 'same');

function diagnosisOf(backup: Backup): Diagnosis[] {
  const { occasion, kept } = backup.manifest;
  const about = { subject: `snapshot ${backup.name}`, status: 'warning' as const };
  const fix = `Run \`intent restore ${backup.name}\``;
  if (!kept) {
    const message = `holds your work from before an attempt at ${occasion.bead_id}, whose run was killed or is still at work`;
    return [{ ...about, message, fix: `${fix}. The next run does so too.` }];
  }
  const held = [
    ...filesHeldBy(backup),
    ...kept.folders,
    ...kept.commits.map((commit) => `the commit ${commit.slice(0, 7)}`),
  ];
  if (held.length === 0) return [];
  const message = `holds ${listOf(held)} from before an attempt at ${occasion.bead_id}`;
  return [{ ...about, message, fix: `${fix}, or add --discard to delete it.` }];
}

export async function snapshotHealth(ctx: Context): Promise<Diagnosis[]> {
  try {
    return backupsOf(await usersProject(ctx)).flatMap(diagnosisOf);
  } catch (error) {
    if (!(error instanceof IntentError)) throw error;
    return [{ subject: 'git', status: 'warning', message: error.message, fix: error.fix }];
  }
}

/**
 * Restores what a backup kept, and then deletes the backup. Any file that this replaces is moved aside, and
 * each kept commit gets a new branch.
 */
async function bringBack({ workspace, repository }: ProjectFolder, backup: Backup): Promise<string[]> {
  const notices: string[] = [];
  const paths = filesHeldBy(backup);
  const aside = asideFolder(workspace, `${backup.name}-replaced`);
  for (const path of paths) backup.files.restore(path, aside);
  if (paths.length > 0)
    notices.push(`Brought back ${listOf(paths)}. The files that this replaced are now in ${aside}.`);
  for (const path of backup.manifest.kept?.folders.filter(backup.folders.has) ?? []) {
    backup.folders.restore(path);
    notices.push(`Brought back ${path}.`);
  }
  for (const commit of backup.manifest.kept?.commits ?? []) {
    const branch = `restored-${commit.slice(0, 7)}`;
    await repository?.git.text(['update-ref', `refs/heads/${branch}`, commit]);
    notices.push(`The branch ${branch} now holds your commits that the agent had dropped.`);
  }
  await backup.remove();
  return notices;
}

export async function restoreSnapshot(
  ctx: Context,
  name: string,
  { discard = false } = {},
): Promise<Restored> {
  assertNotUnderRunner(ctx, 'restore a snapshot');
  const folder = await usersProject(ctx);
  const find = () => {
    const all = backupsOf(folder);
    const backup = all.find((each) => each.name === name);
    if (backup) return backup;
    throw unknownName(
      'snapshot',
      name,
      all.map((each) => each.name),
      '`intent doctor` lists them.',
    );
  };
  find();
  const unlock = await lockRun(folder);
  try {
    // Look the backup up again, since the run that held the lock may have dealt with it meanwhile.
    const backup = find();
    if (discard) {
      await backup.remove();
      return { snapshot: name, notices: ['The snapshot is deleted.'] };
    }
    const notices = backup.manifest.kept
      ? await bringBack(folder, backup)
      : (await recover(ctx, folder, backup)).notices;
    return { snapshot: name, notices };
  } finally {
    await unlock();
  }
}
