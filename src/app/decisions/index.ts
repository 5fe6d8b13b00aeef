import { setTimeout as sleep } from 'node:timers/promises';
import { findValidator, runValidator } from '../../adapters/decisions/validators.js';
import { type DecisionLog, decisionLog } from '../../adapters/store/logs.js';
import { locate, requireSession } from '../../adapters/store/workspace.js';
import { randomSuffix } from '../../domain/beads/ids.js';
import { isOpen, statusOf } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import {
  assertBuiltInRules,
  assertContext,
  assertRequiredFields,
  parseOptions,
  refusal,
  resolveChoice,
  SKIP,
} from '../../domain/decisions/rules.js';
import { type DecisionStats, summarise } from '../../domain/decisions/stats.js';
import { decisionType } from '../../domain/decisions/types.js';
import { EXIT, IntentError, oneOf, unknownName } from '../../domain/errors.js';
import type { DecisionRequest } from '../../domain/shapes/decision.js';
import type { Decision, Decisions } from '../../domain/store/decision-log.js';
import { findBead } from '../beads/find.js';
import { assertNotOnWorker, assertNotUnderRunner } from '../beads/gate.js';
import { actorOf } from '../store/session.js';

const POLL_MS = 100;

export interface DecisionQuestion {
  prompt: string;
  type?: string | null;
  context?: unknown;
  /** Each `Label` or `Label: description`. */
  options?: string[];
  /** The bead that must wait until the decision is answered. */
  bead?: string;
  session?: string;
  actor?: string;
}

export type DecisionDraft = Omit<DecisionRequest, 'v' | 'seq' | 'id' | 'at' | 'actor'> & { actor?: string };

const logOf = (ctx: Context) => decisionLog(locate(ctx));

function decisionIn({ byId }: Decisions, id: string): Decision {
  const decision = byId[id.trim().toUpperCase()];
  if (decision) return decision;
  throw unknownName('decision', id, Object.keys(byId), '`intent decision list` shows them.');
}

/**
 * Stores decisions without validating them. If a draft's `report` has already raised a decision, the existing
 * decision is returned and no second one is stored.
 */
export async function raiseDecisions(
  ctx: Context,
  drafts: DecisionDraft[],
  log: DecisionLog = logOf(ctx),
): Promise<Decision[]> {
  if (drafts.length === 0) return [];
  let ids: string[] = [];
  const { state } = await log.append(({ byId }) => {
    const raised = new Map(Object.values(byId).map(({ report, id }) => [report, id]));
    const taken = new Set(Object.keys(byId));
    ids = drafts.map(({ report }) => {
      let id = report && raised.get(report);
      if (id) return id;
      while (!id || taken.has(id)) id = `D-${randomSuffix(Math.random, 6)}`;
      taken.add(id);
      return id;
    });
    const at = ctx.now().toISOString();
    return drafts
      .map((draft, index) => ({ ...draft, id: ids[index] as string, actor: actorOf(ctx, draft.actor), at }))
      .filter(({ id }) => !byId[id])
      .map((record) => ({ kind: 'decision', record }));
  });
  return ids.map((id) => decisionIn(state, id));
}

export async function raiseDecision(ctx: Context, draft: DecisionDraft): Promise<Decision> {
  return (await raiseDecisions(ctx, [draft]))[0] as Decision;
}

/**
 * Stores a question for a person. A decision that has a type is validated first, and nothing is stored if it
 * is refused.
 */
