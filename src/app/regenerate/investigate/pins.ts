// Turns the failing tests of a reported log into new checks, called pins. It does so only where the new check
// could not refuse a correct fix.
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
 * True if every test that fails in the run is new or was broken by the work. A test that failed before the
 * work is not this work's concern.
 */
async function isThisWorks(project: FailedProject, run: CheckRun): Promise<boolean> {
  const old = run.tests?.filter((test) => isFailed(test) && project.wasAtBase(test) !== false) ?? [];
  if (old.length === 0) return true;
  const mended = await new HunkReverter(project, { run }).mended();
  return old.every((test) => mended.includes(test));
}

/**
 * Makes a check for each reported test file that no existing check runs. The check names the whole file,
 * since the fix may have to change a test's title. No checks are made while the bead's own checks fail,
 * because the log may include failures that are outside the task.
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
