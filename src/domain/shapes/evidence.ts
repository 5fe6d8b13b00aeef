import * as v from 'valibot';
import { Name, Text, Texts } from './common.js';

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

export const FailedTest = v.object({
  name: Text,
  file: v.optional(Text),
  location: v.optional(Text),
  message: v.optional(Text),
  expected: v.optional(Text),
  actual: v.optional(Text),
});

/** What a failure's output says, small enough to commit, with secrets masked. */
export const Evidence = v.object({
  kind: v.picklist(FAILURE_KINDS),
  /** The same for the same failure, whatever its times, ports and temporary paths. */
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
  /** The project's files that the output names. */
  files: Texts,
});

export type FailureKind = (typeof FAILURE_KINDS)[number];
export type FailedTest = v.InferOutput<typeof FailedTest>;
export type Evidence = v.InferOutput<typeof Evidence>;
