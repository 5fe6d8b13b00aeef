import type { CheckRun } from '../../adapters/checks/result.js';
import { checkDigest } from '../../domain/checks/index.js';
import { addsAssertion, addsTestLines } from '../../domain/proof/assertions.js';
import { type ChangedFile, changesTests, isSource } from '../../domain/proof/change.js';
import { isFailed, isPassed, isSkipped, namesOf, runsTests } from '../../domain/proof/check-summaries.js';
import { kindOf } from '../../domain/proof/kind.js';
import { promisedFiles } from '../../domain/proof/oddities.js';
import { offTopic } from '../../domain/proof/off-topic.js';
import {
  asDoubt,
  asNoGap,
  doubt,
  gap,
  isRefusal,
  isVerified,
  listOf,
  note,
  refusal,
  type Remark,
} from '../../domain/proof/remarks.js';
import { addedSkips } from '../../domain/proof/skips.js';
import { isStaticCheck } from '../../domain/proof/static-checks.js';
import { suiteCheck } from '../../domain/proof/terms.js';
import { undone, workIn } from '../../domain/proof/work.js';
import { strengthOf } from '../../domain/quality/strength.js';
import type { Check } from '../../domain/shapes/check.js';
import type { TestResult } from '../../domain/shapes/test-result.js';
import { type Evaluation, isOwn } from './evaluation.js';
import { reachOfTests } from './existing-code.js';
import { MutationTester } from './mutation.js';
import { type Breakage, Probe } from './probe.js';
import { needsAnotherPlatform } from './skipped-tests.js';
import { weakSpots } from './test-strength.js';
import { unnoticedEdits } from './unnoticed-edits.js';

/** True for a check that cannot fail, or that asks only whether some file is there or has changed. */
function isWeak(check: Check): boolean {
  const isOfAnyFile = check.kind === 'file' && check.expect.matching !== undefined;
  return isOfAnyFile || ['exists', 'hollow'].includes(strengthOf(check));
}

/** Looks for evidence that a change is real work. What counts as evidence depends on the bead's kind. */
export class ProofSearch {
  /** The runs of the bead's own checks, except the weak ones. */
  private readonly own: CheckRun[];
  private readonly guards: CheckRun[];
  private readonly wroteTests: boolean;

  constructor(
    private readonly evaluation: Evaluation,
    private readonly files: readonly ChangedFile[],
    private readonly runs: readonly CheckRun[],
  ) {
    this.own = runs.filter((run) => isOwn(run) && !isWeak(run.check));
    this.guards = runs.filter((run) => !isOwn(run) && runsTests(run.check));
    this.wroteTests = files.some((file) => changesTests(file) && file.status !== 'deleted');
  }

  async find(): Promise<Remark[]> {
    switch (kindOf(this.evaluation.request.bead)) {
      case 'refactor':
        return this.forRefactor();
      case 'test':
        return this.forTests();
      case 'docs':
      case 'chore':
        return this.forNamedFiles();
      default:
        return this.forBehavior();
    }
  }

  private failedBefore = ({ check }: CheckRun) => this.evaluation.recorded(check)?.passed === false;

  private get suite(): CheckRun | undefined {
    const { spec, terms } = this.evaluation.request;
    // Prefer the package's own suite, since the root's suite may not run the tests in a package.
    const [suite] = [...(terms.suites ?? []), ...suiteCheck(spec)];
    return suite && this.runs.find(({ check }) => checkDigest(check) === checkDigest(suite));
  }

  /** The bead's own tests first, and then the suite and the guards. */
  private get testGroups(): CheckRun[][] {
    return [this.own.filter(({ check }) => runsTests(check)), this.guards].filter((runs) => runs.length > 0);
  }

  /**
   * The remark for work that no check runs. A bead with no `kind` may be a chore, for which files are proof
   * enough. One that is known to add behaviour or tests needs a person to look.
   */
  private unrun(message: string): Remark {
    const remark = this.evaluation.request.bead.kind === undefined ? gap : doubt;
    return remark('weak_check', message);
  }

  private forRefactor(): Remark[] {
    if (!this.files.some(isSource))
      return [doubt('no_source_change', 'This is a refactor, but no code changed.')];
    const isTested = this.runs.some(({ check }) => check.kind !== 'file');
    return isTested ? [] : [gap('weak_check', 'No check runs the code that was refactored.')];
  }

  private forNamedFiles(): Remark[] {
    const isShown = this.runs.some((run) => isOwn(run) && this.failedBefore(run));
    const { bead } = this.evaluation.request;
    const asksForChange = bead.checks.some((check) => check.kind === 'file' && check.expect.changed);
    if (isShown || asksForChange || promisedFiles(bead).length > 0) return [];
    return [
      gap('weak_check', 'The bead names no file, and none of its checks was seen to fail before the work.'),
    ];
  }

  private async forTests(): Promise<Remark[]> {
    if (!this.wroteTests)
      return [doubt('no_tests_added', 'This task is to write tests, but no test file changed.')];
    if (this.evaluation.request.terms.awaited && this.runs.some((run) => isOwn(run) && !run.passed))
      return [];
    const probes = this.testGroups.map((runs) => new Probe(this.evaluation, this.files, runs));
    const probe =
      probes.find((each) => each.agentsTests().some(isPassed)) ??
      probes.find(({ runs }) => runs.some(({ tests }) => !tests));
    if (!probe && probes.length > 0)
      return [
        refusal(
          'unproven',
          'None of the new tests ran and passed. Put them where the test command finds them.',
        ),
      ];
    if (!probe) return [this.unrun('No check runs the new tests.')];
    const reach = await reachOfTests(this.evaluation, this.files, probe);
    if (reach === 'noticed') return weakSpots(this.evaluation, this.files, probe);
    if (reach === 'unknown' && addsAssertion(this.files))
      return [
        gap(
          'not_emptied',
          "The project's functions could not be emptied, so it is not known what the new tests would notice.",
        ),
      ];
    const message =
      "With the project's functions emptied, the new tests still pass. Have them call the code and compare its results with the right values.";
    return [refusal('unproven', message, { file: probe.agentsTests()[0]?.file })];
  }

