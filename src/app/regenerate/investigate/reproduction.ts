// Runs a failure's stored checks again, to see whether the failure recurs, and how often.
import type { CheckRun } from '../../../adapters/checks/result.js';
import { checkDigest, runsCode, withChecks } from '../../../domain/checks/index.js';
import { keyOf } from '../../../domain/failure/from-tests.js';
import { isFailed } from '../../../domain/proof/check-summaries.js';
import { hiddenChecks } from '../../../domain/proof/hidden.js';
import { projectChecks, SUITE, suiteCheck } from '../../../domain/proof/terms.js';
import { type FailureCase, ownerOfFailedCheck, recurs } from '../../../domain/regenerate/case.js';
import { newlyFailing } from '../../../domain/regenerate/failing.js';
import type { Recurrence } from '../../../domain/regenerate/investigation.js';
import type { Check } from '../../../domain/shapes/check.js';
import type { Terms } from '../../../domain/shapes/terms.js';
import { oneLine } from '../../../domain/text.js';
import type { FailedProject, Measured } from './failed-project.js';

const MOST_CHECKS = 8;
/** About how many times as long a check takes with coverage. */
const COVERAGE_COST = 2;
/** The share of the remaining time that one optional run may take. */
const SMALL_SHARE = 0.1;
/** A failure is run again once, or more often if it is very quick. */
const MOST_RERUNS = 5;
const CHEAP_MS = 1500;

const failedNames = (run: CheckRun) => run.tests?.filter(isFailed).map(({ name }) => name) ?? [];

/** One failure, and the runs that look for it. */
export class Reproduction {
  readonly all: Measured[] = [];

  constructor(
    private readonly project: FailedProject,
    private readonly failure: FailureCase,
    private readonly terms: Terms,
  ) {}

  /** The run that shows the failure. */
  get subject(): Measured | undefined {
    return this.all.find(({ run }) => this.compare(run) === 'recurs');
  }

  /**
   * Runs the check that failed, and then the bead's other checks, which supply passing tests to compare with.
   * With `measures`, coverage is recorded too.
   */
  async run(measures: boolean): Promise<void> {
    const { result, around, evidence } = this.failure;
    const first = this.failedCheck();
    if (first) await this.add(first, measures);
    if (result && !this.subject) return;

    const others = result && !measures ? [] : this.ownChecks().slice(0, MOST_CHECKS);
    for (const check of others)
      if (this.project.affords(this.usualMs(check), SMALL_SHARE)) await this.add(check, measures);
    const isElsewhere = !this.subject && evidence.tests.some(({ file }) => file);
    for (const suite of [...(this.terms.suites ?? []), ...suiteCheck(around.spec)])
      if (isElsewhere || this.hidesInSuite()) await this.add(suite, measures && isElsewhere);
  }

  /**
   * Reruns the check, and counts how often the failure recurs. If the failure has already been reproduced,
   * the check is rerun only when `insists` is set.
   */
  async recurrence(insists: boolean): Promise<Recurrence | undefined> {
    const { project, subject } = this;
    const { run } = subject ?? this.all[0] ?? {};
    if (!run) return undefined;
    // A reported failure that no check of intent's saw, and that did not recur here, is not tried again. This
    // keeps regeneration quick.
    if (!subject && !this.failure.result) return { runs: 1, failures: 0, onSameFiles: false };
    const { duration_ms, timed_out } = run.result;
    const cheap = Math.min(MOST_RERUNS, Math.floor(CHEAP_MS / Math.max(1, duration_ms)));
    const times = timed_out || (subject && !insists) ? 0 : Math.max(1, cheap);
    const runs = [run];
    while (runs.length <= times && project.affords(duration_ms, subject ? SMALL_SHARE : 1))
      runs.push(...(await project.run('Running the check again', [run.check])));
    const seen = runs.map((each) => this.compare(each));
    if (seen.includes('differs')) return undefined;
    const failures = seen.filter((each) => each === 'recurs').length;
    return { runs: runs.length, failures, onSameFiles: project.isExact };
  }

  private compare(run: CheckRun): 'recurs' | 'passes' | 'differs' {
    const { evidence, result } = this.failure;
    const id = evidence.tests[0]?.id;
    const outcome = id && run.tests?.find((test) => keyOf(test) === id)?.outcome;
    if (run.passed || outcome === 'passed') return 'passes';
    const isAlike = () => {
      if (id) return outcome === 'failed';
      if (result) return evidence.kind === 'regression' || run.reading?.evidence.kind === evidence.kind;
      // If the report names no test, any failure counts as a match.
      return !evidence.tests.some(({ name }) => name) || recurs(evidence, failedNames(run));
    };
    return isAlike() ? 'recurs' : 'differs';
  }

  private async add(check: Check, measures: boolean): Promise<void> {
    const { project } = this;
    if (this.all.some(({ run }) => checkDigest(run.check) === checkDigest(check))) return;
    const fits = project.affords(COVERAGE_COST * this.usualMs(check));
    const measured = measures && fits ? await project.measure(check) : undefined;
    if (measured && this.isTrusted(measured.run)) {
      this.all.push(measured);
      return;
    }
    const [run] = (await project.run('Running the check again', [check])) as [CheckRun];
    this.all.push({ run, coverage: run.passed === measured?.run.passed ? measured.coverage : undefined });
  }

  /**
   * True if a run that recorded coverage can be relied on. Recording coverage can itself change a check's
   * result, by slowing it down or by triggering a coverage threshold.
   */
  private isTrusted(run: CheckRun): boolean {
    if (this.failure.result && this.all.length === 0) return this.compare(run) === 'recurs';
    return run.passed || failedNames(run).length > 0;
  }

  private usualMs(check: Check): number {
    return this.failure.report.checks.find(({ id }) => id === check.id)?.duration_ms ?? 0;
  }

  /** The bead's own checks that run code, except hidden ones that an agent may not be told about. */
  private ownChecks(): Check[] {
    const { checks } = this.failure.bead;
    const hidden = hiddenChecks(checks, this.terms.revealed);
    const shown = checks.filter((check) => !hidden.includes(check));
    return withChecks(shown, this.terms.inherited).filter(runsCode);
  }

  /**
   * Finds the stored check for which the work was refused. A command that is quoted in a report is never run.
   */
  private failedCheck(): Check | undefined {
    const { result, around } = this.failure;
    const own = [...this.ownChecks(), ...projectChecks(around.spec, this.terms.guards, this.terms.suites)];
    const lent = ownerOfFailedCheck(this.failure)?.checks.find(({ id }) => result?.id.endsWith(`-${id}`));
    const check = own.find(({ id }) => id === result?.id) ?? lent;
    if (check) this.project.assertAffords(result?.duration_ms ?? 0);
    return check && runsCode(check) ? check : undefined;
  }

  /**
   * True when some test began to fail in the suite during the attempt, and has failed in none of the runs
   * here.
   */
  private hidesInSuite(): boolean {
    const { failing = {}, failing_before } = this.failure.report.attempt ?? {};
    const seen = this.all.flatMap(({ run }) => failedNames(run).map((name) => oneLine(name)));
    return newlyFailing(failing_before, { [SUITE]: failing[SUITE] ?? [] }).some(
      (name) => !seen.includes(name),
    );
  }
}
