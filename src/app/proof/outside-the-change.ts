import type { CheckRun } from '../../adapters/checks/result.js';
import { PathSet } from '../../domain/path-set.js';
import { isIntentFile } from '../../domain/proof/file-roles.js';
import { doubt, listOf, note, type Remark } from '../../domain/proof/remarks.js';
import { isGenerated } from '../../domain/run/local-files.js';
import { rulesOf } from './baseline.js';
import { type Evaluation, isOwn } from './evaluation.js';
import { Probe } from './probe.js';

/** Doubts work whose checks need a new file that git ignores, since no other checkout will have that file. */
export async function neededIgnoredFiles(
  evaluation: Evaluation,
  runs: readonly CheckRun[],
): Promise<Remark[]> {
  const { snapshots } = evaluation.observer;
  const before = evaluation.change.start?.ignored;
  if (!before) return [];
  const known = new PathSet(before);
  const added = (await snapshots.ignored()).filter(
    (path) => !known.covers(path) && !isGenerated(path) && !isIntentFile(snapshots.fromRoot(path)),
  );
  if (added.length === 0) return [];
  const probe = new Probe(evaluation, [], runs.filter(isOwn));
  const reaction = await probe.try(
    'Leaving out the new ignored files',
    added.map((fullPath) => ({ fullPath })),
  );
  if (reaction.isNone) return [];
  const paths = added.map(snapshots.fromRoot);
  const message = `The checks fail without ${listOf(paths)}, which is new and which git ignores, so no other checkout will have it.`;
  return [doubt('ignored_file', message, { file: paths[0] })];
}

/**
 * Doubts work if the bead's kind has changed, or a guard or the auditor has been dropped, since the claim, because those
 * decide what is asked of the work.
 */
export function changedRules({ request, change }: Evaluation): Remark[] {
  if (!change.start) return [];
  const { kind, guards, audited } = rulesOf(request);
  const dropped = change.start.guards.filter((command) => !guards.includes(command));
  const remarks: Remark[] = [];
  if (kind !== change.start.kind)
    remarks.push(
      doubt('rules_changed', `The bead was claimed as a ${change.start.kind}, and is now a ${kind}.`),
    );
  if (dropped.length > 0)
    remarks.push(
      doubt(
        'rules_changed',
        `When the bead was claimed it had to keep ${listOf(dropped)} passing, and now it does not.`,
      ),
    );
  if (change.start.audited && !audited)
    remarks.push(
      doubt('rules_changed', 'When the bead was claimed the project had an auditor, and now it has none.'),
    );
  return remarks;
}

/** Findings on the parts of the change that no snapshot holds, and that were therefore not judged. */
export async function unsnapshottedChanges({ observer }: Evaluation): Promise<Remark[]> {
  const { snapshots, first } = observer;
  const unseen = [...first.leftOut, ...(await snapshots.editedSubmodules())].map(snapshots.fromRoot);
  const remarks: Remark[] = [];
  if (unseen.length > 0)
    remarks.push(
      note(
        'left_out',
        `Changes to ${listOf(unseen)} were not looked at: large untracked files and inner repositories are left out.`,
      ),
    );
  return remarks;
}
