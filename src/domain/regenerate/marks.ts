import type { Lesson, Revision } from '../shapes/bead.js';

/**
 * The prefixes of the lines that regeneration adds to a bead. They let it remove its own lines later without
 * touching a person's.
 */
export const MARKS = {
  rule: 'Repeat this failure: ',
  failed: 'Failed before: ',
  /** Nothing writes these lines any more, but stored beads may have them. */
  near: 'Near the failing input: ',
};

export const isOwn = (line: string) => Object.values(MARKS).some((mark) => line.startsWith(mark));

export const WHAT_HAPPENED = 'What happened';
export const ITS_PARTS = 'Its parts';

/** A lesson's sections, less the one that repeats the report for the agent. */
export const findingsIn = (lesson: Lesson | undefined) =>
  lesson?.sections.filter(({ heading }) => heading !== WHAT_HAPPENED) ?? [];

export const CHECKS_CHANGED =
  'An earlier attempt failed, but the checks have changed since. Work to those below.';

/**
 * Removes what regeneration added to a bead that loses a check, since that could contradict the check's
 * replacement.
 */
export function withoutLesson<B extends Pick<Revision, 'lesson' | 'must_not' | 'edge_cases'>>(bead: B): B {
  if (!bead.lesson) return bead;
  return {
    ...bead,
    lesson: { ...bead.lesson, root_cause: CHECKS_CHANGED, sections: [], suspects: undefined },
    must_not: bead.must_not.filter((line) => !isOwn(line)),
    edge_cases: bead.edge_cases.filter((line) => !isOwn(line)),
  };
}
