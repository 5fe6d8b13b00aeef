import { unblocked } from '../beads/order.js';
import { type Bead, decisionsOn, passesGate, type SessionState } from '../beads/state.js';
import type { Revision } from '../shapes/bead.js';
import type { Spec } from '../shapes/spec.js';

/** What one run has seen of a bead. */
export interface Tally {
  attempts: number;
  conflicts: number;
  /** Why this run cannot finish it. */
  held?: string;
}

export interface SchedulerState {
  /** The ids of the beads that are being worked on or merged. */
  busy: ReadonlySet<string>;
  capacity: number;
  maxAttempts: number;
  tallyOf(id: string): Tally;
}

/**
 * The beads to start now. Only one bead that has had a merge conflict runs at a time, and a bead that has had
 * two runs with no other. This lets beads finish even if they all edit one file.
 */
export function beadsToStart(state: SessionState, spec: Spec, scheduler: SchedulerState): Revision[] {
  const { busy, capacity, maxAttempts, tallyOf } = scheduler;
  const running = [...busy].map((id) => tallyOf(id).conflicts);
  const chosen: Revision[] = [];
  for (const bead of running.length < capacity ? unblocked(state, spec) : []) {
    if (running.length >= capacity || running.some((conflicts) => conflicts > 1)) break;
    const { attempts, conflicts, held } = tallyOf(bead.id);
    if (busy.has(bead.id) || held || attempts >= maxAttempts || !passesGate(state, bead)) continue;
    if (conflicts > 1 && running.length > 0) break;
    if (conflicts > 0 && running.some(Boolean)) continue;
    chosen.push(bead);
    running.push(conflicts);
  }
  return chosen;
}

/** Why an open bead is not moving, and the command that would move it. */
export function whyLeft(
  state: SessionState,
  bead: Bead,
  tally: Tally,
  maxAttempts: number,
): { why: string; fix?: string } {
  const open = decisionsOn(state, bead.id).find(({ status }) => status === 'open');
  if (open) return { why: `waits for decision ${open.id}`, fix: `intent decision show ${open.id}` };
  if (tally.held) return { why: tally.held };
  if (bead.claim) return { why: `is claimed by ${bead.claim.actor}`, fix: `intent bead release ${bead.id}` };
  if (bead.status === 'blocked') return { why: 'is blocked', fix: `intent beads-regenerate ${state.name}` };
  if (bead.gated) return { why: 'is refused by the quality gate', fix: `intent quality ${state.name} --fix` };
  if (bead.waiting_on.length > 0) return { why: `requires ${bead.waiting_on.join(', ')}` };
  if (bead.kind === 'manual') return { why: 'is for a person to do', fix: `intent bead approve ${bead.id}` };
  if (tally.attempts >= maxAttempts)
    return { why: `has reached the limit of attempts (${maxAttempts})`, fix: `intent history ${bead.id}` };
  return { why: 'is not finished' };
}
