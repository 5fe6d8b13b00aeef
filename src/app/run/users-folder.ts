import type { Repository } from '../../adapters/git/git.js';
import type { Snapshots } from '../../adapters/snapshot/snapshots.js';
import type { Journal } from '../../adapters/store/run-files.js';
import type { Context } from '../../domain/context.js';
import { listOf } from '../../domain/proof/remarks.js';
import { attemptMessage } from '../../domain/review/commit-messages.js';
import type { AttemptOrder } from '../../domain/shapes/attempt.js';
import { BranchWatch } from './branch-watch.js';
import { settlePackages } from './kept-packages.js';
import { earlierCommit, land, type Landed } from './land.js';
import { type ProjectFolder, withSnapshots } from './project-folder.js';
import { noteInFiles, setAside, type Work } from './work.js';

/** The user's own checkout, with the operations that land a run's work in it and take unfinished work out. */
export class UsersFolder {
  /** The attempts that an earlier, killed run may already have committed. */
  private readonly resumed: ReadonlySet<string>;

  private constructor(
    private readonly ctx: Context,
    readonly folder: ProjectFolder,
    readonly journal: Journal,
    /** Missing outside git. */
    readonly branch: BranchWatch | undefined,
  ) {
    this.resumed = new Set(journal.all().flatMap(([, { open }]) => open?.order.token ?? []));
  }

  static async open(ctx: Context, folder: ProjectFolder, journal: Journal): Promise<UsersFolder> {
    const branch = folder.repository?.hasCommit ? await BranchWatch.begin(folder.repository) : undefined;
    return new UsersFolder(ctx, folder, journal, branch);
  }

  withSnapshots = <T>(work: (snapshots: Snapshots) => Promise<T>) =>
    withSnapshots(this.ctx, this.folder, work);

  /**
   * Takes unfinished work out of the files, so that no other bead builds on it. A bead's work stays if
   * `keeps` returns true for it. Returns the ids of the beads whose work was taken out.
   */
  async setAside(keeps: (id: string) => boolean = () => false): Promise<string[]> {
    const { journal } = this;
    const taken: string[] = [];
    for (const [id] of journal.all().filter(([each, notes]) => notes.in_files && !keeps(each))) {
      const changes = await this.withSnapshots((snapshots) => setAside(snapshots, journal, id));
      if (changes.length > 0) taken.push(id);
    }
    return taken;
  }

  async settlePackages(next?: string): Promise<void> {
    const restored = await settlePackages(this.folder, this.journal, next);
    if (restored.length > 0)
      this.ctx.progress(`› Put back ${listOf(restored)}, which unfinished work had changed.`);
  }

  async earlierCommit(order: AttemptOrder): Promise<string | undefined> {
    const { repository } = this.folder;
    return repository?.hasCommit && this.resumed.has(order.token)
      ? earlierCommit(repository, order)
      : undefined;
  }

  /** Commits an attempt's work. Call it only in a repository that has a commit. */
  land(order: AttemptOrder, work: Work, head: string): Promise<Landed> {
    const { journal } = this;
    const repository = this.folder.repository as Repository;
    const branch = this.branch as BranchWatch;
    const { id } = order.bead;
    const label = { bead_id: id, message: attemptMessage(order) };
    return this.withSnapshots((snapshots) => {
      const beforeWriting = async (written: Work) => {
        if (!journal.of(id).in_files) await noteInFiles(snapshots, journal, id, written);
      };
      return land(label, work, { repository, snapshots, branch, head, beforeWriting });
    });
  }
}

export const inTheWay = (paths: readonly string[]) =>
  `passes, but cannot be merged: your uncommitted changes to ${listOf(paths)} are in the way`;
