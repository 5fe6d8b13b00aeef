import * as v from 'valibot';
import { Check } from './check.js';
import { Name, TextMap, Texts } from './common.js';
import { DEFAULT_BUDGET_S } from './config.js';
import { Proof } from './proof.js';

/** The test files that were written for beads, by the id of each bead. */
const TestsByBead = v.record(Name, Texts);

/** A completed bead, which later work must not break. */
export const FinishedBead = v.object({
  id: Name,
  files: Texts,
  checks: v.array(Check),
  /** The files that its `tests` checks run. */
  written: v.optional(TestsByBead),
});

/**
 * What a verdict needs from the config and the logs, besides the bead and the spec. It is plain data, so that
 * it can be sent to a worker.
 */
export const Terms = v.object({
  guards: Texts,
  budget_s: v.number(),
  /**
   * The checks of other beads that this one must pass too: those of the test beads that it requires, which
   * were written to fail until this work is done, and those of any parts that it relies on.
   */
  inherited: v.array(Check),
  /** The files that the `tests` checks run, as far as earlier reports show them. */
  written: v.optional(TestsByBead),
  /** True when an open bead is to write the code for this bead's tests. */
  awaited: v.boolean(),
  /**
   * The test suites of the packages that the bead's checks run in. The verdict fills this in from the
   * checkout that it judges.
   */
  suites: v.optional(v.array(Check)),
  /** True when the log says that the suite passed before this work. */
  suite_passed: v.boolean(),
  /** The ids of the hidden checks that agents may now see. */
  revealed: Texts,
  /** The proof of an earlier success with the same checks. */
  earlier: v.optional(Proof),
  /**
   * The blob ids, by path, of work that a person has rejected. The same files may not be submitted again
   * unchanged.
   */
  rejected: v.optional(TextMap),
  /**
   * Set if the project has an auditor. It holds the answered decisions on the bead, the reasons for which
   * people rejected its earlier work, the faults that its last audit found, and the titles of the open beads that follow it.
   */
  audit: v.optional(v.object({ decisions: Texts, rejections: Texts, faults: Texts, later: Texts })),
});

/** An agent's statement that the task itself changes what these tests expect. */
export const ChangedTests = v.object({ paths: Texts, reason: Name });

export type TestsByBead = v.InferOutput<typeof TestsByBead>;
export type FinishedBead = v.InferOutput<typeof FinishedBead>;
export type Terms = v.InferOutput<typeof Terms>;
export type ChangedTests = v.InferOutput<typeof ChangedTests>;

/** The terms of a bead with no guards and no history. */
export const plainTerms = (): Terms => ({
  guards: [],
  budget_s: DEFAULT_BUDGET_S,
  inherited: [],
  awaited: false,
  suite_passed: false,
  revealed: [],
});
