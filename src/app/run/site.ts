import type { AttemptOrder, AttemptResult, Outcome } from '../../domain/shapes/attempt.js';
import type { Spec } from '../../domain/shapes/spec.js';
import type { FinishedBead } from '../../domain/shapes/terms.js';

/** Where attempts run. */
export interface Executor {
  /** How many beads may be under way at once. */
  capacity(): number;
  perform(order: AttemptOrder): Promise<AttemptResult>;
  /** True when an attempt goes on without the runner, so that giving its order again collects it. */
  outlivesRunner?: boolean;
  /** Called once an attempt's result is recorded. */
  forget?(order: AttemptOrder): Promise<void>;
  close?(): Promise<void>;
}

export type Landing = { outcome: Outcome; commit: string } | { held: string };

/** Where passing work becomes part of the project. */
export interface Site {
  /** True when attempts start from a commit and return a patch. */
  isolated: boolean;
  base(): Promise<string | undefined>;
  /** Takes in an attempt that passed where it ran. `finished` holds the beads that it must not break, oldest first. */
  land(order: AttemptOrder, result: AttemptResult, finished: FinishedBead[]): Promise<Landing>;
  /** A folder with the project as it now stands, to run checks in. */
  current(spec: Spec): Promise<string>;
  close?(): Promise<void>;
}

export const commitMessage = ({ bead, session, token }: AttemptOrder) =>
  `${bead.id}: ${bead.title.replace(/\s+/g, ' ').replaceAll('\0', '').slice(0, 200)}\n\nIntent-Session: ${session}\nIntent-Attempt: ${token}\n`;
