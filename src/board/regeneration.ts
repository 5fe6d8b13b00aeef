import { resolveDecision } from '../app/decisions/index.js';
import { regenerateBeads, type RegenerateResult } from '../app/regenerate/index.js';
import { beadIn, openSession, type Session } from '../app/store/session.js';
import { decisionsOn, revisionsOf, statusOf, trackOf } from '../domain/beads/state.js';
import type { Context } from '../domain/context.js';
import { TRY_AGAIN } from '../domain/decisions/rules.js';
import { shortList } from '../domain/text.js';

const MOST_NAMED = 3;

function named(beads: { id: string }[]): string {
  const ids = beads.map(({ id }) => id);
  return shortList(ids, MOST_NAMED);
}

interface Request {
  session: string;
  ids?: string[];
  strategy?: string;
}

export interface Regeneration {
  regenerated: number;
  /** The beads that went to a person, or still wait for one. */
  asked: number;
  /** Sentences that explain any part of the result which the person would not expect. */
  notes: string[];
}

/** Says why a bead that was asked for got no revision. */
function reasonsLeftOut(session: Session, request: Request, result: RegenerateResult): string[] {
  const revised = new Set(result.regenerated.map(({ bead_id }) => bead_id));
  const blocked = () => revisionsOf(session).filter((bead) => statusOf(session, bead) === 'blocked');
  const wanted = request.ids?.map((id) => beadIn(session, id)) ?? blocked();
  const left = wanted.filter(({ id }) => !revised.has(id));
  const waiting = left.filter(({ id }) => decisionsOn(session, id).some(({ answer }) => !answer));
  if (waiting.length > 0) return [`Answer the Inbox's question about ${named(waiting)} first.`];
  return revised.size === 0 ? ['There is no new failure or block to learn from.'] : [];
}

/** Notes on the new revisions and beads that score under the gate, which no agent will be given. */
function gateNotes(session: Session, { regenerated, created }: RegenerateResult): string[] {
  const gated = [...regenerated.map(({ bead }) => bead), ...created].filter((bead) => bead.gated);
  if (gated.length === 0) return [];
  const wasWaived = gated.some(({ id }) => trackOf(session, id).waiver);
  const why = wasWaived ? ', since a waiver covers only one revision' : '';
  return [`The gate now stops ${named(gated)}${why}. Edit or waive what it stops.`];
}

/** Regenerates from the reports alone, since no route of the board runs a check. */
export async function regenerate(ctx: Context, request: Request): Promise<Regeneration> {
  const result = await regenerateBeads(ctx, { ...request, experiments: false });
  const session = await openSession(ctx, request.session);
  return {
    regenerated: result.regenerated.length,
    asked: result.stuck.length + result.waiting.length,
    notes: [...reasonsLeftOut(session, request, result), ...gateNotes(session, result), ...result.warnings],
  };
}

/** Answers a decision. "Try again" for a stuck bead also regenerates it, as that option promises. */
export async function answer(ctx: Context, id: string, given: { choice: string; note?: string }) {
  const decision = await resolveDecision(ctx, id, given);
  const { type, report, session, bead_id } = decision;
  const isRetry = type === 'stuck' && report && decision.answer?.choice === TRY_AGAIN;
  const regeneration =
    isRetry && session && bead_id ? await regenerate(ctx, { session, ids: [bead_id] }) : undefined;
  return { ...decision, regeneration };
}

export type AnswerReply = Awaited<ReturnType<typeof answer>>;
