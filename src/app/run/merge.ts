import { stage } from '../../adapters/git/tree.js';
import type { Context } from '../../domain/context.js';
import { isIntentFile } from '../../domain/proof/file-roles.js';
import { listOf } from '../../domain/proof/remarks.js';
import { listsDependencies } from '../../domain/run/local-files.js';
import { conflicted, refused, tampered } from '../../domain/run/refusal.js';
import type { AttemptOrder, AttemptReport, AttemptResult, Fault } from '../../domain/shapes/attempt.js';
import type { FinishedBead } from '../../domain/shapes/terms.js';
import { judge } from '../proof/index.js';
import { breaksSetup, judgeWork, subjectOfOrder } from './attempt.js';
import type { BranchWatch } from './branch-watch.js';
import { type CopySettings, hasOwnSetup, type ProjectCopy } from './copies.js';
import type { InCopies } from './in-copy.js';
import type { Integrator, Landing } from './interfaces.js';
import { withSnapshots } from './project-folder.js';
import { brokeSetup } from './set-up.js';
import { inTheWay, type UsersFolder } from './users-folder.js';
import type { Work } from './work.js';
import { assertFaithfulCopy, faultOfCopy, unpreparedCopy } from './wrong-copy.js';

export interface MergeSettings extends CopySettings {
  guards: readonly string[];
  /** True when the attempts are made on other machines. */
  queued: boolean;
}

/** Work that passed where it was made, and the finished beads that it must not break. */
interface MergeCandidate {
  order: AttemptOrder;
  result: AttemptResult;
  finished: FinishedBead[];
  work: Work;
}

/** Merges each patch in a copy, and lands it only once it has passed there. */
export class Merger implements Integrator {
  readonly isolated = true;
  private readonly branch: BranchWatch;
  private copyChecked?: Promise<void>;

  constructor(
    private readonly ctx: Context,
    private readonly users: UsersFolder,
    private readonly place: InCopies,
    private readonly settings: MergeSettings,
  ) {
    this.branch = users.branch as BranchWatch;
  }

  assertSteady = () => this.branch.head();

  leave = async () => this.place.copies.close();

  async base(): Promise<string> {
    const head = await this.branch.head();
    this.copyChecked ??= assertFaithfulCopy(this.ctx, this.place, head, this.settings);
    await this.copyChecked;
    return head;
  }

  async inCurrent<T>(work: (ctx: Context, root: string) => Promise<T>): Promise<T> {
    const { copies, setUp } = this.place;
    return copies.use(this.ctx, await this.branch.head(), this.settings, async (copy) => {
      await setUp.run(copy, this.settings);
      // Add the user's ignored files that the copy lacks. A bead that was finished in the user's own folder
      // may need any of them.
      copy.add(copy.local.lacking.ignored);
      return work(copy.ctx, copy.root);
    });
  }

  async faultBehind(order: AttemptOrder, result: AttemptResult): Promise<Fault | undefined> {
    const work = await this.workIn(order.base ?? 'HEAD', result.patch);
    if (!('changes' in work)) return undefined;
    const inCopy = <T>(look: (copy: ProjectCopy) => Promise<T>) =>
      this.withWork(work, order, async (copy) => {
        await this.place.setUp.run(copy, order);
        return look(copy);
      });
    const local = await this.place.copies.localFiles(order);
    return faultOfCopy({ order, result, local, queued: this.settings.queued, inCopy });
  }

  async land(given: AttemptOrder, result: AttemptResult, finished: FinishedBead[]): Promise<Landing> {
    // Use the current `setup` and `copy` settings, since the order may come from an earlier run with a
    // different config.
    const order = { ...given, setup: this.settings.setup, copy: this.settings.copy };
    const earlier = await this.users.earlierCommit(order);
    for (;;) {
      const head = await this.base();
      const work = await this.workIn(head, earlier ? '' : result.patch);
      if (!('changes' in work)) return { outcome: work, commit: head };
      const merged = await this.judgeMerged({ order, result, finished, work });
      if (merged.result === 'failed') {
        await this.assertPassesAlone({ order, result, finished, work }, merged);
        return {
          outcome: { reason: 'It passed in its own copy, and failed once merged.', ...merged },
          commit: head,
        };
      }
      const outcome = { ...result.findings, ...merged, duration_ms: result.findings?.duration_ms };
      const landed = await this.users.land(order, work, head);
      if (landed.kind === 'overtaken') continue;
      if (landed.kind !== 'committed') return { held: inTheWay(landed.paths) };
      this.tellOfDependencies(order, work);
      return { outcome, commit: earlier ?? landed.commit };
    }
  }

