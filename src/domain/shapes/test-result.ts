import * as v from 'valibot';
import { Name, Positive, Text } from './common.js';

/** One test, as its runner's own report gives it. Paths are from the project's root, with `/`. */
export const TestResult = v.object({
  /** Unique in one run, and the same in any other run or checkout that holds the test. */
  id: Name,
  /** The titles of its suites and its own, joined by ` > `. */
  name: Text,
  file: v.optional(Name),
  /** A test that is to do, or that is expected to fail, is `skipped`. */
  outcome: v.picklist(['passed', 'failed', 'skipped']),
  /** Set on a failure that stands for a whole file or package, which could not be loaded or compiled. */
  load_error: v.optional(v.boolean()),
  /** Starts with the error's type, where the runner gives one. */
  message: v.optional(Text),
  expected: v.optional(Text),
  actual: v.optional(Text),
  /**
   * The calls of the test and of the function that raised the error, with their arguments, one a line. Only
   * Python's runners give them.
   */
  calls: v.optional(Text),
  /** The end of what it printed. Only pytest gives that. */
  printed: v.optional(Text),
  /** The project's own stack frames, innermost first. */
  frames: v.optional(v.array(v.object({ file: Name, line: Positive }))),
});

export type TestResult = v.InferOutput<typeof TestResult>;
