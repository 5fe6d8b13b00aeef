// Undoes the attempt's change to the code. It first undoes all of it, to see whether the failure was there
// before, and then bisects it to find the hunks that cause the failure.
import type { CheckRun } from '../../../adapters/checks/result.js';
import { failsAlike, isFailed, passedIds } from '../../../domain/proof/check-summaries.js';
import { isDocument, isTestFile } from '../../../domain/proof/file-roles.js';
import { narrow, type UndoEffect } from '../../../domain/regenerate/bisect.js';
import { editOf, holdsCode, type Hunk, hunksOf, linesIn, undone } from '../../../domain/regenerate/hunks.js';
import type { Culprit, Investigation } from '../../../domain/regenerate/investigation.js';
import type { TestResult } from '../../../domain/shapes/test-result.js';
import { plural } from '../../../domain/text.js';
import type { FailedProject, Measured } from './failed-project.js';

const MOST_CULPRITS = 3;

/**
 * The attempt's hunks that may be undone. Test files are left out, so that every run puts the same tests to
 * the code.
 */
function hunksBehind(project: FailedProject, { tests }: CheckRun): Hunk[] {
  const testFiles = new Set(tests?.map(({ file }) => file));
  const isTest = (path: string) => (tests ? testFiles.has(path) && isTestFile(path) : isTestFile(path));
  const files = project.changed?.filter(({ path }) => !isTest(path)) ?? [];
  return files.flatMap(hunksOf);
}

/** One failed run, and how it goes with some hunks undone. */
export class HunkReverter {
  private readonly hunks: Hunk[];
  private readonly runs = new Map<string, CheckRun>();

  constructor(
    private readonly project: FailedProject,
    private readonly measured: Measured,
  ) {
    this.hunks = hunksBehind(project, measured.run);
  }

  /** The failures that pass with the whole change undone. */
  async mended(): Promise<(TestResult | undefined)[]> {
    if (this.hunks.length === 0) return [];
    const whole = await this.without(this.hunks);
    return this.failures().filter((test) => this.responseOf(whole, test) === 'mended');
  }

  /**
   * Describes a failure that stays the same with the whole change undone. Undefined if the change is not
   * known, or if it affects the failure.
   */
  async withoutChange(): Promise<Investigation['withoutChange']> {
    const { project, hunks } = this;
    const { check } = this.measured.run;
    const before = project.summaryAtBase(check);
    const failures = this.failures();
    const passed = passedIds(before);
    // If the test passed before the work, do not clear the attempt. It may have broken something that undoing
    // cannot restore, such as a build's output.
    const passedBefore = failures.some((test) => (test ? passed.has(test.id) : before?.passed));
    if (!project.changed || passedBefore) return undefined;
    const whole = hunks.length > 0 ? await this.without(hunks) : this.measured.run;
    if (failures.some((test) => this.responseOf(whole, test) !== 'same')) return undefined;
    const isEdited = (test?: TestResult) =>
      project.changed?.some(({ path }) => (test ? path === test.file : isTestFile(path)));
    const failedBefore = (test?: TestResult) => before?.tests?.some(({ id }) => id === test?.id);
    return {
      isBase: failures.every((test) => !isEdited(test) || failedBefore(test)),
      hasChange: hunks.length > 0,
    };
  }

  /** Yields each culprit as soon as it is found, since the time may run out before the next. */
  async *culprits(): AsyncGenerator<Culprit> {
    let broken = await this.mended();
    for (let count = 0; count < MOST_CULPRITS && broken.length > 0; count += 1) {
      const [test] = broken;
      const undo = async (hunks: readonly Hunk[]) => this.responseOf(await this.without(hunks), test);
      const needed = await narrow(this.hunks, undo, this.runBy(test));
      const run = await this.without(needed);
      const mended = broken.filter((each) => this.responseOf(run, each) === 'mended');
      broken = broken.filter((each) => !mended.includes(each));
      yield {
        mended: mended.map((each) => each?.name ?? this.measured.run.result.command),
        edits: needed.map(editOf),
      };
    }
  }

  /**
   * The run's failed tests. If it reports none, the check failed as a whole, which is given as one
   * `undefined`.
   */
  private failures(): (TestResult | undefined)[] {
    const failed = this.measured.run.tests?.filter(isFailed) ?? [];
    return failed.length > 0 ? failed : [undefined];
  }

  private responseOf(run: CheckRun, test: TestResult | undefined): UndoEffect {
    const { reading } = this.measured.run;
    if (run.passed) return 'mended';
    if (!test) return run.reading?.evidence.signature === reading?.evidence.signature ? 'same' : 'other';
    const now = run.tests?.find(({ id }) => id === test.id);
    if (now?.outcome === 'passed') return 'mended';
    // A test file that failed to load is reported as one failure. Once it loads, its real tests are reported
    // instead, so that failure is mended.
    const loads = test.load_error && !now && run.tests?.some(({ file }) => file === test.file);
    if (loads) return 'mended';
    return now && failsAlike(now, test) ? 'same' : 'other';
  }

  /** The hunks that a failing test is known to run, or else those that hold code. */
  private runBy(test: TestResult | undefined): Hunk[] {
    const { spots = [], tests = [] } = this.measured.coverage ?? {};
    const ran = tests.find((entry) => entry.test === test?.id)?.ran ?? [];
    const places = new Set(ran.map((index) => `${spots[index]?.file}:${spots[index]?.line}`));
    const code = this.hunks.filter((hunk) => holdsCode(hunk) && !isDocument(hunk.file.path));
    const run = code.filter((hunk) => linesIn(hunk).some((line) => places.has(`${hunk.file.path}:${line}`)));
    return run.length > 0 ? run : code;
  }

  private async without(hunks: readonly Hunk[]): Promise<CheckRun> {
    const key = this.hunks.map((hunk) => Number(hunks.includes(hunk))).join('');
    const title = `Undoing ${hunks.length} of ${plural(this.hunks.length, 'hunk')}`;
    const run = this.runs.get(key) ?? (await this.project.vary(title, undone(hunks), this.measured.run));
    this.runs.set(key, run);
    return run;
  }
}
