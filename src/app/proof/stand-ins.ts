import type { ChangedFunction } from '../../domain/proof/change.js';
import { STAND_INS } from '../../domain/proof/outline.js';
import { doubt, listOf, type Remark } from '../../domain/proof/remarks.js';
import { nameOf, sabotaged } from '../../domain/proof/sabotage.js';
import type { Probe } from './probe.js';

/**
 * Tries each stand-in value as the changed functions' result, since tests that assert only a type or a bound
 * may pass with any value of that type.
 */
export async function anyValuePasses(probe: Probe, functions: readonly ChangedFunction[]): Promise<Remark[]> {
  const [first] = functions;
  if (!first) return [];
  for (const value of STAND_INS.filter((each) => functions.every(({ outline }) => outline.sabotage[each]))) {
    const reaction = await probe.try(`Making the functions return ${value}`, sabotaged(functions, value));
    if (probe.inAgentsTests(reaction.broken).length > 0) continue;
    const message = `With ${listOf(functions.map(nameOf))} made to return ${value}, the new tests still pass.`;
    return [doubt('weak_tests', message, { file: first.file.path, line: first.outline.line })];
  }
  return [];
}
