// The one way in which passing work, or its revert, becomes part of the user's files, index and branch.
import type { Repository } from '../../adapters/git/git.js';
import { awaitIndex } from '../../adapters/git/index-file.js';
import { copyBlobs } from '../../adapters/git/packs.js';
import { transplant } from '../../adapters/git/transplant.js';
import {
  type FileChange,
  isAbsent,
  reversed,
  stage,
  SUBMODULE_MODE,
  Trees,
} from '../../adapters/git/tree.js';
import type { Snapshots } from '../../adapters/snapshot/snapshots.js';
import { attemptTrailer } from '../../domain/review/commit-messages.js';
import type { AttemptOrder } from '../../domain/shapes/attempt.js';
import type { BranchWatch } from './branch-watch.js';
import { fitToFiles, type Work } from './work.js';

export interface Destination {
  repository: Repository;
  /** The snapshots of the user's folder. */
  snapshots: Snapshots;
  branch: BranchWatch;
  /** The commit on top of which the work is to be committed. */
  head: string;
  /** Is called with the changes that are about to be written to the files. */
  beforeWriting?(work: Work): Promise<void>;
}

export type Landed =
  | { kind: 'committed'; commit: string }
  /** The user's own changes to these files are where the work would be written. */
  | { kind: 'obstructed'; paths: string[] }
  /** The work cannot be committed without the user's own changes to these files. */
  | { kind: 'inseparable'; paths: string[] }
  /** The branch has a newer commit. */
  | { kind: 'overtaken' };

/** The bead and the commit message of a change that lands. */
export interface Label {
  bead_id: string;
  message: string;
}

/** The commit that a killed run has already made of an attempt. */
export async function earlierCommit({ git }: Repository, order: AttemptOrder): Promise<string | undefined> {
  const recent = ['--max-count=1000', '--format=%H %(trailers:key=Intent-Attempt,separator=%x20)'];
  const commits = await git.lines(['log', '--no-show-signature', ...recent, 'HEAD', '--']);
  return commits.find((line) => line.endsWith(attemptTrailer(order.token)))?.split(' ')[0];
}

const pathsOf = (changes: readonly FileChange[]) => changes.map(({ path }) => path);

const blobsIn = (changes: readonly FileChange[]) =>
  changes
    .filter(({ after }) => !isAbsent(after) && after.mode !== SUBMODULE_MODE)
    .map(({ after }) => after.blob);

/**
 * Commits work to the user's branch. It writes the files, then their entries in the index, and moves the
 * branch last. Each step skips what is already done, so the next run can finish a landing that a kill
 * interrupted. The user's other changes stay as they are.
 */
export async function land(label: Label, work: Work, destination: Destination): Promise<Landed> {
  const { repository, snapshots, branch, head } = destination;
  const { git } = repository;
  const { trees } = snapshots;
  const toWrite = await fitToFiles(snapshots, work);
  if (toWrite.conflicts.length > 0) return { kind: 'obstructed', paths: pathsOf(toWrite.conflicts) };
  const toCommit = await transplant(trees, work.changes, { from: work.before, onto: head, merge: true });
  if (toCommit.conflicts.length > 0) return { kind: 'inseparable', paths: pathsOf(toCommit.conflicts) };
  const toStage = await transplant(trees, toCommit.changes, {
    from: head,
    onto: await snapshots.staged(),
    merge: true,
  });
  if (toStage.conflicts.length > 0) return { kind: 'inseparable', paths: pathsOf(toStage.conflicts) };

  await awaitIndex(repository);
  if ((await branch.head()) !== head) return { kind: 'overtaken' };
  if (toWrite.changes.length > 0)
    await destination.beforeWriting?.({ before: toWrite.files, changes: toWrite.changes });
  await trees.write(toWrite.changes);
  if (toCommit.changes.length === 0) return { kind: 'committed', commit: head };

  await copyBlobs(snapshots.git, git, blobsIn([...toCommit.changes, ...toStage.changes]));
  const tree = await new Trees(repository, `${snapshots.index}.landing`).graft(head, toCommit.changes);
  const commit = await git.commit(tree, head, label.message);
  await stage(git, toStage.changes);
  try {
    await git.text(['update-ref', '-m', `intent: ${label.bead_id}`, 'HEAD', commit, head]);
  } catch (error) {
    await stage(git, toStage.changes.map(reversed));
    throw error;
  }
  branch.advance(commit);
  // Refresh the index. Until that is done, git's plumbing commands report each newly staged file as modified.
  await git.attempt(['update-index', '-q', '--refresh']);
  return { kind: 'committed', commit };
}
