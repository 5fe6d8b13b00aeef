// Tells a good reason for a new test to be skipped from a way to hide it.
import type { CheckRun } from '../../adapters/checks/result.js';
import { proseOf } from '../../domain/proof/bead-words.js';
import { type ChangedFile, changesTests, isSource } from '../../domain/proof/change.js';
import { isSkipped } from '../../domain/proof/check-summaries.js';
import { doubt, type Remark } from '../../domain/proof/remarks.js';
import { addedSkips, isForAnotherPlatform, skipSwitches, versionGates } from '../../domain/proof/skips.js';
import type { Evaluation } from './evaluation.js';
import { filesHolding } from './project-text.js';

/** True if the project had this text before the work. */
async function wasInUse(
  evaluation: Evaluation,
  files: readonly ChangedFile[],
  text: string,
): Promise<boolean> {
  if (files.some(({ before }) => before.text?.includes(text))) return true;
  const holders = await filesHolding(evaluation, [text]);
  return holders.some((path) => !files.some(({ fullPath }) => fullPath === path));
}

/**
 * True when the work's tests are skipped for a good reason: the work is for another platform, or they need a
 * version of the language that the project already skipped other tests for.
 */
export async function needsAnotherPlatform(
  evaluation: Evaluation,
  files: readonly ChangedFile[],
): Promise<boolean> {
  if (isForAnotherPlatform(evaluation.request.bead, files)) return true;
  const gates = versionGates(files);
  for (const gate of gates) if (!(await wasInUse(evaluation, files, gate))) return false;
  return gates.length > 0;
}

/** Finds a test that runs only if a variable is set, when nothing else in the project or the bead knows it. */
async function switchedOff(
  evaluation: Evaluation,
  files: readonly ChangedFile[],
  tests: readonly ChangedFile[],
): Promise<Remark[]> {
  const known = [
    proseOf(evaluation.request.bead),
    ...files.filter(isSource).map(({ after }) => after.text),
  ].join('\n');
  for (const file of tests)
    for (const name of skipSwitches(file)) {
      if (known.includes(name) || (await wasInUse(evaluation, files, name))) continue;
      const message = `A new test in ${file.path} is skipped because of ${name}, which nothing in the project sets.`;
      return [doubt('test_skipped', message, { file: file.path })];
    }
  return [];
}

export async function skippedNewTests(
  evaluation: Evaluation,
  files: readonly ChangedFile[],
  runs: readonly CheckRun[],
): Promise<Remark[]> {
  const skipped = evaluation.newTestsIn(runs).filter(isSkipped);
  const hasSkipped = (file: ChangedFile) =>
    skipped.some((test) => test.file === undefined || test.file === file.path);
  const tests = files.filter(changesTests).filter(hasSkipped);
  if (tests.length === 0) return [];
  return [...addedSkips(evaluation.request.bead, tests), ...(await switchedOff(evaluation, files, tests))];
}
