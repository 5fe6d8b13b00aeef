// What keeps a session from being complete.
import type { Revision } from '../shapes/bead.js';
import type { Spec } from '../shapes/spec.js';
import { inSpecOrder } from './order.js';
import { currentReport, isOpen, rejectionOf, type SessionState, statusOf } from './state.js';
import { planSync } from './sync.js';

export interface Unfinished {
  session: string;
  /** Missing where the spec has work that is not yet a bead. */
  bead_id?: string;
  title: string;
  /** A phrase, such as "is pending". */
  why: string;
}

function whyUnfinished(state: SessionState, bead: Revision, passes: boolean | undefined): string | undefined {
  const status = statusOf(state, bead);
  if (isOpen(status)) {
    const statusText = `is ${status.replace('_', ' ')}`;
    return passes
      ? `${statusText}, though its checks pass: \`intent verify ${state.name}\` records that`
      : statusText;
  }
  const rejection = status === 'skipped' ? rejectionOf(state, bead.id) : undefined;
  if (rejection && !rejection.reverted)
    return `is skipped, and its rejected work is still in the files: \`intent bead revert ${bead.id}\` takes it out`;
  const last = status === 'completed' ? currentReport(state, bead.id) : undefined;
  if (!last?.proof || last.verified) return undefined;
  return `is doubted: ${last.proof.findings[0]?.message ?? ''}`;
}

/**
 * Lists the open and the doubted beads, and any change to the spec that the beads lack. `outcomes` says
 * whether each bead that has just been checked passed. Beads that failed are left out, since the caller lists
 * those itself.
 */
export function unfinishedIn(
  state: SessionState,
  spec: Spec,
  outcomes: ReadonlyMap<string, boolean>,
): Unfinished[] {
  const session = state.name;
  const beads = inSpecOrder(state, spec).flatMap((bead) => {
    const passes = outcomes.get(bead.id);
    const why = passes === false ? undefined : whyUnfinished(state, bead, passes);
    return why ? { session, bead_id: bead.id, title: bead.title, why } : [];
  });
  if (planSync(session, spec, state.heads, Math.random).length === 0) return beads;
  const why = `has changes that the beads do not have: \`intent beads ${session}\` applies them`;
  return [...beads, { session, title: `The spec of ${session}`, why }];
}
