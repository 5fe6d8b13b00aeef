import * as v from 'valibot';
import { Check } from './check.js';
import { Count, Name, Positive, stamp, Text, Texts } from './common.js';
import { Kind, Source } from './spec.js';

export const STRATEGIES = ['inversion_driven', 'second_order_driven', 'premortem_driven', 'hybrid'] as const;
export const Strategy = v.picklist(STRATEGIES);

export const STATUSES = [
  'pending',
  'in_progress',
  'failed',
  'blocked',
  'completed',
  'skipped',
  'retired',
] as const;

/** The fields that a spec, an edit or a regeneration can change. */
export const BeadContent = v.object({
  title: Name,
  kind: v.optional(Kind),
  /** True for a bead that only confirms earlier work, and so may pass without changing anything. */
  checkpoint: v.optional(v.boolean()),
  what: Text,
  why: Text,
  /** The spec's goal. */
  goal: Text,
  checks: v.array(Check),
  done_when: Texts,
  files: Texts,
  edge_cases: Texts,
  input_example: Text,
  output_example: Text,
  must_return: Texts,
  must_not: Texts,
  /** Bead ids. */
  requires: Texts,
  effort: Text,
  priority: Count,
  codebase: v.object({ language: Name, framework: Name }),
  suggested_commands: v.optional(Texts),
  source: v.optional(Source),
});

export const Origin = v.object({
  kind: v.picklist(['spec', 'add', 'edit', 'regenerate', 'fix']),
  reason: v.optional(Text),
  strategy: v.optional(Strategy),
});

/** A place that may hold the fault. */
export const Suspect = v.object({
  file: Name,
  line: Positive,
  /** Empty outside any named function. */
  function: Text,
  /** What was observed of it. */
  why: Text,
});

/** What the latest regeneration learnt. The brief prints each section as a Markdown list. */
export const Lesson = v.object({
  /** The key of the failed or blocked report that the lesson was made from. */
  report: Name,
  strategy: Strategy,
  root_cause: Text,
  sections: v.array(v.object({ heading: Name, items: Texts })),
  /** Best first. */
  suspects: v.optional(v.array(Suspect)),
  /**
   * The lines of `must_not` and `edge_cases` that repeat this lesson, and that the brief therefore leaves
   * out.
   */
  restated: v.optional(Texts),
});

/** One revision of a bead. */
export const Revision = v.object({
  id: Name,
  revision: Positive,
  ...BeadContent.entries,
  origin: Origin,
  /** The key of its behaviour in the spec. A bead added by hand has none. */
  key: v.optional(Name),
  retired: v.optional(v.boolean()),
  /** Set on a retired bead that a person removed, and that the spec therefore does not bring back. */
  removed: v.optional(v.object({ required_by: Texts })),
  /** The id of the bead that was split to make this one. */
  part_of: v.optional(Name),
  lesson: v.optional(Lesson),
  /** Each time a check was removed or loosened, and why. */
  loosened: v.optional(v.array(v.object({ revision: Positive, checks: Texts, reason: Name }))),
});

export const BeadRecord = v.object({
  ...stamp,
  ...Revision.entries,
  at: Name,
  actor: Name,
  /** The commit that was checked out when the bead was made. Only a first revision has it. */
  commit: v.optional(Name),
  /**
   * The earlier value of each field that this revision changed. It is the base for merging revisions that
   * were made on two branches.
   */
  was: v.optional(v.partial(BeadContent)),
  /** What the spec said, where the revision differs from it. */
  spec_value: v.optional(BeadContent),
});

export type Strategy = v.InferOutput<typeof Strategy>;
export type Status = (typeof STATUSES)[number];
export type BeadContent = v.InferOutput<typeof BeadContent>;
export type Origin = v.InferOutput<typeof Origin>;
export type Suspect = v.InferOutput<typeof Suspect>;
export type Lesson = v.InferOutput<typeof Lesson>;
export type Revision = v.InferOutput<typeof Revision>;
export type BeadRecord = v.InferOutput<typeof BeadRecord>;
