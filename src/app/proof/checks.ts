import { runChecks } from '../../adapters/checks/index.js';
import type { CheckRun } from '../../adapters/checks/result.js';
import { checkDigest, withChecks } from '../../domain/checks/index.js';
import type { Context } from '../../domain/context.js';
import {
  gotWorse,
  isFailed,
  isPassed,
  namesOf,
  newFailures,
  passedIds,
  runsTests,
} from '../../domain/proof/check-summaries.js';
import { relatedChecks } from '../../domain/proof/related.js';
import { doubt, gap, note, refusal, type Remark } from '../../domain/proof/remarks.js';
import { AWAITS_CODE, isBuild, isSuite, projectChecks, SUITE } from '../../domain/proof/terms.js';
import type { CheckSummary } from '../../domain/shapes/check-summary.js';
import type { Check } from '../../domain/shapes/check.js';
import type { TestResult } from '../../domain/shapes/test-result.js';
import { bareSuiteOf } from './bare-suites.js';
import { commandOf, oldFailure, regression } from './check-remarks.js';
import { type Evaluation, isOwn } from './evaluation.js';
import type { VerdictRequest } from './request.js';
import { rerun } from './rerun.js';
import { testFirst } from './test-first.js';

/** What came of running the checks in the user's own folder. */
export interface CheckedWork {
  runs: CheckRun[];
  remarks: Remark[];
  /** The failed runs that this work did not cause. */
  excused: Set<CheckRun>;
  /** The tests that failed before the work too, in the files to which it added its own. */
  failedBefore: TestResult[];
  /** The failed run for which the work is refused, with the tests in it that are to blame. */
  culprit?: { run: CheckRun; tests: TestResult[] };
}

const PASSED: CheckSummary = { passed: true };

/**
 * Runs the bead's checks, the project's guards and the checks of related beads, and decides whether the work
 * caused each failure.
 */
export class Checker {
  private readonly checked: CheckedWork = { runs: [], remarks: [], excused: new Set(), failedBefore: [] };

  constructor(
    private readonly ctx: Context,
    private readonly request: VerdictRequest,
    private readonly evaluation: Evaluation | undefined,
  ) {}

  async check(): Promise<CheckedWork> {
    const { bead, spec, terms, finished, checkout, shared, alone } = this.request;
    const { checked } = this;
    // With `alone`, the caller runs the suites, also one that the bead lists among its guards.
    const own = bead.checks.filter(({ id }) => !(alone && isSuite(id)));
    const owed = withChecks([...own, ...terms.inherited], this.guardsWorthRunning());
    checked.runs = await runChecks(this.ctx, owed, { root: checkout.root, spec, shared });
    for (const run of checked.runs.filter(isOwn)) if (!checked.culprit) await this.judgeOwn(run);
    if (checked.culprit) return this.withoutOldFailures();

    const tested = checked.runs.flatMap(({ tests = [] }) => tests.flatMap(({ file }) => file ?? []));
    const change = { paths: this.evaluation?.paths ?? [], tested: new Set(tested) };
    const related = withChecks(owed, relatedChecks(bead, finished, change)).slice(owed.length);
    checked.runs.push(...(await this.runAgain(related)));
    for (const run of checked.runs.filter((each) => !isOwn(each)))
      if (!checked.culprit) await this.judgeGuard(run);
    return checked;
  }

  private guardsWorthRunning(): Check[] {
    const { spec, terms, alone } = this.request;
    if (alone) return [];
    return projectChecks(spec, terms.guards, terms.suites).filter((check) => {
      if (!this.evaluation?.recorded(check)?.timed_out) return true;
      const message = `The guard ${check.id} ran out of time before the work, so it was left out.`;
      this.checked.remarks.push(gap('guard_too_slow', message));
      return false;
    });
  }

  private withoutOldFailures(): CheckedWork {
    for (const run of this.checked.runs)
      if (!isOwn(run) && !run.passed && this.evaluation?.recorded(run.check)?.passed === false)
        this.checked.excused.add(run);
    return this.checked;
  }

  /** Runs more checks, leaving out the spec's `setup` because it has already run. */
  private readonly runAgain = (checks: Check[]): Promise<CheckRun[]> => {
    const { checkout, spec } = this.request;
    return runChecks(this.ctx, checks, { root: checkout.root, spec: { ...spec, setup: undefined } });
  };

  private replace(run: CheckRun, by: CheckRun): void {
    this.checked.runs[this.checked.runs.indexOf(run)] = by;
  }

  /** True if the work added its tests to a file in which others were failing already, and its own pass. */
  private async hasOnlyOldFailures({ check, tests = [] }: CheckRun): Promise<boolean> {
    const failed = tests.filter(isFailed);
    const isPartlyPassed = failed.length > 0 && tests.some(isPassed);
    if (!isPartlyPassed || !this.request.written?.includes(check.id)) return false;
    const before = await this.evaluation?.before(check);
    const failedThen = new Set(before?.tests?.filter(isFailed).map(({ id }) => id));
    return failed.every(({ id }) => failedThen.has(id));
  }

