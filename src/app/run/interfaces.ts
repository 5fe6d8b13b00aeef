import type { Context } from '../../domain/context.js';
import type { AttemptOrder, AttemptReport, AttemptResult, Fault } from '../../domain/shapes/attempt.js';
import type { FinishedBead } from '../../domain/shapes/terms.js';

/** Where attempts run. */
export interface Executor {
  /** How many beads may be under way at once. */
  capacity(): number;
  perform(order: AttemptOrder): Promise<AttemptResult>;
  /**
   * True if an attempt keeps running after the runner has died. A later run can then collect the result by
   * passing the same order to `perform`.
   */
  outlivesRunner?: boolean;
  /** Called once an attempt's result is recorded. */
  forget?(order: AttemptOrder): Promise<void>;
  close?(): Promise<void>;
}

export type Landing = { outcome: AttemptReport; commit: string } | { held: string };

/** Where passing work becomes part of the project. */
export interface Integrator {
  /** True when attempts start from a commit, in a copy. */
  isolated: boolean;
  /** Throws if the branch or its history has changed under the run. */
  assertSteady(): Promise<unknown>;
  /**
   * The commit that attempts start from, or undefined if they run in the user's folder. Throws if no attempt
   * may start.
   */
  base(): Promise<string | undefined>;
  /**
   * Adds the work of an attempt that passed to the project. `finished` holds the beads that the work must not
   * break, oldest first.
   */
  land(order: AttemptOrder, result: AttemptResult, finished: FinishedBead[]): Promise<Landing>;
  /** The fault that made an attempt fail, if the cause was its environment and not its work. */
  faultBehind?(order: AttemptOrder, result: AttemptResult): Promise<Fault | undefined>;
  /** Runs `work` in a folder that holds the project with all finished work and no unfinished work. */
  inCurrent<T>(work: (ctx: Context, root: string) => Promise<T>): Promise<T>;
  /** Called last, unless another run has taken over the checkout. */
  leave(): Promise<void>;
}
