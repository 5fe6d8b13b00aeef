import { join } from 'node:path';
import { Bench } from '../../adapters/checks/bench.js';
import { Tree } from '../../adapters/git/tree.js';
import { applyPatch, type Worktrees } from '../../adapters/git/worktrees.js';
import { installsNothing } from '../../adapters/scan/node.js';
import type { Transcript } from '../../adapters/store/run-files.js';
import type { Workspace } from '../../adapters/store/workspace.js';
import type { Context } from '../../domain/context.js';
import type { AttemptOrder, AttemptResult } from '../../domain/shapes/attempt.js';
import type { Spec } from '../../domain/shapes/spec.js';
import { performAttempt } from './attempt.js';

/** Runs the project's set-up command in a worktree. */
export async function setUp(
  ctx: Context,
  root: string,
  spec: Spec,
  setup: string | undefined,
): Promise<void> {
  if (setup && !installsNothing(root, setup))
    await new Bench(ctx, root, spec).prepare('set-up command', setup);
}

/** Makes an attempt in a worktree of its own, and gives its change as a patch. Local runs and workers share it. */
export async function attemptInWorktree(
  ctx: Context,
  order: AttemptOrder,
  place: { worktrees: Worktrees; workspace: Workspace; transcript: Transcript; intentDir?: string },
): Promise<AttemptResult> {
  const { worktrees, ...desk } = place;
  const { base = 'HEAD', carry } = order;
  const worktree = await worktrees.add(base);
  try {
    const tree = await Tree.open(worktree, join(worktree.gitDir, 'snapshots'));
    const { result, changes } = await performAttempt(ctx, order, {
      ...{ ...desk, tree, root: worktree.root },
      prepare: () => setUp(ctx, worktree.root, order.spec, order.setup),
      begin: async () => Boolean(carry) && !(await applyPatch(worktree, Buffer.from(carry ?? '', 'base64'))),
    });
    // What the set-up and the checks wrote is no part of the change.
    const patch = changes && (await tree.patch(base, await tree.graft(base, changes)));
    return { ...result, patch: patch?.toString('base64') };
  } finally {
    await worktrees.remove(worktree);
  }
}
