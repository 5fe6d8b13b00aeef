import type { Revision } from '../shapes/bead.js';
import type { Spec } from '../shapes/spec.js';
import { slug } from '../text.js';
import {
  isOpen,
  passesGate,
  revisionOf,
  revisionsOf,
  type SessionState,
  statusOf,
  waitingOn,
} from './state.js';

/**
 * The beads in the spec's order, then those that it does not list, oldest first. The parts of a split bead
 * take that bead's place in the order.
 */
export function inSpecOrder(state: SessionState, spec: Spec): Revision[] {
  const places = new Map(spec.behaviors.map(({ key, name }, index) => [key ?? slug(name), index]));
  const place = ({ key, part_of }: Revision) => {
    const own = part_of === undefined ? key : revisionOf(state, part_of)?.key;
    return places.get(own ?? '') ?? places.size;
  };
  return revisionsOf(state).sort((a, b) => place(a) - place(b));
}

/** The beads that an agent could claim if the gate allowed it, first choice first. */
export function unblocked(state: SessionState, spec: Spec): Revision[] {
  return inSpecOrder(state, spec)
    .filter(({ kind }) => kind !== 'manual')
    .filter(
      (bead) => ['pending', 'failed'].includes(statusOf(state, bead)) && waitingOn(state, bead).length === 0,
    )
    .sort((a, b) => a.priority - b.priority);
}

export type NextState = 'ready' | 'done' | 'waiting' | 'gated';

export interface NextChoice {
  state: NextState;
  bead?: Revision;
}

export function chooseNext(state: SessionState, spec: Spec): NextChoice {
  const candidates = unblocked(state, spec);
  const bead = candidates.find((candidate) => passesGate(state, candidate));
  if (bead) return { state: 'ready', bead };
  const open = revisionsOf(state)
    .map((each) => statusOf(state, each))
    .filter(isOpen);
  if (open.length === 0) return { state: 'done' };
  const moving = open.some((status) => status === 'in_progress' || status === 'blocked');
  return { state: candidates.length > 0 && !moving ? 'gated' : 'waiting' };
}
