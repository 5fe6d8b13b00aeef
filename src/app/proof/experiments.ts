import { runChecks } from '../../adapters/checks/index.js';
import type { CheckRun } from '../../adapters/checks/result.js';
import { Copy } from '../../adapters/copy/copy.js';
import { withoutInstalls } from '../../adapters/copy/environment.js';
import { checkDigest } from '../../domain/checks/index.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { evidenceFromMessage } from '../../domain/failure/index.js';
import type { FileState } from '../../domain/proof/change.js';
import { gotWorse, newFailures } from '../../domain/proof/check-summaries.js';
import { gap, listOf, type Remark } from '../../domain/proof/remarks.js';
import type { Check } from '../../domain/shapes/check.js';
import type { Spec } from '../../domain/shapes/spec.js';
import { oneLine } from '../../domain/text.js';
import { type Observer, obstacleOf } from './observer.js';

/** A check that takes this many times as long as usual in an experiment is taken to have hung. */
const HANG_FACTOR = 5;
const SHORTEST_HANG_S = 10;
/** A verdict that ends within this time prints no progress. */
const QUIET_MS = 2000;

/** Thrown when an experiment cannot be made. The verdict goes on without it. */
export class Inconclusive extends Error {
  constructor(readonly remark: Remark) {
    super(remark.message);
  }
}

/**
 * Turns an error from git or the disk into a remark that `what` could not be read. Any other error is
 * rethrown.
 */
export function whyUnreadable(ctx: Context, what: string, error: unknown): Remark {
  return gap('unread', `${what} could not be read: ${obstacleOf(ctx, error)}`);
}

/**
 * Returns the remarks that `work` finds. If an experiment or a read fails, returns a remark that says why.
 */
export async function unlessInconclusive(ctx: Context, work: () => Promise<Remark[]>): Promise<Remark[]> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Inconclusive) return [error.remark];
    return [whyUnreadable(ctx, 'Part of the project', error)];
  }
}

/** Runs checks in a copy of the project with some files changed, within a time budget. */
export class Experiments {
  private copy?: Copy;
  private altered: string[] = [];
  private readonly controls = new Map<string, CheckRun>();
  private build?: string;
  private spentMs = 0;
  private readonly opened = performance.now();

  constructor(
    private readonly ctx: Context,
    private readonly observer: Observer,
    private readonly spec: Spec,
    private readonly budgetS: number,
  ) {}

  get isBuilding(): boolean {
    return this.build !== undefined;
  }

  get leftMs(): number {
    return Math.ceil(this.budgetS * 1000 - this.spentMs);
  }

  /** Resets the time budget, so that the same copy can be used for other work. */
  renewBudget(): void {
    this.spentMs = 0;
  }

  /** Sets a build command to run before the checks in every later experiment. */
  buildWith(command: string): void {
    this.build = command;
    this.controls.clear();
  }

  /** `title` says what is being done, as in "Undoing the change". `envIn` gives the checks' environment. */
  async run(
    title: string,
    files: readonly FileState[],
    checks: readonly Check[],
    envIn = (copy: Copy) => copy.env,
  ): Promise<CheckRun[]> {
    const { leftMs } = this;
    if (leftMs <= 0) throw this.outOfTime();
    const began = performance.now();
    if (began - this.opened > QUIET_MS) this.ctx.progress(`${title}, in a copy of the project`);
    const deadline = AbortSignal.timeout(leftMs);
    try {
      const copy = await this.prepare(files);
      const { cwd, now, progress } = this.ctx;
      const signal = AbortSignal.any([deadline, this.ctx.signal ?? deadline]);
      return await this.runIn(copy, { cwd, now, progress, signal, env: envIn(copy) }, checks);
    } catch (error) {
      const obstacle = obstacleOf(this.ctx, error);
      if (deadline.aborted) throw this.outOfTime();
      throw new Inconclusive(gap('no_copy', `The experiments could not be made: ${obstacle}`));
    } finally {
      this.spentMs += performance.now() - began;
    }
  }

