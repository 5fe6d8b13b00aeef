// What the work on one bead changed.
import { fileDiffs } from '../../adapters/git/file-diffs.js';
import type { FileChange } from '../../adapters/git/tree.js';
import type { Snapshots } from '../../adapters/snapshot/snapshots.js';
import { isCompleted } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { commitOf, holdsOnly, type LocatedWork } from '../../domain/review/commits.js';
import type { FileDiff } from '../../domain/review/file-diff.js';
import { partsOf } from '../../domain/review/relatives.js';
import { shortCommit } from '../../domain/review/wording.js';
import { readBead } from '../beads/find.js';
import { withSnapshots } from '../run/project-folder.js';
import type { BeadRef } from '../store/session.js';
import { type BeadWork, changesOfCommit, repositoryOf, withCommits, workOn } from './work.js';

export type { FileDiff };

/** One piece of work. */
export interface WorkDiff {
  /** The bead, or one of its parts. */
  bead_id: string;
  /** Null for work that is in no commit. */
  commit: string | null;
  /** True for an attempt that was refused. */
  refused: boolean;
  files: FileDiff[];
  /** How many files are not listed. */
  more_files: number;
  /** A sentence that stands in place of the files, or that qualifies them. */
  omitted?: string;
}

export interface BeadDiff {
  bead_id: string;
  session: string;
  /** Oldest first. Empty if no change is on record. */
  diffs: WorkDiff[];
}

const SNAPSHOT_GONE = 'The change is gone: only the checkout that judged it had its files, for 30 days.';

async function changesIn(
  snapshots: Snapshots,
  placed: LocatedWork,
): Promise<{ changes?: FileChange[]; omitted?: string }> {
  const { change, found } = placed;
  const commit = commitOf(placed);
  const committed = commit ? await changesOfCommit(snapshots, commit) : undefined;
  // Show the whole commit if it holds only this work. That is also true when the commit was not found on the
  // branch, because it is then the one that the run itself made.
  if (committed && (!found || holdsOnly(placed, committed))) return { changes: committed };
  const changes = change && (await snapshots.changes(change.base, change.tree));
  if (changes) return { changes };
  if (!commit) return { omitted: SNAPSHOT_GONE };
  if (!committed)
    return {
      omitted: `The commit ${shortCommit(commit)} is gone from git, or this clone is too shallow to show it.`,
    };
  return {
    changes: committed.filter(({ path }) => placed.files.includes(path)),
    omitted: "These are the bead's files in a commit that may hold other work too.",
  };
}

async function diffsOf(
  snapshots: Snapshots,
  { session, bead, history, placed }: BeadWork,
): Promise<WorkDiff[]> {
  const diffs: WorkDiff[] = [];
  const add = async (about: Pick<WorkDiff, 'commit' | 'refused' | 'omitted'>, changes: FileChange[] = []) =>
    diffs.push({ bead_id: bead.id, ...about, ...(await fileDiffs(snapshots, changes)) });
  for (const delivery of placed.filter(({ landed, change }) => landed || change)) {
    const { changes, omitted } = await changesIn(snapshots, delivery);
    await add({ commit: commitOf(delivery) ?? null, refused: false, omitted }, changes);
  }
  if (history.refused && !isCompleted(session, bead.id)) {
    const changes = await snapshots.changes(history.refused.base, history.refused.tree);
    if (changes?.length !== 0)
      await add({ commit: null, refused: true, omitted: changes ? undefined : SNAPSHOT_GONE }, changes);
  }
  return diffs;
}

/** The accepted work of a bead and its parts, and its latest attempt if that was refused. */
export async function beadDiff(ctx: Context, ref: BeadRef): Promise<BeadDiff> {
  const { session, bead } = await readBead(ctx, ref);
  const { workspace } = session;
  const repository = await repositoryOf(ctx, workspace);
  const all = await withCommits(repository, workOn(session, [...partsOf(session, bead), bead]));
  const works = all.filter(({ history }) => history.deliveries.length > 0 || history.refused);
  const diffs: WorkDiff[] = [];
  if (works.length > 0) {
    await withSnapshots(ctx, { root: workspace.root, workspace, repository }, async (snapshots) => {
      for (const work of works) diffs.push(...(await diffsOf(snapshots, work)));
    });
  }
  return { bead_id: bead.id, session: session.name, diffs };
}
