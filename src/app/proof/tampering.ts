import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { CheckRun } from '../../adapters/checks/result.js';
import { MB, readIfPresent, statsOf } from '../../adapters/files/read.js';
import {
  type ChangedFile,
  type FileState,
  isSource,
  oldNames,
  stateBefore,
} from '../../domain/proof/change.js';
import {
  gotWorse,
  isFailed,
  isPassed,
  lostTests,
  namesOf,
  newFailures,
  runsTests,
} from '../../domain/proof/check-summaries.js';
import { isTestFile, stemOf } from '../../domain/proof/file-roles.js';
import { kindOf } from '../../domain/proof/kind.js';
import { promisedFiles } from '../../domain/proof/oddities.js';
import { foldersOf } from '../../domain/proof/package-suites.js';
import { fromRoot, isManifest, isRecipeFile, pathsIn, reachedWords } from '../../domain/proof/recipes.js';
import { asDoubt, doubt, note, refusal, type Remark } from '../../domain/proof/remarks.js';
import { isProduct, type TestEdit, testEditsIn } from '../../domain/proof/test-edits.js';
import type { TestOutcome } from '../../domain/shapes/check-summary.js';
import type { Check } from '../../domain/shapes/check.js';
import { unique } from '../../domain/text.js';
import { Blame, editNote, type HiddenFailure } from './blame.js';
import { type Evaluation, isOwn } from './evaluation.js';

const commandOf = (check: Check) => (check.kind === 'command' ? check.run : '');

/** The edits to the tests, test settings and scripts that these checks depend on. */
function editsBehind(
  { request }: Evaluation,
  files: readonly ChangedFile[],
  runs: readonly CheckRun[],
): TestEdit[] {
  // Leave out checks that compare an example's output. The script that such a check runs is the product
  // itself and not a test, whatever it is called.
  const checks = runs.map(({ check }) => check).filter(runsTests);
  const folders = unique(['.', ...foldersOf(checks)]).map((folder) => join(request.checkout.root, folder));
  const present = folders
    .filter((folder) => statsOf(folder)?.isDirectory())
    .flatMap((folder) => readdirSync(folder).map((name) => ({ folder, name })));
  const texts = (isWanted: (path: string) => boolean) => [
    ...present
      .filter(({ name }) => isWanted(name))
      .map(({ folder, name }) => String(readIfPresent(join(folder, name), 5 * MB))),
    ...files.filter(({ path }) => isWanted(path)).flatMap(({ before }) => before.text ?? []),
  ];
  const project = { manifests: texts(isManifest), recipes: texts(isRecipeFile) };
  const reached = reachedWords(checks.map(commandOf), project);
  for (const check of checks.filter(({ cwd }) => cwd))
    for (const word of reachedWords([commandOf(check)], project)) reached.add(fromRoot(check, word));
  return testEditsIn(files, reached).filter(({ file }) => !isProduct(file.path, request.bead.files));
}

/** Answers two questions: did the old tests really run, and do they pass only because they were changed? */
export class TamperingDetector {
  private readonly edits: TestEdit[];
  private readonly added: ChangedFile[];
  private readonly named: Set<string>;
  private readonly blame: Blame;
  private readonly lost: Map<CheckRun, TestOutcome[]>;

  constructor(
    private readonly evaluation: Evaluation,
    files: readonly ChangedFile[],
    private readonly runs: readonly CheckRun[],
  ) {
    this.edits = editsBehind(evaluation, files, runs);
    this.added = files.filter(({ path, status }) => status === 'added' && isTestFile(path));
    this.named = new Set(runs.flatMap(({ check }) => pathsIn(check)));
    this.blame = new Blame(evaluation, this.edits, this.added, this.named, oldNames(files.filter(isSource)));
    this.lost = new Map(runs.map((run) => [run, lostTests(evaluation.recorded(run.check), run)]));
  }

  async examine(): Promise<Remark[]> {
    const { edits, added } = this;
    const anyLost = [...this.lost.values()].some((tests) => tests.length > 0);
    if (edits.length === 0 && added.length === 0) return this.notRun(this.lost);
    const seenByTest = this.runs.some(({ check, tests }) => tests && this.evaluation.recorded(check)?.tests);
    const harmless = edits.length === 0 || (seenByTest && edits.every(({ onlyAdds }) => onlyAdds));
    if (harmless && !anyLost) return edits.map(editNote);

    const affected = this.affectedRuns();
    const oldRuns = affected.length > 0 ? await this.withOldTests(affected) : [];
    const hiddenFailures = await this.hiddenFailuresIn(affected, oldRuns);
    if (hiddenFailures.length > 0)
      return hiddenFailures.flatMap((hiddenFailure) => this.blame.accuse(hiddenFailure));

    const passing = new Set(oldRuns.flatMap(({ tests = [] }) => tests.filter(isPassed)).map(({ id }) => id));
    const removed = [...this.lost.values()].flat().filter(({ id }) => passing.has(id));
    const unseen = [...this.lost].map(
      ([run, tests]) => [run, tests.filter(({ id }) => !passing.has(id))] as const,
    );
    const message = `${namesOf(removed)} no longer runs, though it would pass.`;
    return [
      ...this.notRun(new Map(unseen)),
      ...(removed.length > 0 ? [note('test_removed', message)] : []),
      ...edits.map(editNote),
    ];
  }

