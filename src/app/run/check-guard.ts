import { join } from 'node:path';
import { Backup, backupsFolder, type Occasion } from '../../adapters/backup/backup.js';
import { onDisk } from '../../adapters/files/names.js';
import { statsOf } from '../../adapters/files/read.js';
import type { FileChange } from '../../adapters/git/tree.js';
import type { Context } from '../../domain/context.js';
import { isGenerated } from '../../domain/run/local-files.js';
import { type ProjectFolder, topOf } from './project-folder.js';
import { backUp, putBack } from './safeguard/index.js';
import { noticesOf } from './safeguard/notices.js';

/** Identifies the attempt whose checks are run. `token` is used as the name of the backup. */
export type GuardedAttempt = Pick<Occasion, 'token' | 'session' | 'bead_id'>;

/**
 * Checks run the agents' code, and a careless test can destroy as much as a careless agent. This backs up the
 * user's folder, runs the checks, restores what they destroyed, and remembers which changed files are only
 * their output.
 */
export class CheckGuard {
  /**
   * The files that checks wrote, each with its modification time after the checks. A file that has been
   * modified since then counts as the user's.
   */
  private readonly output = new Map<string, number | undefined>();
  private usersOwn = new Set<string>();

  constructor(
    private readonly ctx: Context,
    private readonly folder: ProjectFolder,
  ) {}

  /** The files that differ from the last commit only because checks wrote them. */
  get written(): string[] {
    return [...this.output].flatMap(([path, time]) => (this.timeOf(path) === time ? path : []));
  }

  /**
   * Runs `checks` between a backup and a restore, and returns their result and the changes that they made.
   * Pass the attempt's changes as `work` if they are in the files.
   */
  async run<T>(about: GuardedAttempt, checks: () => Promise<T>, work?: readonly FileChange[]) {
    const { ctx, folder } = this;
    const backup = new Backup(
      join(backupsFolder(folder.workspace, folder.repository), about.token),
      topOf(folder),
    );
    const agents = (work ?? []).map(({ fullPath }) => fullPath).filter((path) => !this.usersOwn.has(path));
    const written = [...this.written, ...agents];
    const occasion = { ...about, by: 'checks' as const, files: [], checks: '', in_copy: false, written };
    // Leave generated files out of the backup. Checks rebuild them, and saving them would take longer than
    // most checks do.
    await backUp(ctx, folder, backup, occasion, isGenerated);
    if (!work) this.usersOwn = new Set(backup.manifest.edited.filter((path) => !written.includes(path)));
    backup.heartbeat.start(undefined);
    try {
      const [outcome] = await Promise.allSettled([checks()]);
      const changes = await this.putBack(backup);
      if (outcome.status === 'rejected') throw outcome.reason;
      return { value: outcome.value, changes };
    } finally {
      backup.heartbeat.stop();
    }
  }

  private async putBack(backup: Backup): Promise<FileChange[]> {
    const effects = await putBack(this.ctx, this.folder, backup);
    await backup.close(effects.repair.kept);
    for (const notice of noticesOf(effects))
      this.ctx.progress(`! ${backup.manifest.occasion.bead_id}: ${notice}`);
    for (const { fullPath } of effects.work)
      if (!this.usersOwn.has(fullPath)) this.output.set(fullPath, this.timeOf(fullPath));
    return effects.work;
  }

  private timeOf = (path: string) => statsOf(onDisk(join(topOf(this.folder), path)))?.mtimeMs;
}
