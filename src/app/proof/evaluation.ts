import type { CheckRun } from '../../adapters/checks/result.js';
import type { CheckSummaries } from '../../adapters/snapshot/baselines.js';
import { checkDigest } from '../../domain/checks/index.js';
import type { Context } from '../../domain/context.js';
import { type ChangedFile, stateBefore } from '../../domain/proof/change.js';
import type { CheckSummary, TestOutcome } from '../../domain/shapes/check-summary.js';
import type { Check } from '../../domain/shapes/check.js';
import type { TestResult } from '../../domain/shapes/test-result.js';
import { summariesOf } from './baseline.js';
import { type Change, readChange } from './change.js';
import { Experiments, Inconclusive, whyUnreadable } from './experiments.js';
import type { Observer } from './observer.js';
import type { VerdictRequest } from './request.js';

/** One change under judgement, with all that is known of the project before it. */
export class Evaluation {
  readonly experiments: Experiments;
  private readonly known: CheckSummaries;
  private changed?: ChangedFile[];

  constructor(
    readonly ctx: Context,
    readonly request: VerdictRequest,
    readonly observer: Observer,
    readonly change: Change,
  ) {
    this.experiments = new Experiments(ctx, observer, request.spec, request.terms.budget_s);
    this.known = observer.baselines.summariesOn(change.base);
  }

  get paths(): string[] {
    return this.change.entries.map(({ path }) => path);
  }

  async files(): Promise<ChangedFile[]> {
    try {
      this.changed ??= await readChange(this.observer, this.change, !this.request.again);
      return this.changed;
    } catch (error) {
      throw new Inconclusive(whyUnreadable(this.ctx, 'The change', error));
    }
  }

  /** How a check went before the work, if it was run then. */
  recorded = (check: Check): CheckSummary | undefined => this.known[checkDigest(check)];

  /** Every test that is known to have been there before the work. */
  recordedTests = (): TestOutcome[] => Object.values(this.known).flatMap(({ tests = [] }) => tests);

  /** The tests of these runs that lie in a changed file, and are not known from before the work. */
  newTestsIn(runs: readonly CheckRun[]): TestResult[] {
    const known = new Set(this.recordedTests().map(({ id }) => id));
    const changed = new Set(this.paths);
    const tests = runs.flatMap((run) => run.tests ?? []);
    return tests.filter(({ id, file }) => !known.has(id) && (file === undefined || changed.has(file)));
  }

  /**
   * How a check went before the work. If no result was recorded, this runs the check in the copy with the
   * change undone. Undefined if that cannot be done.
   */
  async before(check: Check): Promise<CheckSummary | undefined> {
    if (this.recorded(check)) return this.recorded(check);
    try {
      const undone = (await this.files()).map(stateBefore);
      Object.assign(
        this.known,
        summariesOf(await this.experiments.run('Running a check on the old code', undone, [check])),
      );
    } catch (error) {
      if (!(error instanceof Inconclusive)) throw error;
    }
    return this.recorded(check);
  }
}

export const isOwn = ({ check }: CheckRun) => check.role !== 'guard';
