// The steps of a run that need no agent: regenerating failed beads, and judging split beads whose parts are
// done.
import { isCompleted, statusOf } from '../../domain/beads/state.js';
import { unanswered } from '../../domain/regenerate/index.js';
import { RUNNER } from '../../domain/run/actor.js';
import type { Spending } from '../../domain/shapes/attempt.js';
import { regenerateBeads } from '../regenerate/index.js';
import { finishedParents, judgeParents } from '../replan/split-beads.js';
import { reload } from '../store/session.js';
import { auditorInRun } from './auditor.js';
import type { RunContext } from './orders.js';

export async function regenerateFailed({ ctx, session, journal }: RunContext): Promise<void> {
  const current = reload(ctx, session);
  const ids = unanswered(current).flatMap((bead) => (statusOf(current, bead) === 'failed' ? bead.id : []));
  if (ids.length === 0) return;
  const request = { session: session.name, ids, actor: RUNNER };
  const { regenerated, created, stuck, warnings } = await regenerateBeads(ctx, request);
  for (const warning of warnings) ctx.progress(`! ${warning}`);
  for (const { bead, strategy } of regenerated) {
    ctx.progress(`› ${bead.id}: revision ${bead.revision} (${strategy})`);
    const parts = created.filter(({ part_of }) => part_of === bead.id);
    if (!parts[0]) continue;
    ctx.progress(`› ${bead.id} is split into ${parts.map(({ id }) => id).join(', ')}`);
    // Give the split bead's unfinished work to its first part, which continues from there.
    journal.note(parts[0].id, { carry: journal.of(bead.id).carry });
  }
  for (const { bead_id, decision } of stuck)
    ctx.progress(`! ${bead_id} is stuck, and waits for decision ${decision?.id}`);
}

/** Judges the split beads whose parts are all done, and returns the ids of those that pass. */
export async function completeParents({
  ctx,
  session,
  integrator,
  spec,
  journal,
  team,
  timeout_s,
  budget,
}: RunContext): Promise<string[]> {
  const current = reload(ctx, session);
  const parents = finishedParents(current);
  if (parents.length === 0) return [];
  const actor = `${RUNNER}:parts`;
  const spending: Spending = {};
  const auditor = () => auditorInRun(ctx, { team, timeout_s, cost_left: budget.costLeft }, spending);
  const after = await integrator.inCurrent((inside, root) =>
    judgeParents(inside, current, parents, { root, spec, actor, auditor }),
  );
  budget.add(spending);
  for (const { id } of parents) {
    journal.forget(id);
    ctx.progress(
      isCompleted(after, id)
        ? `✓ ${id} passes, with all its parts done`
        : `✗ ${id} does not pass, though its parts do`,
    );
  }
  return parents.map(({ id }) => id).filter((id) => isCompleted(after, id));
}
