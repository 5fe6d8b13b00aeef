// A bead that was split is judged when the last of its parts is completed.
import { headCommit } from '../../adapters/git/head-commit.js';
import { draftReport, JUDGED_AFTER_PARTS } from '../../domain/beads/report.js';
import {
  revisionOf,
  revisionsOf,
  type SessionState,
  statusOf,
  trackOf,
  waitingOn,
} from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import type { Revision } from '../../domain/shapes/bead.js';
import type { Spec } from '../../domain/shapes/spec.js';
import { unique } from '../../domain/text.js';
import type { Auditor } from '../proof/auditor.js';
import { appendFeedback, beadIn, type Session, specOf } from '../store/session.js';

/**
 * The split beads that are ready to be judged: they wait for no other bead, and one of their parts has a
 * newer report than they do.
 */
export function finishedParents(state: SessionState): Revision[] {
  const position = ({ id }: Revision) => trackOf(state, id).recent.at(-1) ?? 0;
  const parts = revisionsOf(state).filter(({ part_of }) => part_of !== undefined);
  const parents = unique(parts.flatMap(({ part_of = '' }) => revisionOf(state, part_of) ?? []));
  return parents.filter(
    (parent) =>
      statusOf(state, parent) === 'pending' &&
      waitingOn(state, parent).length === 0 &&
      parts.some((part) => part.part_of === parent.id && position(part) > position(parent)),
  );
}

interface ParentJudging {
  root: string;
  spec: Spec;
  actor: string;
  /** Gives the auditor for the next bead, in place of the config's. */
  auditor?(): Auditor | undefined;
}

/**
 * Gives each of these beads the usual verdict on the files in `root`, records it, and returns the updated
 * session.
 */
export async function judgeParents(
  ctx: Context,
  session: Session,
  parents: readonly Revision[],
  { root, spec, actor, auditor }: ParentJudging,
): Promise<Session> {
  const { judge, requestFor } = await import('../proof/index.js');
  let current = session;
  for (const parent of parents) {
    const request = requestFor(current, parent, spec);
    const verdict = await judge(ctx, {
      ...request,
      checkout: { ...request.checkout, root },
      auditor: auditor ? auditor() : request.auditor,
      recorded: true,
    });
    const findings = { ...verdict, reason: JUDGED_AFTER_PARTS };
    const commit = await headCommit(root);
    ({ session: current } = await appendFeedback(ctx, current, ({ now }) => [
      draftReport(parent, findings, { actor, commit, now }),
    ]));
  }
  return current;
}

/**
 * Judges the split bead `id` if its last part has just been completed, and returns messages about the
 * outcome. Call it after the part's own report has been stored.
 */
export async function judgeAfterPart(
  ctx: Context,
  session: Session,
  id: string,
  actor: string,
): Promise<string[]> {
  const parents = finishedParents(session).filter((parent) => parent.id === id);
  if (parents.length === 0) return [];
  try {
    const where = { root: session.workspace.root, spec: await specOf(ctx, session), actor };
    const after = await judgeParents(ctx, session, parents, where);
    return [
      `It was the last part of ${id}, which has been judged and is ${statusOf(after, beadIn(after, id))}.`,
    ];
  } catch (error) {
    if (!(error instanceof IntentError)) throw error;
    return [
      `It was the last part of ${id}, which could not be judged, so report on that too. ${error.message}`,
    ];
  }
}
