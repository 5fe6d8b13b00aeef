import type { Context } from '../../domain/context.js';
import type { AttemptOrder, AttemptReport, AttemptResult, Fault } from '../../domain/shapes/attempt.js';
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

export type Landing = { outcome: AttemptReport; commit: string } | { held: string };

/** Where passing work becomes part of the project. */
export interface Integrator {
  /** True when attempts start from a commit, in a copy. */
  isolated: boolean;
  /** Throws if the branch or its history has changed under the run. */
  assertSteady(): Promise<unknown>;
  /** The commit that attempts start from, if they do. Throws if none may start. */
  base(): Promise<string | undefined>;
  /** Takes in an attempt that passed where it ran. `finished` holds the beads that it must not break, oldest first. */
  land(order: AttemptOrder, result: AttemptResult, finished: FinishedBead[]): Promise<Landing>;
  /** What made an attempt fail, if that was its surroundings and not its work. */
  faultBehind?(order: AttemptOrder, result: AttemptResult): Promise<Fault | undefined>;
  /** Runs `work` in a folder that holds the project with all finished work, and no other. */
  inCurrent<T>(work: (ctx: Context, root: string) => Promise<T>): Promise<T>;
  /** Called last, unless another run has taken over the checkout. */
  leave(): Promise<void>;
}
