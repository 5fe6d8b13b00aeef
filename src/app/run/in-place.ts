import type { Backup } from '../../adapters/backup/backup.js';
import { unfinishedCommand } from '../../adapters/git/branch.js';
import { RuleFiles } from '../../adapters/store/rule-files.js';
import { Transcript } from '../../adapters/store/run-files.js';
import { randomSuffix } from '../../domain/beads/ids.js';
import { isCompleted, revisionsOf } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { listOf } from '../../domain/proof/remarks.js';
import { finishedIn, projectChecks } from '../../domain/proof/terms.js';
import type { AttemptOrder, AttemptReport, AttemptResult } from '../../domain/shapes/attempt.js';
import type { Spec } from '../../domain/shapes/spec.js';
import { reload, type Session } from '../store/session.js';
import { performAttempt } from './attempt.js';
import { branchChanged } from './branch-watch.js';
import { CheckGuard } from './check-guard.js';
import type { Executor, Integrator, Landing } from './interfaces.js';
import { openBackupsOf } from './recover.js';
import { type TurnEffects, unprotected } from './safeguard/index.js';
import { noticesOf } from './safeguard/notices.js';
import { inTheWay, type UsersFolder } from './users-folder.js';
import { noteInFiles, workInFiles, workInPatch } from './work.js';

/** Runs attempts one at a time, in the user's own folder. */
export class InPlace implements Executor, Integrator {
  readonly isolated = false;
  /** The bead of the latest attempt. */
  private latest?: string;
  private hasWarned = false;
  private readonly guard: CheckGuard;

  constructor(
    private readonly ctx: Context,
    private readonly session: Session,
    private readonly spec: Spec,
    private readonly users: UsersFolder,
  ) {
    this.guard = new CheckGuard(ctx, users.folder);
  }

  capacity = () => 1;

  assertSteady = async () => this.users.branch?.head();

  async base(): Promise<undefined> {
    await this.assertSteady();
    return undefined;
  }

  async inCurrent<T>(work: (ctx: Context, root: string) => Promise<T>): Promise<T> {
    await this.setAside();
    if (!this.checksRunCode()) return work(this.ctx, this.users.folder.root);
    const about = {
      token: `last-check-${randomSuffix(Math.random, 6)}`,
      session: this.session.name,
      bead_id: 'the last check',
    };
    const { value } = await this.guard.run(about, () => work(this.ctx, this.users.folder.root));
    return value;
  }

  async perform(order: AttemptOrder): Promise<AttemptResult> {
    const { ctx, users } = this;
    const { folder, journal } = users;
    const { workspace } = folder;
    const { id } = order.bead;
    await this.setAside(id);
    this.latest = id;
    return performAttempt(
      ctx,
      { ...order, carry: journal.of(id).carry },
      {
        folder,
        guard: this.checksRunCode() ? this.guard : undefined,
        intentDir: workspace.dir,
        transcript: new Transcript(workspace, order.token),
        finished: () => finishedIn(reload(ctx, this.session)),
        rules: () => new RuleFiles(workspace, order.session),
        onBackup: (backup) => this.warnOfLimits(backup),
        onEffects: (effects) => this.report(id, effects),
        noteWork: (snapshots, work) => noteInFiles(snapshots, journal, id, work),
      },
    );
  }

  async land(order: AttemptOrder, result: AttemptResult): Promise<Landing> {
    const { ctx, users } = this;
    const { id } = order.bead;
    const outcome = result.findings as AttemptReport;
    const work = await users.withSnapshots((snapshots) => workInFiles(snapshots, users.journal, id));
    if (!users.branch) return { outcome, commit: '' };
    const earlier = await users.earlierCommit(order);
    if (earlier) return { outcome, commit: earlier };
    if (!work)
      return {
        held: 'passed in an earlier run, but the record of the files that it changed is gone. Run again',
      };
    for (;;) {
      const landed = await users.land(order, work, await users.branch.head());
      if (landed.kind === 'committed') return { outcome, commit: landed.commit };
      if (landed.kind === 'obstructed') return { held: inTheWay(landed.paths) };
      if (landed.kind === 'overtaken') continue;
      const warning = `Its work is in your files, but is not committed: it builds on your uncommitted changes to ${listOf(landed.paths)}.`;
      ctx.progress(`! ${id}: ${warning}`);
      return { outcome: { ...outcome, warnings: [warning, ...(outcome.warnings ?? [])] }, commit: '' };
    }
  }

