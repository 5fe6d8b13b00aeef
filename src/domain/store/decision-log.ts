import { DECISION_KINDS, type DecisionAnswer, type DecisionRequest } from '../shapes/decision.js';
import type { Fold } from './fold.js';

export type Decision = Omit<DecisionRequest, 'v' | 'seq'> & {
  status: 'open' | 'resolved';
  answer?: Omit<DecisionAnswer, 'v' | 'seq' | 'id'>;
};

export interface Decisions {
  /** By upper-case id, oldest first. */
  byId: Record<string, Decision>;
  /** Decision ids by `beadRef`. */
  byBead: Record<string, string[]>;
}

export const beadRef = (session: string, id: string) => `${session}/${id}`.toUpperCase();

export const decisionFold: Fold<typeof DECISION_KINDS, Decisions> = {
  kinds: DECISION_KINDS,
  empty: () => ({ byId: {}, byBead: {} }),
  apply({ byId, byBead }, { kind, record }) {
    const id = record.id.toUpperCase();
    const known = byId[id];
    if (kind === 'decision' && !known) {
      const { v, seq, ...request } = record;
      byId[id] = { ...request, status: 'open' };
      if (record.session && record.bead_id) {
        const bead = beadRef(record.session, record.bead_id);
        byBead[bead] ??= [];
        byBead[bead].push(id);
      }
    } else if (kind === 'answer' && known?.status === 'open') {
      const { choice, note, actor, at } = record;
      byId[id] = { ...known, status: 'resolved', answer: { choice, note, actor, at } };
    }
  },
};
