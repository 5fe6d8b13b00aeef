import { join } from 'node:path';
import { Backup, backupsFolder } from '../../adapters/backup/backup.js';
import { indexOf } from '../../adapters/git/index-file.js';
import type { Snapshots } from '../../adapters/snapshot/snapshots.js';
import { describeAction } from '../../domain/checks/index.js';
import type { Context } from '../../domain/context.js';
import type { AttemptOrder, AttemptResult } from '../../domain/shapes/attempt.js';
import type { CheckGuard } from './check-guard.js';
import { type ProjectFolder, topOf, withSnapshots } from './project-folder.js';
import { relay, type RelayOptions } from './relay.js';
import { backUp, putBack, reflogOf, type TurnEffects } from './safeguard/index.js';
import { noticesOf } from './safeguard/notices.js';
import { type Work, workInPatch } from './work.js';

export interface TurnPlace extends Omit<RelayOptions, 'root' | 'carried'> {
  folder: ProjectFolder;
  /** Set in the user's own folder. */
  guard?: CheckGuard | undefined;
  /** True for an ignored folder that can be recreated without a backup. */
  needsNoBackup?(path: string): boolean;
  /** Is called once the folder is backed up, just before the agent starts. */
  onBackup?(backup: Backup): void;
  /**
   * Is called with what the agents did, once what they destroyed is restored. It may throw to end the
   * attempt.
   */
  onEffects?(effects: TurnEffects): void | Promise<void>;
  /** Is called with the work that is in the files, each time that changes. */
  noteWork?(snapshots: Snapshots, work: Work): Promise<void>;
}

/** Applies the work of earlier attempts to the files. Returns false if there is none or it does not apply. */
async function carryOn(ctx: Context, folder: ProjectFolder, before: string, carry: string | undefined) {
  if (!carry) return false;
  return withSnapshots(ctx, folder, async (snapshots) => {
    const work = await workInPatch(snapshots, before, carry);
    if (work) await snapshots.trees.write(work.changes);
    return work !== undefined;
  });
}

/** Backs a folder up, lets the agents work in it, and then undoes every change that is not their work. */
export async function takeTurns(ctx: Context, order: AttemptOrder, place: TurnPlace, result: AttemptResult) {
  const { folder, transcript } = place;
  const { token, session, bead } = order;
  const in_copy = order.base !== undefined;
  const backup = new Backup(join(backupsFolder(folder.workspace, folder.repository), token), topOf(folder));
  const checks = bead.checks.map(describeAction).join('\n');
  const written = place.guard?.written ?? [];
  const occasion = {
    token,
    session,
    bead_id: bead.id,
    by: 'agent' as const,
    files: bead.files,
    checks,
    in_copy,
    written,
  };
  await backUp(ctx, folder, backup, occasion, place.needsNoBackup);
  place.onBackup?.(backup);
  try {
    // The heartbeat shows, after a kill, who changed each file. A copy needs none, since it is then thrown
    // away.
    if (!in_copy) backup.heartbeat.start(folder.repository && indexOf(folder.repository));
    const work = async () => {
      const carried = await carryOn(ctx, folder, backup.manifest.tree, order.carry);
      const { cwd, now, progress, signal } = ctx;
      const env = { ...ctx.env, ...reflogOf(backup).env };
      return relay(
        { cwd, env, now, progress, signal },
        order,
        { ...place, root: folder.root, carried },
        result,
      );
    };
    const [reply] = await Promise.allSettled([work()]);
    const effects = await putBack(ctx, folder, backup);
    const { noteWork } = place;
    if (noteWork)
      await withSnapshots(ctx, folder, (snapshots) =>
        noteWork(snapshots, { before: effects.before, changes: effects.work }),
      );
    await (in_copy ? backup.remove() : backup.close(effects.repair.kept));
    const notices = noticesOf(effects);
    if (notices.length > 0) transcript.section('Put right', `${notices.join('\n')}\n`);
    await place.onEffects?.(effects);
    return { reply, effects };
  } finally {
    backup.heartbeat.stop();
  }
}
