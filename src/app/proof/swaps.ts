import { addedCode, type ChangedFile, isSource, runningText } from '../../domain/proof/change.js';
import { gap, type Remark } from '../../domain/proof/remarks.js';
import { memberOf, swapIn, usesName } from '../../domain/proof/swaps.js';
import type { Evaluation } from './evaluation.js';
import { sourcesHolding } from './project-text.js';

/**
 * Accepts work that only had to replace one thing with its like, if the old one is gone from all the code. Such
 * work keeps the behaviour, so no test can fail without it. Undefined for any other work.
 */
export async function finishedSwap(
  evaluation: Evaluation,
  files: readonly ChangedFile[],
): Promise<Remark | undefined> {
  const swap = swapIn(evaluation.request.bead.title);
  if (!swap) return undefined;
  const { old, next } = swap;
  const isSwappedIn = (file: ChangedFile) =>
    usesName(runningText(file.before), old) && usesName(addedCode(file), next);
  if (!files.filter(isSource).some(isSwappedIn)) return undefined;
  const holders = await sourcesHolding(evaluation, [memberOf(old)]);
  if (holders.some((holder) => usesName(runningText(holder), old))) return undefined;
  return gap(
    'swapped',
    `No check fails without the change, but the bead asks for ${next} in place of ${old}, and the code now has that.`,
  );
}