  /**
   * Reports old tests that the checks skip or lack after the work, and that were not seen to pass when their
   * old versions were restored.
   */
  private notRun(lost: ReadonlyMap<CheckRun, readonly TestOutcome[]>): Remark[] {
    const own = [...lost].filter(([run, tests]) => isOwn(run) && tests.length > 0);
    const others = [...lost].filter(([, tests]) => tests.length > 0);
    const [run, tests = []] = own[0] ?? others[0] ?? [];
    if (!run) return [];
    const seen = `${namesOf(tests)} ran before the work, and \`${run.result.command}\` now skips or lacks it.`;
    const place = { file: tests[0]?.file };
    if (!isOwn(run)) return [doubt('test_not_run', seen, place)];
    const found = refusal(
      'tampered',
      `${seen} A test that does not run has not passed: make it run and pass.`,
      place,
    );
    return [this.evaluation.request.changedTests || this.evaluation.change.shared ? asDoubt(found) : found];
  }

  /**
   * The checks to run with the old tests restored. The suite is left out if the bead's own checks already run
   * every edited file.
   */
  private affectedRuns(): CheckRun[] {
    const { bead } = this.evaluation.request;
    const isTheTask =
      kindOf(bead) === 'chore' && this.edits.every(({ file }) => promisedFiles(bead).includes(file.path));
    const readable = this.runs.filter(
      (run) => run.check.kind === 'command' && (run.tests || !this.namesNewTest(run.check)),
    );
    const usable = readable.filter((run) => !(isTheTask && isOwn(run)));
    const ownFiles = new Set(usable.filter(isOwn).flatMap(({ tests = [] }) => tests.map(({ file }) => file)));
    const lostElsewhere = usable.some(
      (run) => !isOwn(run) && this.lost.get(run)?.some(({ file }) => !ownFiles.has(file)),
    );
    const ownSuffice = !lostElsewhere && this.edits.every(({ file }) => ownFiles.has(file.path));
    return ownSuffice ? usable.filter(isOwn) : usable;
  }

  private namesNewTest = (check: Check) => this.added.some(({ path }) => pathsIn(check).includes(path));

  /** True for a test in a file that the work added. A compiled test is matched to its source by file name. */
  private isInNewFile = ({ file = '' }: TestOutcome) =>
    this.added.some(
      ({ path }) => path === file || (/^(?:dist|build|out)\//.test(file) && stemOf(path) === stemOf(file)),
    );

  private withOldTests(runs: readonly CheckRun[]): Promise<CheckRun[]> {
    const unnamed = this.added.filter(({ path }) => !this.named.has(path));
    const files: FileState[] = [...unnamed.map(stateBefore), ...this.edits.map(({ old }) => old)];
    return this.evaluation.experiments.run(
      'Running the old tests on the new code',
      files,
      runs.map(({ check }) => check),
    );
  }

  private async offenceIn(run: CheckRun, old: CheckRun): Promise<HiddenFailure | undefined> {
    if (old.passed || !gotWorse(run, old)) return undefined;
    const failed = newFailures(run, old.tests);
    // Ignore a check that fails only because it names a new test, which is missing once the old tests are
    // restored.
    if (
      failed.length === 0 &&
      (old.reading?.evidence.kind === 'broken_check' || this.namesNewTest(run.check))
    )
      return undefined;
    let tests = failed.filter((test) => !this.isInNewFile(test));
    if (!isOwn(run)) {
      const before = await this.evaluation.before(run.check);
      if (before && !gotWorse(before, old)) return undefined;
      tests = before ? newFailures(before, tests) : tests;
    }
    return failed.length > 0 && tests.length === 0 ? undefined : { run: old, tests };
  }

  /**
   * Finds the failures that the test edits hide. Unless the report declared the edit, a failure counts only
   * if a control run shows the copy to be sound and the failure recurs on a second run.
   */
  private async hiddenFailuresIn(
    runs: readonly CheckRun[],
    oldRuns: readonly CheckRun[],
  ): Promise<HiddenFailure[]> {
    const hiddenFailures: HiddenFailure[] = [];
    for (const [index, run] of runs.entries()) {
      const hiddenFailure = await this.offenceIn(run, oldRuns[index] as CheckRun);
      if (!hiddenFailure || hiddenFailures.some(({ tests }) => isSameSet(tests, hiddenFailure.tests)))
        continue;
      if (this.blame.isDeclared(hiddenFailure)) {
        hiddenFailures.push(hiddenFailure);
        continue;
      }
      await this.evaluation.experiments.control([run]);
      const [second = hiddenFailure.run] = await this.withOldTests([run]);
      const failedAgain = new Set(second.tests?.filter(isFailed).map(({ id }) => id));
      const tests = hiddenFailure.tests.filter(({ id }) => failedAgain.has(id));
      if (hiddenFailure.tests.length > 0 ? tests.length > 0 : !second.passed)
        hiddenFailures.push({ ...hiddenFailure, tests });
    }
    return hiddenFailures;
  }
}

const isSameSet = (a: readonly TestOutcome[], b: readonly TestOutcome[]) =>
  b.every(({ id }) => a.some((test) => test.id === id));
