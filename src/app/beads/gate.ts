import { passesGate, type SessionState, viewBead } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { EXIT, IntentError } from '../../domain/errors.js';
import type { Revision } from '../../domain/shapes/bead.js';
import type { Decision } from '../../domain/store/decision-log.js';

/** True when the caller is an agent that `intent run` started. */
export const underRunner = (ctx: Context) => Boolean(ctx.env.INTENT_ATTEMPT);

export function assertNotUnderRunner(ctx: Context, action: string): void {
  if (!underRunner(ctx)) return;
  const fix = 'Ask a person, with a closing INTENT_DECISION line.';
  throw new IntentError('not_for_agents', `An agent in a run may not ${action}.`, fix);
}

/**
 * Throws if the caller is an agent on a queue worker. A worker has no access to the run's `.intent/` folder,
 * so anything that its agent recorded would be lost.
 */
export function assertNotOnWorker(ctx: Context, action: string): void {
  if (!ctx.env.INTENT_DIR) assertNotUnderRunner(ctx, `${action} on a worker`);
}

export function assertNotHeld(id: string, decisions: readonly Decision[]): void {
  const open = decisions.find(({ status }) => status === 'open');
  if (!open) return;
  const fix = `Answer it with \`intent decision resolve ${open.id} --choice CHOICE\`.`;
  throw new IntentError('decision_open', `${id} waits for decision ${open.id}.`, fix);
}

export function assertLive(bead: Revision): void {
  if (!bead.retired) return;
  if (bead.removed) {
    const fix = `Bring it back with \`intent bead remove ${bead.id} --undo\`, or take another with \`intent next\`.`;
    throw new IntentError('bead_retired', `${bead.id} was removed.`, fix);
  }
  const fix =
    'Put its behaviour back in the spec and run `intent beads`, or take another with `intent next`.';
  throw new IntentError('bead_retired', `${bead.id} is retired: its behaviour left the spec.`, fix);
}

export function assertPassesGate(state: SessionState, revision: Revision): void {
  if (passesGate(state, revision)) return;
  const bead = viewBead(state, revision);
  const { overall, runnable, findings } = bead.quality;
  const [worst] = findings.toSorted((a, b) => b.points - a.points);
  const why =
    runnable || overall < state.threshold
      ? `scores ${overall}, under ${state.threshold}`
      : 'has no check that can fail';
  const fixAll = `\`intent quality ${state.name} --fix\``;
  const fix = worst
    ? `${worst.question} Answer with \`intent bead edit ${bead.id} ${worst.fix}\`, or run ${fixAll}.`
    : `Run ${fixAll}.`;
  throw new IntentError(
    'quality_gate',
    `${bead.id} ${why}. ${worst?.problem ?? ''}`.trim(),
    fix,
    EXIT.gated,
    { bead },
  );
}
