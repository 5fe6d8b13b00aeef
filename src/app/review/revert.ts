// Takes a bead's work back with a commit, and reopens the bead.
import { type Repository, requireRepository } from '../../adapters/git/git.js';
import { transplant } from '../../adapters/git/transplant.js';
import { reversed } from '../../adapters/git/tree.js';
import type { Snapshots } from '../../adapters/snapshot/snapshots.js';
import { lockRun } from '../../adapters/store/run-lock.js';
import { activeClaim, rejectionOf } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { EXIT, IntentError } from '../../domain/errors.js';
import { listOf } from '../../domain/proof/remarks.js';
import { revertMessage } from '../../domain/review/commit-messages.js';
import { commitOf, holdsOnly, type LocatedWork } from '../../domain/review/commits.js';
import { partsOf, withFinishedParent } from '../../domain/review/relatives.js';
import { shortCommit } from '../../domain/review/wording.js';
import type { Revision } from '../../domain/shapes/bead.js';
import { unique } from '../../domain/text.js';
import { findBead } from '../beads/find.js';
import { assertNotUnderRunner } from '../beads/gate.js';
import { BranchWatch } from '../run/branch-watch.js';
import { land } from '../run/land.js';
import { withSnapshots } from '../run/project-folder.js';
import { patchOf, type Work } from '../run/work.js';
import { actorOf, reload, type Session } from '../store/session.js';
import type { Judgement } from './judgement.js';
import { checkedReason, reopen, type Reopened } from './reject.js';
import { type BeadWork, changesOfCommit, withCommits, workOn } from './work.js';

const NO_REASON = 'The work was reverted, and no reason was given.';

export interface Reverted extends Reopened {
  /** Null if the branch no longer held the work. */
  commit: string | null;
  /** The commits whose work was taken back, newest first. */
  reverted: string[];
  files: string[];
}

interface Reversal {
  bead: Revision;
  works: BeadWork[];
  /** Newest first. */
  deliveries: LocatedWork[];
}

const rejectInstead = (id: string) =>
  `\`intent bead reject ${id} --reason WHY\` reopens it and leaves the files as they are.`;

const cannotRevert = (id: string, why: string, fix = rejectInstead(id)) =>
  new IntentError('nothing_to_revert', `${id} cannot be reverted: ${why}. Nothing changed.`, fix);

function conflict(id: string, message: string, fix: string): IntentError {
  return new IntentError(
    'revert_conflict',
    `${id} cannot be reverted: ${message}. Nothing changed.`,
    fix,
    EXIT.failed,
  );
}

async function planReversal(repository: Repository, session: Session, bead: Revision): Promise<Reversal> {
  const family = [bead, ...partsOf(session, bead)];
  const claim = family.map(({ id }) => activeClaim(session, id)).find(Boolean);
  if (claim) {
    const fix = `Wait for the report, or end the claim with \`intent bead release ${bead.id}\`.`;
    throw new IntentError('already_claimed', `${claim.actor} is at work on ${bead.id}.`, fix);
  }
  const works = await withCommits(repository, workOn(session, family));
  const deliveries = works.flatMap(({ placed }) => placed).filter(({ landed, change }) => landed || change);
  if (deliveries.length === 0) {
    const isReverted = rejectionOf(session, bead.id)?.reverted;
    if (isReverted)
      throw cannotRevert(bead.id, 'it is already reverted', 'Take it again with `intent next --claim`.');
    throw cannotRevert(bead.id, 'no change of its is on record');
  }
  for (const { found, landed, commit } of deliveries) {
    if (found) continue;
    const why = landed
      ? `its commit ${shortCommit(commit)} is not on this branch`
      : 'its work is not committed on this branch';
    throw cannotRevert(bead.id, why);
  }
  return {
    bead,
    works,
    deliveries: deliveries.reverse().sort((a, b) => Date.parse(b.at) - Date.parse(a.at)),
  };
}

interface ReverseChange extends Work {
  /** The commit, if all of it is undone. */
  whole?: string;
}

/**
 * The change that undoes one piece of work. Where its commit may hold other work too, the bead's snapshots
 * show which changes are its own.
 */
