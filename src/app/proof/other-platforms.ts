import type { ChangedFile } from '../../domain/proof/change.js';
import { isForAnotherPlatform, versionGates } from '../../domain/proof/skips.js';
import type { Evaluation } from './evaluation.js';
import { filesHolding } from './project-text.js';

/** True if the project had this line before the work. */
async function wasInUse(
  evaluation: Evaluation,
  files: readonly ChangedFile[],
  line: string,
): Promise<boolean> {
  if (files.some(({ before }) => before.text?.includes(line))) return true;
  const holders = await filesHolding(evaluation, [line]);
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
