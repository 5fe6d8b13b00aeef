// A bead that was split is judged when the last of its parts is completed.
import { headCommit } from '../adapters/git/head-commit.js';
import type { Context } from '../domain/context.js';
import { draftReport } from '../domain/report.js';
import type { Revision } from '../domain/shapes/bead.js';
import type { Spec } from '../domain/shapes/spec.js';
import { revisionOf, revisionsOf, type SessionState, statusOf, trackOf, waitingOn } from '../domain/state.js';
import { unique } from '../domain/text.js';
import { appendFeedback, type Session } from './session.js';

/** The split beads that wait for nothing more, and have not been reported on since their last part was. */
export function finishedWholes(state: SessionState): Revision[] {
  const position = ({ id }: Revision) => trackOf(state, id).recent.at(-1) ?? 0;
  const parts = revisionsOf(state).filter(({ part_of }) => part_of !== undefined);
  const wholes = unique(parts.flatMap(({ part_of = '' }) => revisionOf(state, part_of) ?? []));
  return wholes.filter(
    (whole) =>
      statusOf(state, whole) === 'pending' &&
      waitingOn(state, whole).length === 0 &&
      parts.some((part) => part.part_of === whole.id && position(part) > position(whole)),
  );
}

/** Gives each of these beads the usual verdict on the files in `root`, and records it. Gives the session after that. */
export async function judgeWholes(
  ctx: Context,
  session: Session,
  wholes: readonly Revision[],
  { root, spec, actor }: { root: string; spec: Spec; actor: string },
): Promise<Session> {
  const { judge, requestFor } = await import('./verdict/index.js');
  let current = session;
  for (const whole of wholes) {
    const request = requestFor(current, whole, spec);
    const verdict = await judge(ctx, { ...request, checkout: { ...request.checkout, root }, recorded: true });
    const findings = { ...verdict, reason: 'Judged when its last part was completed.' };
    const commit = await headCommit(root);
    ({ session: current } = await appendFeedback(ctx, current, ({ now }) => [
      draftReport(whole, findings, { actor, commit, now }),
    ]));
  }
  return current;
}
