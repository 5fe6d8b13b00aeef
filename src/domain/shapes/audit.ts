import * as v from 'valibot';
import { Positive } from './common.js';

const Words = v.pipe(v.string(), v.trim(), v.nonEmpty());

/** A fault still counts if its place is missing or malformed. */
const AuditFault = v.object({
  problem: Words,
  file: v.fallback(v.optional(Words), undefined),
  line: v.fallback(v.optional(Positive), undefined),
});

export const AuditAnswer = v.object({ faults: v.array(AuditFault) });
export type AuditAnswer = v.InferOutput<typeof AuditAnswer>;