async function undoing(snapshots: Snapshots, id: string, delivery: LocatedWork): Promise<ReverseChange> {
  const { found = '', named, change } = delivery;
  const committed = await changesOfCommit(snapshots, found);
  if (committed && holdsOnly(delivery, committed))
    return { before: found, changes: committed.map(reversed), whole: found };
  const changes = change && (await snapshots.changes(change.tree, change.base));
  if (changes) return { before: change.tree, changes };
  if (named && !committed)
    throw cannotRevert(id, 'this clone is too shallow', 'Run `git fetch --unshallow` first.');
  throw cannotRevert(
    id,
    `its work is in ${shortCommit(found)}, and this checkout cannot tell it from the rest of that commit`,
    `Undo it with git. Then ${rejectInstead(id)}`,
  );
}

/** Works out the changes that undo the work on top of `head`, merging as `git revert` does. */
async function revertedWork(
  snapshots: Snapshots,
  id: string,
  undoings: readonly Work[],
  head: string,
): Promise<Work> {
  let tree = head;
  for (const { before, changes } of undoings) {
    // A patch cannot delete a file that is already gone, so what is already undone is left out.
    const rest = await transplant(snapshots.trees, changes, { from: before, onto: tree, merge: false });
    const patch = await patchOf(snapshots, { before, changes: [...rest.changes, ...rest.conflicts] });
    const applied = await snapshots.trees.apply(tree, patch);
    if ('conflicts' in applied) {
      const fix = `Revert the later work first, or have an agent correct this: ${rejectInstead(id)}`;
      throw conflict(id, `later work has changed the same lines of ${listOf(applied.conflicts)}`, fix);
    }
    tree = applied.tree;
  }
  return { before: head, changes: await snapshots.trees.changes(head, tree) };
}

async function commitReversal(
  snapshots: Snapshots,
  repository: Repository,
  { bead, deliveries }: Reversal,
  reason: string,
) {
  const { id } = bead;
  const undoings: ReverseChange[] = [];
  for (const delivery of deliveries) undoings.push(await undoing(snapshots, id, delivery));
  const wholeCommits = undoings.flatMap(({ whole }) => whole ?? []);
  const message = revertMessage(bead, wholeCommits, reason);
  const branch = await BranchWatch.begin(repository);
  for (;;) {
    const head = await branch.head();
    const work = await revertedWork(snapshots, id, undoings, head);
    const landed = await land({ bead_id: id, message }, work, { repository, snapshots, branch, head });
    if (landed.kind === 'overtaken') continue;
    if (landed.kind !== 'committed') {
      const fix = 'Commit or stash them, then run the same command.';
      throw conflict(id, `your uncommitted changes to ${listOf(landed.paths)} are in the way`, fix);
    }
    return {
      commit: landed.commit === head ? null : landed.commit,
      files: work.changes.map(({ path }) => path),
    };
  }
}

/**
 * Reverts a bead's work with a commit, and then records that the bead is reopened. If the process is killed
 * between the two steps, running the command again finds nothing left to undo and only writes the record.
 */
export async function revertBead(ctx: Context, request: Omit<Judgement, 'report'>): Promise<Reverted> {
  assertNotUnderRunner(ctx, 'revert a bead');
  const given = checkedReason(ctx, request.reason);
  const { session: opened, bead } = await findBead(ctx, request);
  const { workspace } = opened;
  const repository = await requireRepository(workspace.root, ctx.env, 'A revert');
  const folder = { root: workspace.root, workspace, repository };
  const unlock = await lockRun(folder);
  try {
    const session = reload(ctx, opened);
    const reversal = await planReversal(repository, session, bead);
    const reason = given || rejectionOf(session, bead.id)?.reason;
    const reverted = unique(reversal.deliveries.flatMap((delivery) => commitOf(delivery) ?? []));
    const { commit, files } = await withSnapshots(ctx, folder, (snapshots) =>
      commitReversal(snapshots, repository, reversal, reason ?? ''),
    );
    const words = {
      actor: actorOf(ctx, request.actor),
      reason: reason ?? NO_REASON,
      reverted: { commit: commit ?? '' },
    };
    const parts = reversal.works.slice(1).filter(({ placed }) => placed.length > 0);
    const reopened = await reopen(ctx, session, words, (current) =>
      withFinishedParent(current, [bead, ...parts.map((part) => part.bead)]),
    );
    return { ...reopened, commit, reverted, files };
  } finally {
    await unlock();
  }
}