  /**
   * Like `run`, for checks that have been run before. They get a shorter time limit, since the changed files
   * may make them hang.
   */
  async vary(title: string, files: readonly FileState[], own: readonly CheckRun[]): Promise<CheckRun[]> {
    const limited = own.map(({ check, result }) => {
      const usual = this.controls.get(checkDigest(check))?.result ?? result;
      return { ...check, timeout_s: Math.max(SHORTEST_HANG_S, (HANG_FACTOR * usual.duration_ms) / 1000) };
    });
    const runs = await this.run(title, files, limited);
    return runs.map((run, index) => ({ ...run, check: (own[index] as CheckRun).check }));
  }

  /**
   * Makes the control runs: it runs the checks in the unchanged copy, and throws `Inconclusive` if any does
   * worse there than it did in the user's own folder.
   */
  async control(own: readonly CheckRun[]): Promise<CheckRun[]> {
    const isUnsettled = (run: CheckRun) => {
      const control = this.controls.get(checkDigest(run.check));
      return !control || gotWorse(run, control);
    };
    // Try twice, so that a flaky test is not mistaken for a faulty copy.
    for (let tries = 0; tries < 2 && own.some(isUnsettled); tries += 1) {
      const checks = own.filter(isUnsettled).map(({ check }) => check);
      const runs = await this.run('Running the checks as they are', [], checks);
      for (const run of runs) this.controls.set(checkDigest(run.check), run);
    }
    return own.map((run) => {
      const control = this.controls.get(checkDigest(run.check));
      if (control && !gotWorse(run, control)) return control;
      throw this.differs(run, control);
    });
  }

  private async prepare(files: readonly FileState[]): Promise<Copy> {
    const { snapshots, scratch, first } = this.observer;
    this.copy ??= await Copy.make(snapshots, `${scratch.path}/copy`, this.ctx, first.leftOut);
    for (const path of this.altered) this.copy.reset(path);
    this.altered = files.map(({ fullPath }) => fullPath);
    // Apply the deletions first, since a file may be about to take the place of a folder.
    const absentFirst = files.toSorted(
      (a, b) => Number(a.content !== undefined) - Number(b.content !== undefined),
    );
    for (const file of absentFirst) this.copy.set(file);
    return this.copy;
  }

  private async runIn(copy: Copy, ctx: Context, checks: readonly Check[]): Promise<CheckRun[]> {
    const setup = [withoutInstalls(this.spec.setup), this.build].filter(Boolean).join(' && ') || undefined;
    const spec = copy.repointed({ ...this.spec, behaviors: [], setup });
    try {
      const runs = await runChecks(ctx, copy.repointed(checks), { root: copy.root, spec, pastTimeout: true });
      return runs.map((run, index) => ({ ...run, check: checks[index] as Check }));
    } catch (error) {
      if (!(error instanceof IntentError) || error.code !== 'setup_failed') throw error;
      return checks.map((check) => unbuilt(check, error.message));
    }
  }

  outOfTime(): Inconclusive {
    const message = `The experiments did not fit in their ${this.budgetS} s. Raise proof_budget_s in .intent/config.yaml to give them more.`;
    return new Inconclusive(gap('out_of_time', message));
  }

  private differs(own: CheckRun, control: CheckRun | undefined): Inconclusive {
    const [test] = newFailures(own, control?.tests);
    const seen = test ? `"${test.name}" fails: ${test.message}` : control?.reading?.evidence.message;
    const tooLarge = this.copy?.tooLarge ?? [];
    const lacking =
      tooLarge.length > 0 ? ` The copy lacks ${listOf(tooLarge)}, which is too large to copy.` : '';
    const message = `\`${own.result.command}\` fails in an untouched copy of the project, so no experiment could be made (${oneLine(seen ?? '')}).${lacking}`;
    return new Inconclusive(gap('copy_differs', message));
  }
}

/** A failed run that stands in for a check which could not run because the set-up or the build failed. */
function unbuilt(check: Check, output: string): CheckRun {
  const result = { id: check.id, role: check.role, command: '', passed: false, duration_ms: 0 };
  const evidence = { ...evidenceFromMessage(output), kind: 'compile_error' as const };
  return { check, passed: false, result, reading: { evidence, trace: output } };
}
