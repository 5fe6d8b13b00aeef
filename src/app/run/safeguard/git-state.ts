// Restores a repository's refs, and works out which file changes may have come from git commands.
import { unmergedFiles } from '../../../adapters/git/branch.js';
import type { Git, Repository } from '../../../adapters/git/git.js';
import { type Moves, RefRepair, type Refs } from '../../../adapters/git/refs.js';
import { transplant } from '../../../adapters/git/transplant.js';
import type { FileChange, Trees } from '../../../adapters/git/tree.js';
import { isLog } from '../../../adapters/store/workspace.js';
import { assertNothingUnfinished } from '../branch-watch.js';
import type { ComparedVersions, Versions } from './project-files.js';
import type { Repair } from './repair.js';

/** What happened in a repository during a turn. */
export interface GitEvents {
  moves: Moves;
  stashes: { taken: string[]; byUser: string[] };
  unmerged: string[];
}

export async function restoreRefs(repair: Repair, repository: Repository, before: Refs): Promise<GitEvents> {
  const refs = new RefRepair(repository, before, repair.reflog);
  if (!refs.dropUnfinishedCommand()) assertNothingUnfinished(repository);
  const moves = await refs.findMoves();
  await refs.restoreTips(moves, !repair.wasKilled && !repair.isAfterChecks);
  const stashes = await refs.restoreStashes();
  if (moves.diverged && !moves.byUser) repair.restoredInGit.push('your branch and its commits');
  repair.restoredInGit.push(...refs.restored);
  repair.kept.commits.push(...refs.stranded);
  return { moves, stashes, unmerged: await unmergedFiles(repository.git) };
}

async function isAsCommitted(
  git: Git,
  commit: string,
  path: string,
  present: Buffer | undefined,
): Promise<boolean> {
  const { ok, stdout } = await git.attempt(['cat-file', '--filters', `${commit}:${path}`]);
  if (!ok || !present) return !ok && !present;
  // Records may have been appended to a log since git reset it, so compare only the start of a log.
  return stdout.equals(isLog(path) ? present.subarray(0, stdout.length) : present);
}

/**
 * The files in `.intent/`, and those hidden from git, that have changed to what a commit holds. That is what
 * `git reset`, `git stash` and `git clean` leave.
 */
export async function filesResetByGit(
  { backup }: Repair,
  git: Git | undefined,
  events: GitEvents | undefined,
): Promise<Set<string>> {
  const { manifest, files } = backup;
  const changed = [...manifest.intent, ...manifest.hidden].filter(
    (path) => files.holds(path) && files.stateOf(path) !== 'same',
  );
  if (!git || !manifest.git) return new Set(changed.filter((path) => !files.present(path)));
  const swept = new Set<string>();
  for (const commit of [manifest.git.refs.position.commit, ...(events?.moves.visited ?? [])])
    for (const path of changed)
      if (await isAsCommitted(git, commit, path, files.present(path))) swept.add(path);
  return swept;
}

/** The changes that a stash holds: to tracked files, and the untracked files that it took. */
async function changesInStash(
  git: Git,
  trees: Trees,
  stash: string,
): Promise<{ from: string; changes: FileChange[] }[]> {
  const [base = '', , untracked] = (await git.text(['log', '-1', '--format=%P', stash])).split(' ');
  const parts = [{ from: base, changes: await trees.changes(base, stash) }];
  if (!untracked) return parts;
  const from = await trees.empty();
  return [...parts, { from, changes: await trees.changes(from, untracked) }];
}

export async function surroundingsOf(
  repair: Repair,
  git: Git,
  trees: Trees,
  events: GitEvents,
): Promise<ComparedVersions> {
  const { tree, git: saved } = repair.backup.manifest;
  const { refs, staged } = saved as NonNullable<typeof saved>;
  const { moves, stashes } = events;
  const asVersions = (changes: FileChange[]): Versions =>
    new Map(changes.map((each) => [each.fullPath, each.after]));
  const versionsIn = async (other: string) => asVersions(await trees.changes(tree, other));
  const committed = await versionsIn(refs.position.commit);
  const sources = [committed, await versionsIn(staged)];
  for (const commit of moves.visited) sources.push(await versionsIn(commit));
  for (const stash of stashes.taken)
    for (const { from, changes } of await changesInStash(git, trees, stash))
      sources.push(asVersions((await transplant(trees, changes, { from, onto: tree, merge: true })).changes));
  const usersOwn: Versions[] = [];
  const moved: FileChange[][] = [];
  if (moves.byUser) {
    usersOwn.push(await versionsIn(moves.position.commit));
    moved.push(await trees.changes(refs.position.commit, moves.position.commit));
  }
  for (const stash of moves.mayHaveStashed ? stashes.byUser : []) {
    const changes = (await changesInStash(git, trees, stash)).flatMap((part) => part.changes);
    usersOwn.push(new Map([...committed, ...asVersions(changes)]), committed);
    moved.push(changes);
  }
  const movedByUser = new Set(moved.flat().map(({ fullPath }) => fullPath));
  return { committed, sources, unmerged: new Set(events.unmerged), usersOwn, movedByUser };
}