  /** Throws if a check that passed for the agent fails in a fresh copy even with no other work merged. */
  private async assertPassesAlone(candidate: MergeCandidate, merged: AttemptReport): Promise<void> {
    const { order, result } = candidate;
    const failedAnew = ({ checks = [] }: AttemptReport) =>
      checks.find(
        ({ id, passed }) => !passed && result.findings?.checks?.some((own) => own.id === id && own.passed),
      );
    // Skip this test in two cases, in which the failure stands. A queue worker's claim that a check passed is
    // never trusted, and work that needs a new ignored file is itself at fault.
    const needsIgnoredFile = result.findings?.proof?.findings.some(({ code }) => code === 'ignored_file');
    if (this.settings.queued || needsIgnoredFile || !failedAnew(merged)) return;
    const work = await this.workIn(order.base ?? 'HEAD', result.patch);
    if (!('changes' in work)) return;
    const alone =
      work.before === candidate.work.before
        ? merged
        : await this.judgeMerged({ ...candidate, work, finished: [] });
    const check = alone.result === 'failed' && failedAnew(alone);
    if (check) throw unpreparedCopy(order, check.command, alone);
  }

  private tellOfDependencies({ bead }: AttemptOrder, { changes }: Work): void {
    const lists = changes.map(({ path }) => path).filter(listsDependencies);
    if (lists.length > 0)
      this.ctx.progress(
        `! ${bead.id} changed ${listOf(lists)}. Your own packages are as they were, so they may need an install.`,
      );
  }

  /** What a patch does to a commit, or else why it is refused. */
  private workIn(commit: string, patch = ''): Promise<Work | AttemptReport> {
    return this.users.withSnapshots(async ({ trees }) => {
      const applied = await trees.apply(commit, patch);
      if ('conflicts' in applied)
        return applied.conflicts.length > 0
          ? conflicted(applied.conflicts)
          : refused('The returned change is not a valid patch.');
      const changes = await trees.changes(commit, applied.tree);
      const rules = changes.map(({ path }) => path).filter(isIntentFile);
      return rules.length > 0 ? tampered(rules) : { before: commit, changes };
    });
  }

  /** Runs `look` in a copy that holds the work. */
  private withWork<T>(
    { before, changes }: Work,
    settings: CopySettings,
    look: (copy: ProjectCopy) => Promise<T>,
  ): Promise<T> {
    return this.place.copies.use(this.ctx, before, settings, async (copy) => {
      await withSnapshots(this.ctx, copy, ({ trees }) => trees.write(changes));
      await stage(copy.repository.git, changes);
      return look(copy);
    });
  }

  /**
   * Judges the work in a merged copy. If the set-up command fails there, the work is blamed only if the
   * command passes without it.
   */
  private async judgeMerged(candidate: MergeCandidate): Promise<AttemptReport> {
    const { order, work } = candidate;
    try {
      return await this.judgeWith(candidate, order);
    } catch (error) {
      if (!brokeSetup(error)) throw error;
      const mayHaveBrokenIt = hasOwnSetup(order) || work.changes.some(({ path }) => listsDependencies(path));
      if (mayHaveBrokenIt && (await this.setsUp(work.before, order))) return breaksSetup(error);
      // If the scan's install command fails, try without it, since the user's installed packages may be
      // enough.
      const without = hasOwnSetup(order)
        ? undefined
        : await this.judgeWith(candidate, { ...order, setup: undefined });
      if (without?.result !== 'success') throw error;
      return without;
    }
  }

  private judgeWith(
    { order, result, finished, work }: MergeCandidate,
    settings: CopySettings,
  ): Promise<AttemptReport> {
    const suite_passed = order.terms.suite_passed || result.baseline?.suite === 'passed';
    const insists = work.changes.some(({ path }) => listsDependencies(path));
    return this.withWork(work, settings, async (copy) => {
      await this.place.setUp.run(copy, settings, { insists });
      const subject = { ...subjectOfOrder(order, copy), terms: { ...order.terms, suite_passed } };
      const request = {
        ...subject,
        finished,
        onto: work.before,
        again: result.findings?.proof,
        recorded: true,
      };
      return judgeWork(() => judge(copy.ctx, request));
    });
  }

  private async setsUp(commit: string, settings: CopySettings): Promise<boolean> {
    const { copies, setUp } = this.place;
    try {
      await copies.use(this.ctx, commit, settings, (copy) => setUp.run(copy, settings, { insists: true }));
      return true;
    } catch (error) {
      if (!brokeSetup(error)) throw error;
      return false;
    }
  }
}
