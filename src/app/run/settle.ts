import * as v from 'valibot';
import { draftReport, recordHeader } from '../../domain/beads/report.js';
import { decisionsOn, statusOf, trackOf } from '../../domain/beads/state.js';
import { lostChecks, withChecks } from '../../domain/checks/index.js';
import type { Context } from '../../domain/context.js';
import { EXIT, IntentError } from '../../domain/errors.js';
import { asFinished } from '../../domain/proof/terms.js';
import { refused, tampered } from '../../domain/run/refusal.js';
import type { AttemptOrder, AttemptReport, AttemptResult, Fault } from '../../domain/shapes/attempt.js';
import type { Revision } from '../../domain/shapes/bead.js';
import { Json, Name, parseShape, Text, Texts } from '../../domain/shapes/common.js';
import type { AttemptRecord } from '../../domain/shapes/feedback.js';
import type { FeedbackDraft } from '../../domain/store/feedback-log.js';
import { requestDecision } from '../decisions/index.js';
import { appendFeedback, beadIn, reload, reviseBeads, type Session } from '../store/session.js';
import type { Integrator } from './interfaces.js';

const Question = v.strictObject({
  prompt: Name,
  type: v.nullish(Text),
  options: v.optional(Texts),
  context: v.optional(Json),
});

/** How an attempt ended. Only `judged` leaves a report; the others give the bead back. */
export type AttemptEnding =
  | { kind: 'judged'; outcome: AttemptReport; commit: string }
  | { kind: 'waiting' | 'held' | 'dropped'; why: string }
  | { kind: 'fault'; why: string; fault: Fault };

export interface SettleContext {
  ctx: Context;
  session: Session;
  integrator: Integrator;
  actor: string;
  /** When the run that made the attempt started. */
  run: string;
  /** The beads that a change must not break. */
  finished(current: Session): Revision[];
}

/** Stores the agent's questions. Gives the reason if one is refused. */
async function ask(
  { ctx, session }: SettleContext,
  { bead }: AttemptOrder,
  result: AttemptResult,
): Promise<string | undefined> {
  const known = decisionsOn(reload(ctx, session), bead.id).filter(({ status }) => status === 'open');
  try {
    for (const text of result.questions) {
      const where = {
        code: 'bad_decision',
        source: 'Its JSON',
        fix: 'Give prompt, and optionally type, options and context.',
      };
      const question = parseShape(Question, JSON.parse(text), where);
      if (known.some(({ prompt }) => prompt === question.prompt)) continue;
      known.push(
        await requestDecision(ctx, {
          ...question,
          bead: bead.id,
          session: session.name,
          actor: result.agent,
        }),
      );
    }
    return undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return `It is not JSON: ${error.message}`;
    if (error instanceof IntentError && error.exit === EXIT.usage) return `${error.message} ${error.fix}`;
    throw error;
  }
}

/** Puts back the checks that the bead lost while an agent held it. Says whether there were any. */
async function restoreChecks(
  { ctx, session, actor }: SettleContext,
  { bead }: AttemptOrder,
): Promise<boolean> {
  if (lostChecks(bead.checks, beadIn(reload(ctx, session), bead.id).checks).length === 0) return false;
  const origin = { kind: 'edit', reason: 'its checks were changed while an agent held it' } as const;
  const plan = (current: Session) => {
    const now = beadIn(current, bead.id);
    // Restore the original list instead of merging the two, since a replacement check would contradict the
    // check that it replaced.
    return [{ bead: { ...now, checks: withChecks([], bead.checks), done_when: bead.done_when, origin } }];
  };
  await reviseBeads(ctx, session, plan, actor);
  return true;
}

async function endingOf(
  settleContext: SettleContext,
  order: AttemptOrder,
  result: AttemptResult,
): Promise<AttemptEnding> {
  const { ctx, session, integrator } = settleContext;
  const { id } = order.bead;
  const failed = (outcome: AttemptReport): AttemptEnding => ({
    kind: 'judged',
    outcome,
    commit: order.base ?? '',
  });
  if (await restoreChecks(settleContext, order)) return failed(tampered([`the checks of ${id}`]));
  if (result.fault) return { kind: 'fault', why: result.fault.message, fault: result.fault };
  if (result.findings?.evidence?.kind === 'tampered') return failed(result.findings);
  const objection = await ask(settleContext, order, result);
  const current = reload(ctx, session);
  const open = decisionsOn(current, id).find(({ status }) => status === 'open');
  if (open) return { kind: 'waiting', why: `waits for decision ${open.id}: ${open.prompt}` };
  if (objection) return failed(refused(`The INTENT_DECISION line was refused. ${objection}`));
  const status = statusOf(current, beadIn(current, id));
  if (['blocked', 'skipped', 'retired'].includes(status)) return { kind: 'dropped', why: `is now ${status}` };
  if (!result.findings) return { kind: 'waiting', why: 'has an answer to its question' };
  if (result.held) return { kind: 'held', why: result.held };
  if (result.findings.result === 'failed') {
    const fault = await integrator.faultBehind?.(order, result);
    return fault ? { kind: 'fault', why: fault.message, fault } : failed(result.findings);
  }
  const finished = settleContext.finished(current).map((bead) => asFinished(current, bead));
  const landing = await integrator.land(order, result, finished);
  return 'held' in landing ? { kind: 'held', why: landing.held } : { kind: 'judged', ...landing };
}

export function draftAttempt(
  { actor, run }: Pick<SettleContext, 'actor' | 'run'>,
  { bead, token }: AttemptOrder,
  { agent, duration_ms, note, usage }: AttemptResult,
  result: AttemptRecord['result'],
  now: Date,
): FeedbackDraft {
  const record = {
    ...recordHeader(bead, actor, now),
    token,
    run,
    agent,
    result,
    duration_ms,
    note,
    usage,
  } as const;
  return { kind: 'attempt', record };
}

/** Merges an attempt's work if it passed, and records all that came of it in one append. */
export async function settle(
  settleContext: SettleContext,
  order: AttemptOrder,
  result: AttemptResult,
): Promise<AttemptEnding> {
  const { ctx, session, actor } = settleContext;
  const { bead } = order;
  const ending = await endingOf(settleContext, order, result);
  const outcome = ending.kind === 'judged' ? ending.outcome.result : 'released';
  await appendFeedback(ctx, session, (current) => {
    const { now } = current;
    const drafts: FeedbackDraft[] = [
      ...(result.baseline
        ? [{ kind: 'baseline' as const, record: { ...recordHeader(bead, actor, now), ...result.baseline } }]
        : []),
      ...result.routes.map((route) => ({
        kind: 'route' as const,
        record: { ...recordHeader(bead, actor, now), ...route },
      })),
      draftAttempt(settleContext, order, result, outcome, now),
    ];
    if (ending.kind === 'judged')
      return [
        ...drafts,
        draftReport(bead, ending.outcome, { actor: `${actor}:${result.agent}`, now, commit: ending.commit }),
      ];
    if (trackOf(current, bead.id).claim?.actor !== actor) return drafts;
    return [
      ...drafts,
      { kind: 'release', record: { ...recordHeader(bead, actor, now), reason: ending.why.slice(0, 2000) } },
    ];
  });
  return ending;
}
