import { changedFields, contentOf, mergeContent } from '../beads/merge.js';
import { checksDigest, lostChecks } from '../checks/index.js';
import { withoutLesson } from '../regenerate/marks.js';
import { lateCriteria, type LateCriterion } from '../replan/criteria.js';
import { type BeadContent, BeadRecord, type Revision } from '../shapes/bead.js';
import { canonical } from '../text.js';
import type { Fold, RecordDraft } from './fold.js';

export const BEAD_KINDS = { bead: BeadRecord };

export interface Head {
  bead: Revision;
  checks_digest: string;
  /** What the spec last said, where the bead has since moved away from it. */
  spec_value?: BeadContent;
  late_criteria?: LateCriterion[];
}

/** Each bead's latest revision by upper-case id, in order of creation. */
export type BeadHeads = Record<string, Head>;

/** The next revision of a bead, or a new bead. Its number is given when it is stored. */
export interface BeadChange {
  bead: Omit<Revision, 'revision'>;
  /** Set by a change that follows the spec. */
  spec_value?: BeadContent;
}

/** Merges into `head` a revision that was written on another branch, which did not have `head`. */
function mergeConcurrent(head: Revision, next: Revision, was: Partial<BeadContent> = {}): Revision {
  const loosened = [...(head.loosened ?? []), ...(next.loosened ?? [])];
  return {
    ...head,
    ...next,
    ...mergeContent({ ...contentOf(next), ...was }, head, next),
    revision: Math.max(head.revision + 1, next.revision),
    ...(loosened.length > 0 && {
      loosened: [...new Map(loosened.map((one) => [canonical(one), one])).values()],
    }),
  };
}

export const beadFold: Fold<typeof BEAD_KINDS, BeadHeads> = {
  kinds: BEAD_KINDS,
  empty: () => ({}),
  apply(heads, { record }) {
    const { v, seq, at, actor, commit, was, spec_value, ...next } = record;
    const head = heads[next.id.toUpperCase()];
    const follows = !head || next.revision === head.bead.revision + 1;
    const bead = follows ? next : mergeConcurrent(head.bead, next, was);
    const fromSpec = next.origin.kind === 'spec';
    const specValue = fromSpec
      ? (spec_value ?? (follows ? undefined : contentOf(next)))
      : head && (head.spec_value ?? contentOf(head.bead));
    const late = head ? lateCriteria(head.bead, bead, head.late_criteria) : [];
    heads[next.id.toUpperCase()] = {
      bead,
      ...(late.length > 0 && { late_criteria: late }),
      checks_digest: checksDigest(bead.checks),
      ...(specValue && bead.key !== undefined && { spec_value: specValue }),
    };
  },
};

export function draftRevision(
  heads: BeadHeads,
  { bead: given, spec_value }: BeadChange,
  { commit, ...by }: { at: string; actor: string; commit?: string },
): RecordDraft<typeof BEAD_KINDS> {
  const before = heads[given.id.toUpperCase()]?.bead;
  const loses =
    before?.lesson &&
    given.origin.kind !== 'regenerate' &&
    lostChecks(before.checks, given.checks).length > 0;
  const bead = loses ? withoutLesson(given) : given;
  const { id, origin, key, retired, removed, part_of, lesson, loosened } = bead;
  const was =
    before && Object.fromEntries(changedFields(before, bead).map((field) => [field, before[field]]));
  const differs = spec_value && changedFields(spec_value, bead).length > 0;
  return {
    kind: 'bead',
    record: {
      id,
      revision: (before?.revision ?? 0) + 1,
      ...contentOf(bead),
      origin,
      key,
      retired,
      removed,
      part_of,
      lesson,
      loosened,
      ...by,
      was,
      ...(differs && { spec_value }),
      commit: before ? undefined : commit,
    },
  };
}