  async leave(): Promise<void> {
    const { users, latest } = this;
    const { journal } = users;
    if (latest === undefined || journal.of(latest).open) return;
    const { repository } = users.folder;
    const isUnsettled =
      openBackupsOf(users.folder).length > 0 || (repository && unfinishedCommand(repository));
    if (isUnsettled) return;
    await this.setAside(latest);
    await this.leaveInFiles(latest);
    await users.settlePackages();
  }

  /** Leaves a bead's work in the files for a person to look at, unless it would mix with their own. */
  private async leaveInFiles(latest: string): Promise<void> {
    const { users } = this;
    const { journal } = users;
    const { carry } = journal.of(latest);
    const isOnBranch = await this.assertSteady().then(
      () => true,
      () => false,
    );
    if (!carry || !isOnBranch || isCompleted(reload(this.ctx, this.session), latest)) return;
    await users.withSnapshots(async (snapshots) => {
      const { tree } = await snapshots.take();
      const work = await workInPatch(snapshots, tree, carry);
      const edits = await snapshots.trees.changes((await snapshots.ofCommit('HEAD')) ?? tree, tree);
      const usersOwn = new Set(edits.map(({ fullPath }) => fullPath));
      // Also leave the work out if it changes a `.gitignore`. With different ignore rules, the user's next
      // `git add` could stage their secrets.
      if (
        !work ||
        work.changes.some(({ fullPath }) => usersOwn.has(fullPath) || fullPath.endsWith('.gitignore'))
      )
        return;
      await noteInFiles(snapshots, journal, latest, work);
      await snapshots.trees.write(work.changes);
    });
  }

  /** True if any check or set-up command runs code. Checks that only read files need no `CheckGuard`. */
  private checksRunCode(): boolean {
    const current = reload(this.ctx, this.session);
    const checks = [
      ...projectChecks(this.spec, current.config.guards),
      ...revisionsOf(current).flatMap((bead) => bead.checks),
    ];
    return Boolean(this.spec.setup) || checks.some(({ kind }) => kind !== 'file');
  }

  /**
   * Takes unfinished work out of the files, and tells the user. Nothing is printed for the `next` bead, since
   * its work is about to be put back.
   */
  private async setAside(next?: string): Promise<void> {
    const current = reload(this.ctx, this.session);
    for (const id of await this.users.setAside((each) => isCompleted(current, each)))
      if (id !== next) this.ctx.progress(`› ${id}: its unfinished work is set aside until its next attempt`);
    await this.users.settlePackages(next);
  }

  private warnOfLimits(backup: Backup): void {
    const paths = unprotected(backup);
    if (paths.length === 0 || this.hasWarned) return;
    this.hasWarned = true;
    this.ctx.progress(
      `! If an agent deletes ${listOf(paths)}, it cannot be put back. --parallel 1 keeps agents out of your folder.`,
    );
  }

  private report(id: string, effects: TurnEffects): void {
    for (const notice of noticesOf(effects)) this.ctx.progress(`! ${id}: ${notice}`);
    if (effects.movedBy === 'user')
      throw branchChanged(
        `The branch or its history changed while an agent worked on ${id}. Its work is set aside.`,
      );
    if (effects.movedBy === 'agent')
      this.users.branch?.disturb(
        branchChanged(
          `The agent on ${id} left the branch or rewrote its history. That is undone, and its work is kept.`,
          'Look at its transcript, then run the same command.',
        ),
      );
  }
}
