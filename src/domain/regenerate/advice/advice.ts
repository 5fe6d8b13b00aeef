import type { FailureCase } from '../case.js';
import { quote } from '../wording.js';

export interface Advice {
  /** What was seen, in one sentence. */
  cause: string;
  /** Further observations that are specific to this kind of failure. */
  facts?: string[];
  /** What to do next. These are steps for this particular failure, never general advice. */
  steps?: string[];
}

export const at = ({ evidence }: FailureCase) => (evidence.location ? ` at ${quote(evidence.location)}` : '');
export const said = ({ evidence }: FailureCase) => quote(evidence.tests[0]?.message || evidence.message, 300);
