import type { Repository } from '../../adapters/git/git.js';
import { changesIn } from '../../adapters/git/tree.js';
import { applyPatch, type Worktree, type Worktrees } from '../../adapters/git/worktrees.js';
import type { Workspace } from '../../adapters/store/workspace.js';
import type { Context } from '../../domain/context.js';
import { isIntentFile } from '../../domain/proof/file-roles.js';
import { conflicted, refused, tampered } from '../../domain/run/refusal.js';
import type { AttemptOrder, AttemptResult } from '../../domain/shapes/attempt.js';
import type { Spec } from '../../domain/shapes/spec.js';
import type { FinishedBead } from '../../domain/shapes/terms.js';
import { oneLine } from '../../domain/text.js';
import { judge } from '../verdict/index.js';
import { judgeWork, subjectOfOrder } from './attempt.js';
import { setUp } from './in-worktree.js';
import { commitMessage, type Landing, type Site } from './site.js';

/** Merges patches in a worktree of its own, and moves the user's branch only to a commit that has passed there. */
export class Merger implements Site {
  readonly isolated = true;
  private yard?: Worktree;
  /** The attempts that an earlier, killed run may already have merged. */
  private readonly resumed: ReadonlySet<string>;

  constructor(
    private readonly ctx: Context,
    private readonly repository: Repository,
    private readonly worktrees: Worktrees,
    private readonly settings: { workspace: Workspace; setup: string | undefined; resumed: string[] },
  ) {
    this.resumed = new Set(settings.resumed);
  }

  base = () => this.repository.git.text(['rev-parse', 'HEAD']);

  close = () => this.worktrees.clear();

  async current(spec: Spec): Promise<string> {
    const { root } = await this.checkOut(await this.base());
    await setUp(this.ctx, root, spec, this.settings.setup);
    return root;
  }

  async land(order: AttemptOrder, result: AttemptResult, finished: FinishedBead[]): Promise<Landing> {
    const { git } = this.repository;
    const patch = Buffer.from((await this.isMerged(order)) ? '' : (result.patch ?? ''), 'base64');
    for (;;) {
      const head = await this.base();
      const tried = await this.tryOn(head, patch, order, result, finished);
      if (tried.outcome.result === 'failed' || tried.commit === head) return tried;
      // Git refuses to move the branch over a file that holds the user's own changes.
      const options = [
        '--ff-only',
        '--no-autostash',
        '--no-overwrite-ignore',
        '--no-verify-signatures',
        '-q',
      ];
      const { ok, stderr } = await git.attempt(['merge', ...options, tried.commit]);
      if (ok) return tried;
      if ((await this.base()) !== head) continue;
      const files = stderr.match(/(?<=^\t).+/gm)?.join(', ');
      const why = files ? `your uncommitted changes to ${oneLine(files)} are in the way` : oneLine(stderr);
      return { held: `passes, but cannot be merged: ${why}` };
    }
  }

  private async tryOn(
    head: string,
    patch: Buffer,
    order: AttemptOrder,
    result: AttemptResult,
    finished: FinishedBead[],
  ) {
    const yard = await this.checkOut(head);
    const conflicts = await applyPatch(yard, patch);
    if (conflicts) {
      const outcome =
        conflicts.length > 0 ? conflicted(conflicts) : refused('The returned change is not a valid patch.');
      return { outcome, commit: head };
    }
    const tree = await yard.git.text(['write-tree']);
    const changed = (await changesIn(yard, head, tree)).map(({ path }) => path);
    if (changed.some(isIntentFile)) return { outcome: tampered(changed.filter(isIntentFile)), commit: head };
    const subject = subjectOfOrder(order, { root: yard.root, workspace: this.settings.workspace });
    const terms = {
      ...order.terms,
      suite_passed: order.terms.suite_passed || result.baseline?.suite === 'passed',
    };
    const outcome = await judgeWork(async () => {
      await setUp(this.ctx, yard.root, order.spec, this.settings.setup);
      return judge(this.ctx, {
        ...subject,
        terms,
        finished,
        onto: head,
        again: result.findings?.proof,
        recorded: true,
      });
    });
    if (outcome.result === 'failed')
      return {
        outcome: { reason: 'It passed in its own worktree, and failed once merged.', ...outcome },
        commit: head,
      };
    const commit = changed.length > 0 ? await yard.git.commit(tree, head, commitMessage(order)) : head;
    return { outcome: { ...result.findings, ...outcome, duration_ms: result.findings?.duration_ms }, commit };
  }

  private async isMerged({ token, base }: AttemptOrder): Promise<boolean> {
    if (!this.resumed.has(token)) return false;
    const search = ['log', '--format=%H', '-F', `--grep=Intent-Attempt: ${token}`, `${base}..HEAD`];
    return (await this.repository.git.text(search)) !== '';
  }

  private async checkOut(commit: string): Promise<Worktree> {
    if (!this.yard) return (this.yard = await this.worktrees.add(commit));
    await this.yard.git.text(['reset', '-q', '--hard', commit]);
    await this.yard.git.text(['clean', '-fdq']);
    return this.yard;
  }
}
