// Groups the failing tests of one check into the parts that a bead can be split into.
import type { CheckRun } from '../../../adapters/checks/result.js';
import { withChecks } from '../../../domain/checks/index.js';
import { keyOf } from '../../../domain/failure/from-tests.js';
import { isFailed } from '../../../domain/proof/check-summaries.js';
import type { FailureCase } from '../../../domain/regenerate/case.js';
import { newlyFailing } from '../../../domain/regenerate/failing.js';
import type { SplitCandidate } from '../../../domain/regenerate/investigation.js';
import { MOST_PARTS } from '../../../domain/regenerate/split.js';
import type { Check } from '../../../domain/shapes/check.js';
import type { TestResult } from '../../../domain/shapes/test-result.js';
import { oneLine, unique } from '../../../domain/text.js';
import type { FailedProject } from './failed-project.js';
import type { Localiser } from './localise.js';
import { tryAimed } from './test-selection.js';

/** The most tests that a part may have when one file is split, since each of them gets its own check. */
const MOST_TESTS_APART = 3;

/**
 * The key by which the failing tests of one file are grouped. Two tests get different keys if coverage points
 * to different functions, or if only one of them failed in an earlier attempt.
 */
async function reasonOf(
  failure: FailureCase,
  run: CheckRun,
  test: TestResult,
  localiser: Localiser | undefined,
): Promise<string> {
  const trace = localiser?.spectrum.failing.find(({ id }) => id === keyOf(test));
  const [best] = (trace && (await localiser?.suspectsFor([trace]))) ?? [];
  const history = failure.earlier.map(
    ({ attempt }) => newlyFailing(attempt?.failing, { [run.check.id]: [oneLine(test.name)] }).length,
  );
  return JSON.stringify([best?.file, best?.function, history]);
}

async function groupsOf(failure: FailureCase, run: CheckRun, localiser: Localiser | undefined) {
  const failed = run.tests?.filter(isFailed) ?? [];
  const byFile = unique(failed.map(({ file }) => file)).length > 1;
  const groups = new Map<string | undefined, TestResult[]>();
  for (const test of failed) {
    const key = byFile ? test.file : await reasonOf(failure, run, test, localiser);
    groups.set(key, [...(groups.get(key) ?? []), test]);
  }
  return { byFile, groups: [...groups.values()] };
}

/**
 * Groups the failing tests of one check into parts. Returns no parts unless each can be given checks in which
 * only its own tests fail.
 */
export async function partsOf(
  project: FailedProject,
  failure: FailureCase,
  run: CheckRun,
  localiser?: Localiser,
): Promise<SplitCandidate[]> {
  const isUnplaced = run.tests?.some((test) => isFailed(test) && !test.file);
  if (!run.runner || run.check.role === 'guard' || isUnplaced) return [];
  const { byFile, groups } = await groupsOf(failure, run, localiser);
  const isTooMany =
    groups.length > MOST_PARTS || (!byFile && groups.some((tests) => tests.length > MOST_TESTS_APART));
  // Split within one file only if all its failing tests existed before the attempt. Such a part selects tests
  // by title, and a title that the attempt wrote may be as wrong as its code.
  const isOld = byFile || groups.flat().every((test) => project.wasAtBase(test));
  if (groups.length < 2 || isTooMany || !isOld) return [];
  const parts: SplitCandidate[] = [];
  for (const tests of groups) {
    const [first] = tests as [TestResult];
    const checks: Check[] = [];
    for (const target of byFile ? [{ file: first.file }] : tests) {
      const tried = await tryAimed(project, failure, [run], {
        runner: run.runner,
        target,
        role: 'main',
        among: tests,
      });
      if (!tried) return [];
      checks.push(tried.check);
    }
    const files = tests.flatMap(({ file = '', frames = [] }) => [file, ...frames.map((frame) => frame.file)]);
    parts.push({ label: (byFile && first.file) || first.name, checks: withChecks([], checks), files });
  }
  return parts;
}
