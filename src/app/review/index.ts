// Builds a review of the work: what happened, what it cost, and what needs a person's attention.
import { relative } from 'node:path';
import { type Repository, requireRepository } from '../../adapters/git/git.js';
import { decisionLog } from '../../adapters/store/logs.js';
import { locate, type Workspace } from '../../adapters/store/workspace.js';
import { totalUsage } from '../../domain/agents/usage.js';
import { inSpecOrder } from '../../domain/beads/order.js';
import type { Context } from '../../domain/context.js';
import {
  type Attention,
  attentionFor,
  attentionTo,
  mostPressingFirst,
} from '../../domain/review/attention.js';
import { type Review, reviewedBead, runsOf, timeOf } from '../../domain/review/review.js';
import type { ReviewedBead } from '../../domain/review/reviewed-bead.js';
import { beadRef } from '../../domain/store/decision-log.js';
import { readBead } from '../beads/find.js';
import { type BeadRef, openSessions, specOf } from '../store/session.js';
import { since } from './since.js';
import { type BeadWork, repositoryOf, withCommits, workOn } from './work.js';

export interface ReviewRequest {
  /** Left out, every session is reviewed. */
  session?: string;
  /** A git ref. Only the work that it does not hold is reviewed. */
  since?: string;
}

const review = ({ session, bead, history, placed }: BeadWork) => reviewedBead(session, bead, history, placed);

/** The open decisions about these beads, and those that are about no bead. */
function openDecisions(
  workspace: Workspace,
  beads: readonly ReviewedBead[],
  names: readonly string[],
): Attention[] {
  const titles = new Map(beads.map(({ session, id, title }) => [beadRef(session, id), title]));
  const open = Object.values(decisionLog(workspace).read().byId).filter(({ status }) => status === 'open');
  return open.flatMap((decision) => {
    const { session, bead_id } = decision;
    if (!session || !bead_id) return !session || names.includes(session) ? attentionTo(decision) : [];
    const title = titles.get(beadRef(session, bead_id));
    return title === undefined ? [] : attentionTo(decision, title);
  });
}

/**
 * Warns if `.intent/` has uncommitted changes. A run does not commit the logs, and without them CI would see
 * an older state in a pull request.
 */
async function uncommittedLogs(
  repository: Repository | undefined,
  { root, dir }: Workspace,
): Promise<string[]> {
  if (!repository || relative(root, dir) !== '.intent') return [];
  const args = ['--no-optional-locks', '--literal-pathspecs', 'status', '--porcelain', '--'];
  const { stdout } = await repository.git.attempt([...args, `${repository.prefix}.intent`]);
  return stdout.length > 0
    ? ['.intent/ has uncommitted changes. Commit them with the work, so that CI sees them.']
    : [];
}

export async function reviewWork(ctx: Context, request: ReviewRequest = {}): Promise<Review> {
  const workspace = locate(ctx);
  const repository =
    request.since === undefined
      ? await repositoryOf(ctx, workspace)
      : await requireRepository(workspace.root, ctx.env, '--since');
  const warnings = uncommittedLogs(repository, workspace);
  const sessions: Review['sessions'] = [];
  const all: BeadWork[][] = [];
  for (const session of await openSessions(ctx, request.session)) {
    const spec = await specOf(ctx, session);
    sessions.push({ name: session.name, goal: spec.goal });
    all.push(workOn(session, inSpecOrder(session, spec)));
  }
  // A bead that has left the plan still counts for what it cost and changed.
  const live = all.flat().filter(({ bead, history }) => !bead.retired || history.attempts.length > 0);
  const placed = await withCommits(repository, live);
  const works =
    repository && request.since !== undefined ? await since(repository, request.since, placed) : placed;

  const beads = works.map(review);
  const needs = works.flatMap(({ session, bead, history }, at) =>
    attentionFor(session, bead, beads[at] as ReviewedBead, history),
  );
  const names = sessions.map(({ name }) => name);
  const shown = new Set(beads.map(({ session }) => session));
  return {
    sessions: request.since === undefined ? sessions : sessions.filter(({ name }) => shown.has(name)),
    since: request.since,
    attention: mostPressingFirst([...needs, ...openDecisions(workspace, beads, names)]),
    beads,
    runs: runsOf(beads),
    duration_ms: timeOf(beads),
    usage: totalUsage(beads.map(({ usage }) => usage)),
    warnings: await warnings,
  };
}

/** What a review says of one bead. */
export async function reviewBead(ctx: Context, ref: BeadRef): Promise<ReviewedBead> {
  const { session, bead } = await readBead(ctx, ref);
  const repository = await repositoryOf(ctx, session.workspace);
  const [work] = await withCommits(repository, workOn(session, [bead]));
  return review(work as BeadWork);
}
