import type { FailureCase } from '../case.js';
import { quote } from '../wording.js';

export interface Advice {
  /** What was seen, in one sentence. */
  cause: string;
  /** What else was seen, that only this kind of failure has. */
  facts?: string[];
  /** Only the steps that follow from this very failure. */
  steps?: string[];
}

export const at = ({ evidence }: FailureCase) => (evidence.location ? ` at ${quote(evidence.location)}` : '');
export const said = ({ evidence }: FailureCase) => quote(evidence.tests[0]?.message || evidence.message, 300);