  private async judgeOwn(run: CheckRun): Promise<void> {
    if (run.passed) return;
    const { remarks, excused } = this.checked;
    const awaiting = await testFirst(this.request, this.evaluation, run);
    if (awaiting) {
      remarks.push(awaiting);
      excused.add(run);
      return;
    }
    if (await this.hasOnlyOldFailures(run)) {
      remarks.push(oldFailure(run));
      excused.add(run);
      this.checked.failedBefore.push(...(run.tests?.filter(isFailed) ?? []));
      return;
    }
    const kind = run.reading?.evidence.kind ?? 'unknown';
    const mayBeFlaky =
      !this.request.once &&
      runsTests(run.check) &&
      !['broken_check', 'missing_module', 'compile_error'].includes(kind);
    const passedBefore = passedIds(this.evaluation?.recorded(run.check));
    const failed = run.tests?.filter(isFailed) ?? [];
    const isOld = failed.length > 0 && failed.every(({ id }) => passedBefore.has(id));
    const { flaky } = mayBeFlaky
      ? await rerun(this.runAgain, run, PASSED, isOld ? undefined : 1)
      : { flaky: undefined };
    if (!flaky) {
      const said = run.reading?.evidence.message;
      const what = run.check.kind === 'tests' ? 'A check' : `\`${run.result.command}\``;
      remarks.push(refusal('check_failed', `${what} does not pass: ${said}`));
      this.checked.culprit = { run, tests: [] };
      return;
    }
    const what = failed.length > 0 ? namesOf(failed) : `\`${run.result.command}\``;
    remarks.push(
      (isOld || this.request.again ? note : doubt)(
        'flaky',
        `${what} failed, and then passed on the same code.`,
      ),
    );
    this.replace(run, flaky);
    if (!flaky.passed) excused.add(flaky);
  }

  private async summaryBefore({ check }: CheckRun): Promise<CheckSummary | undefined> {
    const { evaluation, request } = this;
    const recorded = evaluation?.recorded(check);
    if (recorded) return recorded;
    const isProjects = projectChecks(request.spec, request.terms.guards, request.terms.suites).some(
      (guard) => checkDigest(guard) === checkDigest(check),
    );
    if (isProjects && check.id === SUITE && request.terms.suite_passed) return PASSED;
    // With no earlier result, the state of a suite, a build or the project's own guards is unknown. Any other
    // guard is a check of a completed bead, so it is taken to have passed.
    const isUnknown = isProjects || isSuite(check.id) || isBuild(check.id);
    return (await evaluation?.before(check)) ?? (isUnknown ? undefined : PASSED);
  }

  /** Judges a guard that is no worse than before. A suite that named no test is tried again without its linters. */
  private async judgeOldFailure(run: CheckRun): Promise<void> {
    const { remarks, runs } = this.checked;
    const check = bareSuiteOf(this.request.checkout.root, run);
    const [bare] = check ? await this.runAgain([check]) : [];
    // A run that names no test still tells something if it named them before the work.
    if (!bare || !(bare.tests ?? this.evaluation?.recorded(bare.check)?.tests)) {
      remarks.push(oldFailure(run));
      return;
    }
    const message = `${commandOf(run)} failed before the work too and gives no results by test, so \`${bare.result.command}\` was run in its place.`;
    remarks.push(note('failed_before', message));
    runs.push(bare);
    await this.judgeGuard(bare);
  }

  private async judgeGuard(run: CheckRun): Promise<void> {
    const { remarks, excused } = this.checked;
    const command = commandOf(run);
    if (run.passed) {
      if (isSuite(run.check.id) && !run.tests)
        remarks.push(note('whole_suite', `${command} gives no results by test, so it counts as a whole.`));
      return;
    }
    excused.add(run);
    const before = await this.summaryBefore(run);
    if (!before) {
      remarks.push(
        doubt('no_baseline', `${command} fails, and nothing shows whether it did before the work.`),
      );
      return;
    }
    if (!gotWorse(before, run)) return this.judgeOldFailure(run);
    if (this.awaitsCode(before, run)) {
      remarks.push(note('failed_before', `${command} has tests that fail until their code is written.`));
      return;
    }

    const { flaky, steady } = await rerun(this.runAgain, run, before);
    if (flaky) {
      const tests = newFailures(before, run.tests);
      remarks.push(
        note(
          'flaky',
          `${tests.length > 0 ? namesOf(tests) : command} failed, and then passed on the same code.`,
        ),
      );
      this.replace(run, flaky);
      if (!flaky.passed) excused.add(flaky);
      return;
    }
    const unsure = this.whyUnsure(before, run, steady);
    if (unsure) {
      remarks.push(doubt('regression', `${command} fails worse than before the work, ${unsure}.`));
      return;
    }
    excused.delete(run);
    remarks.push(regression(before, run, steady));
    this.checked.culprit = { run, tests: before.passed ? [] : steady };
  }

  /**
   * True if a guard's new failures are only tests whose code is still to be written. Tests that were written
   * ahead of their code may fail, and may keep their package from compiling. The same goes for the tests of a
   * later part of a split bead. No test that passed before may fail.
   */
  private awaitsCode(before: CheckSummary, run: CheckRun): boolean {
    const isPart = this.request.bead.part_of !== undefined && run.tests !== undefined;
    if (!isPart && !this.checked.remarks.some(({ code }) => code === AWAITS_CODE)) return false;
    const passedBefore = passedIds(before);
    return !run.tests?.some((test) => isFailed(test) && passedBefore.has(test.id));
  }

  /**
   * A reason to doubt that this work caused a new failure, or undefined if there is none. In a suite that was
   * already failing, the failure may have been there before, hidden by another.
   */
  private whyUnsure(before: CheckSummary, run: CheckRun, steady: TestResult[]): string | undefined {
    if (before.passed || (before.tests && !run.tests)) return undefined;
    if (!run.tests) return isSuite(run.check.id) ? 'going by its output alone' : undefined;
    const known = new Set(before.tests?.flatMap(({ id, file }) => [id, file]));
    const isTied = ({ id, file }: TestResult) =>
      known.has(id) || known.has(file) || this.evaluation?.paths.includes(file ?? '');
    return steady.some(isTied) ? undefined : `but ${namesOf(steady)} did not run then`;
  }
}
