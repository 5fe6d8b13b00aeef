import * as v from 'valibot';
import { Name, Positive, Text, Texts } from './common.js';

export const FAILURE_KINDS = [
  'wrong_value',
  'missing_module',
  'compile_error',
  'connection_refused',
  'timeout',
  'crash',
  'broken_check',
  'regression',
  'conflict',
  'tampered',
  'unproven',
  'unknown',
] as const;

/** A line of the project's own code that a failure's stack goes through. */
export const Frame = v.object({
  file: Name,
  line: Positive,
  /** The name of the function that holds it. */
  function: v.optional(Text),
  code: v.optional(Text),
});

export const FailedTest = v.object({
  /**
   * Identifies a test that came from a runner's structured report. A test that was read from a log has no id,
   * and none of the fields after `actual`.
   */
  id: v.optional(Name),
  name: Text,
  file: v.optional(Text),
  location: v.optional(Text),
  /** The first line of what the runner said. */
  message: v.optional(Text),
  expected: v.optional(Text),
  actual: v.optional(Text),
  /** The rest of what it said. */
  details: v.optional(Text),
  /** The lines in which two long values differ: `-` for the expected one, and `+` for the actual one. */
  diff: v.optional(Text),
  /** The calls that failed, with their arguments, one a line. */
  calls: v.optional(Text),
  /** The end of what the test printed. */
  printed: v.optional(Text),
  /** The test's own lines, numbered. */
  source: v.optional(Text),
  /** Innermost first. */
  frames: v.optional(v.array(Frame)),
});

/** What a failure's output says, small enough to commit, with secrets masked. */
export const Evidence = v.object({
  kind: v.picklist(FAILURE_KINDS),
  /** A hash that is the same each time this failure occurs, whatever its times, ports and temporary paths. */
  signature: Name,
  message: Text,
  /** The tool that wrote the log, such as `vitest`. */
  tool: v.optional(Name),
  /** Such as `TypeError` or `TS2322`. */
  exception: v.optional(Name),
  /** The first file:line in the project's own code. */
  location: v.optional(Name),
  /** The missing module, refused address or unknown command. */
  subject: v.optional(Name),
  tests: v.array(FailedTest),
  /** How many more tests the runner reported as failed. */
  more_tests: v.optional(Positive),
  /** The project's files that the output names. */
  files: Texts,
});

export type FailureKind = (typeof FAILURE_KINDS)[number];
export type Frame = v.InferOutput<typeof Frame>;
export type FailedTest = v.InferOutput<typeof FailedTest>;
export type Evidence = v.InferOutput<typeof Evidence>;
