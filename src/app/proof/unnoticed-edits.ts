import type { CheckRun } from '../../adapters/checks/result.js';
import type { ChangedFile, EditedFunction } from '../../domain/proof/change.js';
import { changesSignature, namedEdits } from '../../domain/proof/named-edits.js';
import { auditableDoubt, listOf, type Remark } from '../../domain/proof/remarks.js';
import { nameOf, sabotaged, withOldBodies } from '../../domain/proof/sabotage.js';
import { type ChangeParts, undone } from '../../domain/proof/work.js';
import type { Evaluation } from './evaluation.js';
import { Probe } from './probe.js';

/**
 * True if a test that needs the change reaches it through these functions, whose own edits are then only a
 * tidy-up. A new parameter is no tidy-up, since a test needs it even if it does nothing.
 */
async function onlyPassesThrough(
  probe: Probe,
  code: readonly ChangedFile[],
  edits: readonly EditedFunction[],
): Promise<boolean> {
  if (edits.some(changesSignature)) return false;
  const undoing = await probe.try('Undoing the change', undone(code));
  const needing = new Set(undoing.broken.map(({ test }) => test?.id));
  const emptying = await probe.try('Emptying the edited functions', sabotaged(edits, 'empty'));
  return emptying.broken.some(({ test }) => needing.has(test?.id));
}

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
  if (await onlyPassesThrough(new Probe(evaluation, files, groups[0] ?? []), code, edits)) return [];
  const message = `The bead is about ${names}, but every test still passes with the edit there undone. Add a test that gets the new behaviour through ${names}.`;
  return [auditableDoubt('unnoticed_edit', message, { file: first.file.path, line: first.outline.line })];
}
