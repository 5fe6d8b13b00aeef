import * as v from 'valibot';
import { Count } from './common.js';
import { TestResult } from './test-result.js';

export const TestOutcome = v.pick(TestResult, ['id', 'name', 'file', 'outcome', 'load_error']);

/** The result of one check on one snapshot, with just enough detail to compare a later run with it. */
export const CheckSummary = v.object({
  passed: v.boolean(),
  /** Missing if no test runner gave a report. */
  tests: v.optional(v.array(TestOutcome)),
  /** How many lines of a failed check's output tell of an error. */
  problems: v.optional(Count),
  timed_out: v.optional(v.boolean()),
});

export type TestOutcome = v.InferOutput<typeof TestOutcome>;
export type CheckSummary = v.InferOutput<typeof CheckSummary>;
