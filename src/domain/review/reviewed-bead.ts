import type { Status } from '../shapes/bead.js';
import type { Proof } from '../shapes/proof.js';
import type { Usage } from '../shapes/usage.js';
import type { PastAttempt, WorkHistory } from './work-log.js';

export interface ReviewedBead {
  id: string;
  session: string;
  title: string;
  status: Status;
  /** True when it is completed, and its checks proved it or a person approved it. */
  verified: boolean;
  approved_by?: string;
  /** True for a task that its plan called done or dropped, with no work here. */
  imported?: true;
  /** The key of the report that completed it, for an approval or a rejection to name. */
  report?: string;
  /** From the report that completed or refused it. */
  proof: Proof | null;
  /** The newest of `commits`. */
  commit: string | null;
  /** The commits that hold its work, oldest first. */
  commits: string[];
  files: string[];
  attempts: PastAttempt[];
  /** The agents' closing words, oldest first. */
  notes: string[];
  /** Its latest rejection, also when it has been done again since. */
  rejection?: WorkHistory['rejection'];
  duration_ms: number;
  usage: Usage;
}