  private async forBehavior(): Promise<Remark[]> {
    const isShown = await this.isShownByGivenChecks();
    // A fix needs no regression test if a type checker or a linter found the fault, since that tool would
    // catch it again.
    const isStatic = this.own.some((run) => isStaticCheck(run.check) && this.failedBefore(run));
    const mustLeaveTest =
      this.evaluation.request.bead.kind === 'fix' && this.suite !== undefined && !isStatic;
    const restsOnTests = !isShown || mustLeaveTest || this.own.some(({ check }) => runsTests(check));
    if (!this.wroteTests || !restsOnTests || this.testGroups.length === 0) {
      if (!this.runs.some(isOwn)) return [];
      if (this.own.length === 0) return [this.unrun('The checks show only that files were written.')];
      if (isShown) return mustLeaveTest ? this.leftTest([]) : [];
      return [
        doubt('passed_before', 'The checks pass without this change too, so they show nothing about it.'),
      ];
    }
    const work = workIn(this.files);
    const { by, remarks } = await new MutationTester(this.evaluation, work, this.testGroups).examine();
    if (mustLeaveTest && by.length > 0) remarks.push(...this.leftTest(by));
    // A check that the agent did not write has shown the work to be real. Weak tests are then only a doubt
    // and not a refusal, and an experiment that could not be made does not lower the proof.
    if (isShown) return remarks.map(asDoubt).map(asNoGap);
    if (by.length > 0) remarks.push(...offTopic(this.evaluation.request.bead, this.files));
    if (by.length > 0 && remarks.every(({ allows }) => isVerified(allows)))
      remarks.push(...(await unnoticedEdits(this.evaluation, work, this.testGroups)));
    if (by.length > 0 && !by.some(({ run }) => isOwn(run)))
      remarks.push(
        note('noticed_by_suite', "The bead's own check passes without the change, but another test fails."),
      );
    if (!remarks.some(isRefusal)) return remarks;
    if (this.skipped.length > 0 && (await needsAnotherPlatform(this.evaluation, this.files))) {
      const message = `Nothing here can show the work, because ${namesOf(this.skipped)} needs another platform or version.`;
      return [gap('not_seen', message)];
    }
    const unseen = await this.whatIsUnseen();
    return unseen
      ? [doubt('not_seen', `Nothing here shows the work, but ${unseen}.`), ...remarks.map(asDoubt)]
      : remarks;
  }

  /** The new tests that a condition keeps from running here. Empty if the work skips any test outright. */
  private get skipped(): TestResult[] {
    const isOutright = addedSkips(this.evaluation.request.bead, this.files.filter(changesTests)).length > 0;
    return isOutright ? [] : this.evaluation.newTestsIn(this.runs).filter(isSkipped);
  }

  /**
   * A reason why the experiments may have missed real evidence of the work, or undefined if there is none.
   */
  private async whatIsUnseen(): Promise<string | undefined> {
    if (!addsTestLines(this.files) && !this.own.some(this.failedBefore))
      return 'the work only removed tests, and added none';
    if (this.skipped.length > 0) return `${namesOf(this.skipped)} is skipped on this machine`;
    const submodules = await this.evaluation.observer.snapshots.editedSubmodules();
    return submodules.length > 0 ? `the edits inside ${listOf(submodules)} could not be undone` : undefined;
  }

  /** True when a check that the agent did not write fails without the change. */
  private async isShownByGivenChecks(): Promise<boolean> {
    const hadFailingTest = ({ check }: CheckRun) =>
      this.evaluation.recorded(check)?.tests?.some((test) => isFailed(test) && !test.load_error);
    const given = this.own
      .filter(({ check, passed }) => passed && !check.from_agent)
      .filter((run) => !this.wroteTests || !runsTests(run.check) || hadFailingTest(run));
    if (given.some(this.failedBefore)) return true;
    const untried = given.filter(({ check }) => !this.evaluation.recorded(check));
    if (untried.length === 0) return false;
    const code = untried.some(({ check }) => check.kind === 'file') ? this.files : workIn(this.files).code;
    return !(await new Probe(this.evaluation, this.files, untried).try('Undoing the change', undone(code)))
      .isNone;
  }

  /**
   * Doubts a fix that leaves no regression test, meaning a test in the suite that fails without the fix. `by`
   * holds the tests and checks that failed without it.
   */
  private leftTest(by: readonly Breakage[]): Remark[] {
    const suite = this.suite as CheckRun;
    const inSuite = new Set(suite.tests?.filter(isPassed).map(({ id }) => id));
    const before = this.evaluation.recorded(suite.check);
    const mendsSuite =
      before?.passed === false &&
      (suite.passed || before.tests?.some((test) => isFailed(test) && inSuite.has(test.id)));
    const isUnknown = !before && this.own.some(({ check }) => runsTests(check));
    const addsTest = by.some(({ test }) => !test || !suite.tests || test.load_error || inSuite.has(test.id));
    if (mendsSuite || addsTest || isUnknown) return [];
    return [
      doubt(
        'no_regression_test',
        `This is a fix, but no test in \`${suite.result.command}\` fails without it.`,
      ),
    ];
  }
}
