import {
  describePosition,
  type HeadPosition,
  positionOf,
  unfinishedCommand,
  unmergedFiles,
} from '../../adapters/git/branch.js';
import type { Repository } from '../../adapters/git/git.js';
import { EXIT, IntentError } from '../../domain/errors.js';
import { listOf } from '../../domain/proof/remarks.js';

const busy = (message: string, fix: string) =>
  new IntentError('repository_busy', message, fix, EXIT.unavailable);

export function assertNothingUnfinished(repository: Repository): void {
  const command = unfinishedCommand(repository);
  if (command)
    throw busy(
      `A git ${command} is under way in ${repository.git.cwd}.`,
      'Finish or abort it, then run the same command.',
    );
}

export function branchChanged(
  message: string,
  fix = 'Check out the branch that the work should land on, then run the same command.',
): IntentError {
  return new IntentError('branch_changed', message, fix, EXIT.failed);
}

/** Follows the branch that a run began on. New commits on top of it are no reason to stop. */
export class BranchWatch {
  private disturbance?: IntentError;

  private constructor(
    private readonly repository: Repository,
    private last: HeadPosition,
  ) {}

  static async begin(repository: Repository): Promise<BranchWatch> {
    assertNothingUnfinished(repository);
    const unmerged = await unmergedFiles(repository.git);
    if (unmerged.length > 0)
      throw busy(`Git has a conflict in ${listOf(unmerged)}.`, 'Resolve it, then run the same command.');
    return new BranchWatch(repository, await positionOf(repository.git));
  }

  /** The branch's newest commit. Throws if the branch or its history has changed. */
  async head(): Promise<string> {
    if (this.disturbance) throw this.disturbance;
    const { git } = this.repository;
    assertNothingUnfinished(this.repository);
    const now = await positionOf(git);
    const name = describePosition(this.last);
    if (now.branch !== this.last.branch)
      throw branchChanged(`The run began on ${name}, and the checkout is now on ${describePosition(now)}.`);
    if (!(await git.isAncestor(this.last.commit, now.commit)))
      throw branchChanged(
        `The history of ${name} changed during the run: it no longer holds ${this.last.commit.slice(0, 7)}.`,
      );
    this.last = now;
    return now.commit;
  }

  /** Records a commit that the run itself made, so that `head` also notices if that commit is dropped. */
  advance(commit: string): void {
    this.last = { ...this.last, commit };
  }

  /**
   * Makes the next call of `head` throw this error, which stops the run. Use it for a change to the branch
   * that has since been undone, and that `head` would therefore not notice.
   */
  disturb(error: IntentError): void {
    this.disturbance = error;
  }
}
