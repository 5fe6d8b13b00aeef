import type { CheckRun } from '../../adapters/checks/result.js';
import { type ChangedFile, changesTests, type FileState } from '../../domain/proof/change.js';
import { gotWorse, isPassed, newFailures } from '../../domain/proof/check-summaries.js';
import { stemOf } from '../../domain/proof/file-roles.js';
import { lacksName } from '../../domain/proof/missing-names.js';
import type { TestResult } from '../../domain/shapes/test-result.js';
import type { Evaluation } from './evaluation.js';

const NOT_BUILT = ['missing_module', 'compile_error', 'broken_check'];

/** One thing that an experiment broke: a test, or a whole check if its runner does not name tests. */
export interface Breakage {
  run: CheckRun;
  test?: TestResult;
}

/** How the checks responded to one experiment. */
export class Reaction {
  constructor(
    readonly broken: Breakage[],
    /** True when they passed, but took several times as long. */
    readonly slower: boolean,
  ) {}

  get isNone(): boolean {
    return this.broken.length === 0;
  }

  /**
   * The breakages in which the code ran and gave a wrong result. It leaves out those where the code failed to
   * load or build, or where one of `names` was missing.
   */
  real(names: ReadonlySet<string> = new Set()): Breakage[] {
    return this.broken.filter(({ run, test }) => {
      const { evidence, trace = '' } = run.reading ?? {};
      if (test ? test.load_error : NOT_BUILT.includes(evidence?.kind ?? '')) return false;
      return !lacksName(test ? (test.message ?? '') : `${evidence?.message}\n${trace}`, names);
    });
  }
}

/**
 * The tests that never ran because a failure ended the whole run, as a panic does in Go. Each is returned as
 * failed, with the message of the failure that cut it off.
 */
function cutOff(control: CheckRun, run: CheckRun, failures: readonly TestResult[]): TestResult[] {
  const ran = new Set(run.tests?.map(({ id }) => id));
  const missing = control.tests?.filter((test) => isPassed(test) && !ran.has(test.id)) ?? [];
  const byFile = new Map(failures.map((failure) => [failure.file, failure]));
  return missing.map((test) => {
    const { message, load_error } = byFile.get(test.file) ?? (failures.at(-1) as TestResult);
    return { ...test, outcome: 'failed', message, load_error };
  });
}

function reactionTo(controls: readonly CheckRun[], runs: readonly CheckRun[]): Reaction {
  const pairs = runs.map((run, index) => ({ run, control: controls[index] as CheckRun }));
  const broken = pairs.flatMap(({ run, control }): Breakage[] => {
    if (!gotWorse(control, run)) return [];
    const tests = newFailures(control, run.tests);
    return tests.length > 0
      ? [...tests, ...cutOff(control, run, tests)].map((test) => ({ run, test }))
      : [{ run }];
  });
  const slower = pairs.some(
    ({ run, control }) => run.result.duration_ms > 3 * control.result.duration_ms + 2000,
  );
  return new Reaction(broken, slower);
}

/** Runs a fixed set of checks against altered versions of the code, in the copy. */
export class Probe {
  /** The time that the latest experiment took. */
  latestMs = 0;
  private readonly testFiles: string[];
  private readonly oldTests: Set<string>;

  constructor(
    private readonly evaluation: Evaluation,
    files: readonly ChangedFile[],
    readonly runs: readonly CheckRun[],
  ) {
    this.testFiles = files.filter(changesTests).map(({ path }) => path);
    const before = runs.flatMap(({ check }) => evaluation.recorded(check)?.tests ?? []);
    this.oldTests = new Set([...before, ...evaluation.recordedTests()].map(({ id }) => id));
  }

  /**
   * Runs the checks with these files changed. If the copy itself might explain the result, it also runs them
   * in the unchanged copy, as a control.
   */
  async try(title: string, files: readonly FileState[]): Promise<Reaction> {
    const { experiments } = this.evaluation;
    let runs = await experiments.vary(title, files, this.runs);
    this.latestMs = runs.reduce((sum, { result }) => sum + result.duration_ms, 0);
    const first = reactionTo(this.runs, runs);
    if (this.provesCopySound(first, runs)) return first;
    const controls = await experiments.control(this.runs);
    // Repeat a run that timed out, since the first run in a copy may have spent its time on a build.
    if (runs.some(({ result }) => result.timed_out)) runs = await experiments.vary(title, files, this.runs);
    return reactionTo(controls, runs);
  }

  /**
   * True when the result shows the copy to be sound with no control run: nothing fails in it, or only this
   * work's tests fail while older ones pass.
   */
  private provesCopySound(reaction: Reaction, runs: readonly CheckRun[]): boolean {
    if (reaction.isNone) return !reaction.slower;
    const own = new Set(this.agentsTests().map(({ id }) => id));
    const olderPass = runs.some(({ tests = [] }) =>
      tests.some((test) => isPassed(test) && this.oldTests.has(test.id)),
    );
    return olderPass && reaction.broken.every(({ test }) => test && own.has(test.id));
  }

  /** The tests that this work added. If it only edited existing tests, all the tests in the edited files. */
  agentsTests(): TestResult[] {
    const isEdited = ({ file }: TestResult) =>
      file === undefined || this.testFiles.some((path) => path === file || stemOf(path) === stemOf(file));
    const edited = this.runs.flatMap(({ tests = [] }) => tests).filter(isEdited);
    const added = edited.filter(({ id }) => !this.oldTests.has(id));
    return added.length > 0 ? added : edited;
  }

  /**
   * The breakages that are in the tests from `agentsTests`. If those tests cannot be told apart from the
   * others, every breakage counts.
   */
  inAgentsTests(broken: readonly Breakage[]): Breakage[] {
    const ids = new Set(this.agentsTests().map(({ id }) => id));
    // A test that has subtests is listed only when it fails by itself.
    const isParent = ({ id }: TestResult) =>
      !this.oldTests.has(id) && [...ids].some((own) => own.startsWith(id));
    return broken.filter(({ test }) => !test || ids.size === 0 || ids.has(test.id) || isParent(test));
  }
}