export async function requestDecision(ctx: Context, question: DecisionQuestion): Promise<Decision> {
  const { prompt, context = {}, actor } = question;
  if (prompt.trim() === '')
    throw new IntentError('prompt_required', 'A decision needs a question.', 'Give it with --prompt.');
  assertContext(context);
  assertNotOnWorker(ctx, 'request a decision');
  const workspace = locate(ctx);
  const type = question.type ? decisionType(question.type) : undefined;
  if (type) {
    assertRequiredFields(type, context);
    const validator = findValidator(ctx, workspace, type.name);
    if (!validator) assertBuiltInRules(type, context);
    const objection = validator && (await runValidator(ctx, validator, workspace.root, context));
    if (objection) throw refusal(type, objection);
  }
  const options = parseOptions(question.options ?? [], context);
  const held =
    question.bead === undefined
      ? undefined
      : await findBead(ctx, { id: question.bead, session: question.session });
  const session = held?.session.name ?? (question.session && requireSession(workspace, question.session));
  return raiseDecision(ctx, {
    type: type?.name ?? null,
    prompt,
    options,
    context,
    session,
    bead_id: held?.bead.id,
    actor,
  });
}

export function listDecisions(ctx: Context, filter: { status?: string } = {}): Decision[] {
  const status = filter.status && oneOf('status', filter.status, ['open', 'resolved']);
  return Object.values(logOf(ctx).read().byId).filter((decision) => !status || decision.status === status);
}

export const showDecision = (ctx: Context, id: string): Decision => decisionIn(logOf(ctx).read(), id);

export const decisionStats = (ctx: Context): DecisionStats => summarise(listDecisions(ctx));

/** Answers a decision. Of two answers at once, the second gets `already_resolved`. */
export async function resolveDecision(
  ctx: Context,
  id: string,
  answer: { choice: string; note?: string; actor?: string },
): Promise<Decision> {
  assertNotUnderRunner(ctx, 'answer a decision');
  const log = logOf(ctx);
  decisionIn(log.read(), id);
  const { state } = await log.append((decisions) => {
    const decision = decisionIn(decisions, id);
    if (decision.answer) {
      const message = `${decision.id} was already answered by ${decision.answer.actor}: ${decision.answer.choice}.`;
      throw new IntentError(
        'already_resolved',
        message,
        'To change course, request a new decision.',
        EXIT.usage,
        { decision },
      );
    }
    const choice = resolveChoice(decision, answer.choice);
    const actor = actorOf(ctx, answer.actor);
    return [
      {
        kind: 'answer',
        record: { id: decision.id, choice, note: answer.note ?? '', actor, at: ctx.now().toISOString() },
      },
    ];
  });
  const decision = decisionIn(state, id);
  await skipIfGivenUp(ctx, decision);
  return decision;
}

/**
 * Marks a stuck bead as skipped when the person's answer is to skip it. Any answer unblocks the bead, so
 * without this it would go straight back to an agent.
 */
async function skipIfGivenUp(ctx: Context, { id, type, report, session, bead_id, answer }: Decision) {
  if (type !== 'stuck' || !report || !bead_id || answer?.choice !== SKIP) return;
  const found = await findBead(ctx, { id: bead_id, session });
  if (!isOpen(statusOf(found.session, found.bead))) return;
  const reason = answer.note || `Skipped in answer to ${id}`;
  const { reportStatus } = await import('../beads/report.js');
  const skip = { id: bead_id, session, status: 'skipped', reason, actor: answer.actor };
  const { warnings } = await reportStatus(ctx, skip);
  for (const warning of warnings) ctx.progress(`! ${warning}`);
}

export async function awaitDecision(ctx: Context, id: string, timeoutSeconds = Infinity): Promise<Decision> {
  if (!(timeoutSeconds >= 0))
    throw new IntentError('bad_timeout', 'A timeout cannot be negative.', 'Give it in seconds.');
  const log = logOf(ctx);
  const started = performance.now();
  for (;;) {
    const decision = decisionIn(log.read(), id);
    if (decision.answer) return decision;
    if (performance.now() - started >= timeoutSeconds * 1000) {
      const fix = `Wait again, or answer it with \`intent decision resolve ${decision.id} --choice CHOICE\`.`;
      throw new IntentError(
        'timeout',
        `${decision.id} is still open after ${timeoutSeconds} s.`,
        fix,
        EXIT.timeout,
        { decision },
      );
    }
    await sleep(POLL_MS, undefined, { signal: ctx.signal });
  }
}
