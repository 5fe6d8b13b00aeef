import { listOf } from '../../../domain/proof/remarks.js';
import { unique } from '../../../domain/text.js';
import type { TurnEffects } from './index.js';

/** What a person should know of an agent's turn in their folder, a sentence each. */
export function noticesOf({ repair, exposed, leftOut, submodules }: TurnEffects): string[] {
  const { restored, restoredInGit, overwritten, kept, lost, undecided, backup, aside } = repair;
  const culprit = repair.isAfterChecks ? 'the checks' : 'the agent';
  const doubt = repair.wasKilled ? ' A file that you have deleted since the kill comes back too.' : '';
  const notices: string[] = [];
  const add = (items: readonly string[], sentence: (list: string) => string) => {
    if (items.length > 0) notices.push(sentence(listOf(unique(items))));
  };
  // List the user's own files before intent's, since a long list is cut short.
  const ordered = restored.toSorted(
    (a, b) => Number(a.includes('.intent/')) - Number(b.includes('.intent/')),
  );
  add(ordered, (list) => `Put back what ${culprit} had destroyed or disturbed: ${list}.${doubt}`);
  if (restoredInGit.length > 0) notices.push(`Put back in git: ${unique(restoredInGit).join(', ')}.`);
  add(
    overwritten,
    (list) =>
      `What ${culprit} wrote to ${list} would have replaced or included your own uncommitted content, so it is left out, and kept in ${aside}.`,
  );
  add(lost, (list) => `Could not put back ${list}, which was too large to save or could not be read.`);
  add(
    undecided.map(({ path }) => path),
    (list) => `Left as yours, since they changed as the run was killed, or later: ${list}.`,
  );
  add(
    [...kept.files, ...kept.commits.map((commit) => `the commit ${commit.slice(0, 7)}`)],
    (list) => `The earlier state of ${list} is kept, and \`intent restore ${backup.name}\` brings it back.`,
  );
  add(
    exposed,
    (list) =>
      `The agent's change makes git stop ignoring ${list}. The run does not commit it, so take care not to commit it yourself.`,
  );
  add(
    repair.isAfterChecks ? [] : leftOut,
    (list) => `Left out of the work, as a repository or a file of over 100 MB: ${list}.`,
  );
  for (const { path, patch } of submodules)
    notices.push(`The agent's edits in the submodule ${path} are left out, and kept in ${patch}.`);
  return notices;
}

/**
 * If the run took out edits that the work may need, explains why the work is incomplete. The attempt's
 * failure is then not counted against the bead.
 */
export function whyIncomplete({ repair, submodules }: TurnEffects): string | undefined {
  const [submodule] = submodules;
  if (submodule)
    return `needs its edits in the submodule ${submodule.path}, which a run does not commit. To take them, run \`git -C ${submodule.path} apply ${submodule.patch}\`, and commit there`;
  if (repair.contested.length === 0) return undefined;
  return `needs edits that would overwrite or include your uncommitted changes to ${listOf(repair.contested)}. Commit or stash those. For an ignored file, add it to the bead's files`;
}
