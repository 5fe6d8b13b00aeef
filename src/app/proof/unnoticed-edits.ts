import type { CheckRun } from '../../adapters/checks/result.js';
import { namedEdits } from '../../domain/proof/named-edits.js';
import { auditableDoubt, listOf, type Remark } from '../../domain/proof/remarks.js';
import { nameOf, withOldBodies } from '../../domain/proof/sabotage.js';
import type { ChangeParts } from '../../domain/proof/work.js';
import type { Evaluation } from './evaluation.js';
import { Probe } from './probe.js';

/**
 * Undoes only the edits to the functions that the bead's title names, and doubts the work if none of these groups of
 * checks notices.
 */
export async function unnoticedEdits(
  evaluation: Evaluation,
  { files, code }: ChangeParts,
  groups: readonly CheckRun[][],
): Promise<Remark[]> {
  const edits = namedEdits(evaluation.request.bead, code);
  const [first] = edits;
  if (!first) return [];
  const names = listOf(edits.map(nameOf));
  for (const runs of groups) {
    const probe = new Probe(evaluation, files, runs);
    const reaction = await probe.try(`Undoing the edit to ${names}`, withOldBodies(edits));
    if (!reaction.isNone || reaction.slower) return [];
  }
  const message = `The bead is about ${names}, but every test still passes with the edit there undone. Add a test that gets the new behaviour through ${names}.`;
  return [auditableDoubt('unnoticed_edit', message, { file: first.file.path, line: first.outline.line })];
}
