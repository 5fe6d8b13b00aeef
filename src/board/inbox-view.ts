import { listDecisions } from '../app/decisions/index.js';
import { workOn } from '../app/review/work.js';
import { openSessions, type Session } from '../app/store/session.js';
import { revisionsOf } from '../domain/beads/state.js';
import type { Context } from '../domain/context.js';
import { decisionTitle } from '../domain/decisions/types.js';
import { attentionFor } from '../domain/review/attention.js';
import { reviewedBead } from '../domain/review/review.js';

const MOST_ANSWERED = 100;

/** The beads that only a person's approval settles: doubted ones, and manual ones that are due. */
function waitingBeads(session: Session) {
  return workOn(session, revisionsOf(session)).flatMap(({ bead, history }) => {
    const reviewed = reviewedBead(session, bead, history, []);
    const { id, title, report } = reviewed;
    return attentionFor(session, bead, reviewed, history)
      .filter(({ kind }) => kind === 'doubted' || kind === 'manual')
      .map(({ kind, message }) => ({ id, session: session.name, title, report, kind, message }));
  });
}

/** What waits for a person in the whole project, and the latest answers. A decision needs no session. */
export async function inboxView(ctx: Context) {
  const decisions = listDecisions(ctx).map((decision) => ({ ...decision, title: decisionTitle(decision) }));
  const answered = decisions
    .flatMap(({ id, title, session, bead_id, answer }) =>
      answer ? { id, title, session, bead_id, answer } : [],
    )
    .sort((a, b) => b.answer.at.localeCompare(a.answer.at));
  return {
    decisions: decisions.filter(({ status }) => status === 'open'),
    beads: (await openSessions(ctx)).flatMap(waitingBeads),
    answered: answered.slice(0, MOST_ANSWERED),
    earlier_answers: Math.max(0, answered.length - MOST_ANSWERED),
  };
}

export type InboxView = Awaited<ReturnType<typeof inboxView>>;
export type OpenDecision = InboxView['decisions'][number];
export type WaitingBead = InboxView['beads'][number];
export type AnsweredDecision = InboxView['answered'][number];
