import * as v from 'valibot';
import { Name, Positive, Text, Texts } from './common.js';

/** Best first. */
export const PROOF_LEVELS = ['proven', 'passed', 'doubted', 'refused'] as const;

export const ProofFinding = v.object({
  code: Name,
  /** What was seen and, for a refusal, how to put it right. */
  message: Text,
  file: v.optional(Name),
  line: v.optional(Positive),
});

/** How far the work behind a report was shown to be real. */
export const Proof = v.object({
  level: v.picklist(PROOF_LEVELS),
  /** The gravest come first. */
  findings: v.array(ProofFinding),
  /** The files that the work changed. */
  files: Texts,
  /** The test files that were written for the bead, if it has a `tests` check for its own tests. */
  tests: v.optional(Texts),
});

export type ProofLevel = (typeof PROOF_LEVELS)[number];
export type ProofFinding = v.InferOutput<typeof ProofFinding>;
export type Proof = v.InferOutput<typeof Proof>;
