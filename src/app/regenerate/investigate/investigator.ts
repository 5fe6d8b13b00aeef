import type { CheckRun } from '../../../adapters/checks/result.js';
import { unsetVariables } from '../../../domain/failure/unset-variables.js';
import { isFailed } from '../../../domain/proof/check-summaries.js';
import type { FailureToRevise } from '../../../domain/regenerate/index.js';
import type { Investigation } from '../../../domain/regenerate/investigation.js';
import { isFlaky } from '../../../domain/regenerate/premortem.js';
import { isTimeToSplit } from '../../../domain/regenerate/split.js';
import { includes } from '../../../domain/regenerate/strategy.js';
import type { Strategy } from '../../../domain/shapes/bead.js';
import type { Evidence, FailureKind } from '../../../domain/shapes/evidence.js';
import type { Terms } from '../../../domain/shapes/terms.js';
import { unique } from '../../../domain/text.js';
import { withSources } from '../../proof/quoting.js';
import { failingOf } from '../../proof/refusal-record.js';
import type { FailedProject, Measured } from './failed-project.js';
import { Localiser } from './localise.js';
import { partsOf } from './parts.js';
import { pinsFor } from './pins.js';
import { Reproduction } from './reproduction.js';
import { attemptsOf, callersOf, functionsChanged, testEditsOf } from './snapshot-facts.js';
import { HunkReverter } from './undoing.js';

/** These failures happen before the code under test runs, so coverage cannot help to locate them. */
const BEFORE_THE_CODE: FailureKind[] = ['missing_module', 'compile_error', 'broken_check'];

/**
 * Runs the experiments on one failure. Each adds its result to `found` as it ends, so the earlier results are
 * kept if the time runs out.
 */
export class Investigator {
  readonly found: Investigation = {};
  /** True when the checks were run and the failure did not recur. */
  missed = false;

  constructor(
    private readonly project: FailedProject,
    private readonly opened: FailureToRevise,
    private readonly terms: Terms,
  ) {}

  /** True if the strategy calls for an experiment. `auto` calls for all of them. */
  private wants = (part: Strategy) => this.opened.failure.isAuto || includes(this.opened.strategy, part);

  async investigate(): Promise<void> {
    const { project, found } = this;
    const { failure, strategy } = this.opened;
    const { kind } = failure.evidence;
    try {
      if (kind === 'tampered') found.testEdits = testEditsOf(project, failure);
      else if (kind === 'unproven') found.changedFunctions = functionsChanged(project);
      else await this.experiment();
    } finally {
      if (this.wants('premortem_driven')) found.attempts = await attemptsOf(project, failure);
      const guilty = found.culprits?.flatMap(({ edits }) => edits) ?? [];
      const changed = includes(strategy, 'second_order_driven') ? functionsChanged(project) : [];
      const reached = guilty.length > 0 ? guilty : changed.filter(({ isNew }) => !isNew);
      found.callers = await callersOf(project, reached);
    }
  }

  private async experiment(): Promise<void> {
    const { project, found, terms } = this;
    const { failure, strategy } = this.opened;
    const splits = isTimeToSplit(failure, strategy);
    const measures =
      (this.wants('inversion_driven') || splits) && !BEFORE_THE_CODE.includes(failure.evidence.kind);
    const reproduction = new Reproduction(project, failure, terms);
    await reproduction.run(measures);
    const { all, subject } = reproduction;
    this.missed = all.length > 0 && !subject;
    const runs = all.map(({ run }) => run);
    const own = runs.filter(({ check }) => check.role !== 'guard');
    found.testedFiles = unique(own.flatMap(({ tests = [] }) => tests.flatMap(({ file }) => file ?? [])));
    const evidence = failure.result ? failure.evidence : await this.noteFresh(runs, subject?.run);

    const localiser = subject && evidence && new Localiser(project, failure.bead, evidence, { all, subject });
    if (localiser && this.wants('inversion_driven') && !BEFORE_THE_CODE.includes(evidence.kind))
      Object.assign(found, await localiser.find());
    found.recurrence = await reproduction.recurrence(this.wants('premortem_driven'));
    if (includes(strategy, 'inversion_driven')) found.pins = await pinsFor(project, failure, runs);
    if (!subject || isFlaky(this)) return;

    const { result, check, tests } = subject.run;
    // Look only at the failing test's message, if there is one. The full output may quote the test's source
    // and arguments, which can name any variable.
    const output = tests?.find(isFailed)?.message ?? result.output;
    found.unset = unsetVariables({ ...result, output }, check, project.tools.ctx.env);
    await this.undo(subject, all);
    if (splits && own.filter(({ passed }) => !passed).length === 1)
      found.parts = await partsOf(project, failure, subject.run, localiser);
  }

  /**
   * For a report that ran no checks, records the results of running them here. Returns the evidence from the
   * run that shows the reported failure, or else from the first of the bead's own checks to fail.
   */
  private async noteFresh(
    runs: readonly CheckRun[],
    subject: CheckRun | undefined,
  ): Promise<Evidence | undefined> {
    const { project, found } = this;
    const { ctx, observer } = project.tools;
    const { report, evidence: logged } = this.opened.failure;
    const failed = unique([
      ...(subject ? [subject] : []),
      ...runs.filter((run) => !run.passed && run.check.role !== 'guard'),
    ]);
    observer.baselines.noteAttempt(report.key, {
      base: project.base,
      tree: project.tree,
      failing: failingOf(ctx, runs),
    });
    const before = Object.values(observer.baselines.summariesOn(project.base ?? '')).flatMap(
      ({ tests = [] }) => tests,
    );
    const old = before.filter(isFailed).map(({ name }) => name);
    found.failedBefore = logged.tests.map(({ name }) => name).filter((name) => old.includes(name));

    const reading = failed[0]?.reading;
    if (!reading) return undefined;
    const evidence = await withSources(ctx, reading.evidence, project.sourceOf);
    found.fresh = { evidence, trace: reading.trace, checks: failed.map(({ result }) => result) };
    return evidence;
  }

  private async undo(subject: Measured, all: readonly Measured[]): Promise<void> {
    const { project, found } = this;
    const ofSubject = new HunkReverter(project, subject);
    if (this.wants('premortem_driven')) found.withoutChange = await ofSubject.withoutChange();
    if (!this.wants('second_order_driven')) return;
    const others = all.filter((each) => each !== subject && !each.run.passed);
    found.culprits = [];
    for (const undoing of [ofSubject, ...others.map((each) => new HunkReverter(project, each))]) {
      for await (const culprit of undoing.culprits()) found.culprits.push(culprit);
      if (found.culprits.length > 0) return;
    }
  }
}
