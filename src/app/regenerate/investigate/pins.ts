// Turns the failing tests of a reported log into checks, where that cannot refuse the right fix.
import type { CheckRun } from '../../../adapters/checks/result.js';
import { isFailed } from '../../../domain/proof/check-summaries.js';
import { type FailureCase, recurs } from '../../../domain/regenerate/case.js';
import type { Check } from '../../../domain/shapes/check.js';
import type { FailedTest } from '../../../domain/shapes/evidence.js';
import { unique } from '../../../domain/text.js';
import type { FailedProject } from './failed-project.js';
import { tryAimed } from './test-selection.js';
import { HunkReverter } from './undoing.js';

const MOST_PINS = 3;

/**
 * True for a test that is new, or that the work broke. One that failed before the work is not this work's
 * concern.
 */
async function isThisWorks(project: FailedProject, run: CheckRun): Promise<boolean> {
  const old = run.tests?.filter((test) => isFailed(test) && project.wasAtBase(test) !== false) ?? [];
  if (old.length === 0) return true;
  const mended = await new HunkReverter(project, { run }).mended();
  return old.every((test) => mended.includes(test));
}

/**
 * A check for each reported test file that no check runs. It names the file, since a test's title may have to
 * change. While the bead's own checks fail there is none, as the log may tell of more than the task.
 */
export async function pinsFor(
  project: FailedProject,
  failure: FailureCase,
  runs: readonly CheckRun[],
): Promise<Check[]> {
  const { evidence, around, bead, result } = failure;
  const own = runs.filter(({ check }) => check.role !== 'guard');
  if (result || evidence.kind === 'regression' || own.some(({ passed }) => !passed)) return [];
  const runner = runs.find((run) => run.runner)?.runner ?? evidence.tool ?? '';
  const covered = own.flatMap(({ tests = [] }) => tests.map(({ name }) => name));
  const isCovered = (test: FailedTest) => recurs({ ...evidence, tests: [test] }, covered);
  const isAnothers = (file: string) =>
    !bead.files.includes(file) && around.ownersOf('open', [file], bead).length > 0;
  const files = evidence.tests.filter((test) => !isCovered(test)).flatMap(({ file }) => file ?? []);
  const pins: Check[] = [];
  for (const file of unique(files)
    .filter((each) => !isAnothers(each))
    .slice(0, MOST_PINS)) {
    const tried = await tryAimed(project, failure, runs, { runner, target: { file }, role: 'edge' });
    if (tried && (await isThisWorks(project, tried)))
      pins.push({ ...tried.check, id: tried.check.id.replace(/^c-/, 'pin-') });
  }
  return pins;
}
