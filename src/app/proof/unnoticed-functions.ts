import type { ChangedFunction } from '../../domain/proof/change.js';
import { listOf, note, type Remark } from '../../domain/proof/remarks.js';
import { nameOf, sabotaged } from '../../domain/proof/sabotage.js';
import { Inconclusive } from './experiments.js';
import type { Probe } from './probe.js';

/** These experiments only inform the reviewer, so they get little time. */
const ALLOWANCE_MS = 2500;

/**
 * Empties the changed functions one at a time, the new ones first, and lists those for which no test fails.
 */
export async function unnoticedFunctions(
  probe: Probe,
  functions: readonly ChangedFunction[],
): Promise<Remark[]> {
  if (functions.length < 2) return [];
  const untried = functions.toSorted((a, b) => Number(b.isNew) - Number(a.isNew));
  const remarks: Remark[] = [];
  const affordable = Math.floor(ALLOWANCE_MS / Math.max(1, probe.latestMs));
  try {
    for (const each of untried.slice(0, affordable)) {
      const reaction = await probe.try(`Emptying ${nameOf(each)}`, sabotaged([each], 'empty'));
      untried.shift();
      if (!reaction.isNone) continue;
      const message = `The bead's tests still pass when ${nameOf(each)} does nothing.`;
      remarks.push(note('unnoticed_function', message, { file: each.file.path, line: each.outline.line }));
    }
  } catch (error) {
    if (!(error instanceof Inconclusive)) throw error;
  }
  if (untried.length > 0)
    remarks.push(
      note(
        'functions_untried',
        `There was no time to empty these one by one: ${listOf(untried.map(nameOf))}.`,
      ),
    );
  return remarks;
}
