import { objectIn } from '../../domain/agents/json-reply.js';
import { idMinter } from '../../domain/beads/ids.js';
import { type Bead, isOpen, statusOf, trackOf, viewBead } from '../../domain/beads/state.js';
import { checksDigest } from '../../domain/checks/index.js';
import type { Context } from '../../domain/context.js';
import { EXIT, IntentError } from '../../domain/errors.js';
import { withoutHidden } from '../../domain/proof/hidden.js';
import { beadsOfParts, readParts, splitPrompt } from '../../domain/replan/parts.js';
import type { Revision } from '../../domain/shapes/bead.js';
import type { Profile } from '../../domain/shapes/spec.js';
import type { BeadChange } from '../../domain/store/bead-log.js';
import { type AgentChoice, askAgent, namesAgent } from '../agents/ask.js';
import { draftRelease } from '../beads/claim.js';
import { findBead, readBead } from '../beads/find.js';
import { assertLive, assertNotUnderRunner } from '../beads/gate.js';
import {
  actorOf,
  appendFeedback,
  beadIn,
  type BeadRef,
  reviseBeads,
  type Session,
  specOf,
} from '../store/session.js';
import { assertAgentMayRevise, limitAgent } from './agent-edits.js';

export interface SplitRequest extends BeadRef, AgentChoice {
  /**
   * In order. Each is a line (`title`, `title: input -> output`, or the id of one of the bead's checks), or
   * `{title, what, examples, checks, files, done_when}`. With none and no agent, each check makes a part.
   */
  parts?: unknown;
  /**
   * Set when the agent that works on the bead gives the parts. They are then vetted in the same way as parts
   * that come from the agent named in `agent`.
   */
  from_agent?: boolean;
  dry_run?: boolean;
  actor?: string;
}

export interface SplitResult {
  bead: Bead;
  parts: Bead[];
  dry_run: boolean;
  warnings: string[];
}

function assertSplittable(session: Session, bead: Revision): void {
  assertLive(bead);
  if (bead.part_of) {
    const fix = `Give ${bead.part_of} more parts with \`intent bead split ${bead.part_of}\`, and remove this one.`;
    throw new IntentError('already_a_part', `${bead.id} is itself a part of ${bead.part_of}.`, fix);
  }
  const status = statusOf(session, bead);
  if (isOpen(status)) return;
  const fix =
    status === 'skipped'
      ? `Put it back first, with \`intent bead release ${bead.id}\`.`
      : `Add further work with \`intent bead add ${session.name}\`.`;
  throw new IntentError('not_open', `${bead.id} is ${status}, so there is nothing to split.`, fix);
}

async function agentsParts(ctx: Context, session: Session, bead: Revision, choice: AgentChoice) {
  ctx.progress(`Asking the agent for the parts of ${bead.id}.`);
  const prompt = splitPrompt(withoutHidden(bead, trackOf(session, bead.id).revealed));
  const { answer } = await askAgent(ctx, { ...choice, prompt });
  const parts = objectIn(answer)?.parts;
  if (Array.isArray(parts)) return parts;
  const fix = 'Try again, or give the parts yourself with --part.';
  throw new IntentError('agent_failed', "The agent's answer holds no list of parts.", fix, EXIT.unavailable);
}

/** The parts, and then the revision that makes the split bead wait for them. */
function planSplit(session: Session, parent: Revision, given: unknown, profile: Profile, isAgents: boolean) {
  assertSplittable(session, parent);
  const mint = idMinter(session.name, session.heads, Math.random);
  const drafts = beadsOfParts(parent, readParts(parent, given, profile), profile, mint);
  const parts = drafts.map((bead) => (isAgents ? limitAgent(session, bead) : { bead, warnings: [] }));
  const ids = drafts.map(({ id }) => id);
  const origin = { kind: 'edit', reason: `it was split into ${ids.join(', ')}` } as const;
  const waiting = { ...parent, requires: [...parent.requires, ...ids], origin };
  const changes: BeadChange[] = [...parts.map(({ bead }) => ({ bead })), { bead: waiting }];
  return { ids, changes, warnings: parts.flatMap(({ warnings }) => warnings) };
}

/** The session as it would be with these revisions. */
function withRevisions(session: Session, changes: readonly BeadChange[]): Session {
  const heads = { ...session.heads };
  for (const { bead } of changes) {
    const id = bead.id.toUpperCase();
    const revision = (heads[id]?.bead.revision ?? 0) + 1;
    heads[id] = { bead: { ...bead, revision }, checks_digest: checksDigest(bead.checks) };
  }
  return { ...session, heads };
}

/**
 * Releases the split bead, since it is judged only while it is pending. Its claim's baseline is kept, so that
 * the verdict covers all the work, including what was done before the split.
 */
async function handOver(ctx: Context, session: Session, id: string, actor: string): Promise<Session> {
  const released = await appendFeedback(ctx, session, (current) => {
    const parent = beadIn(current, id);
    return statusOf(current, parent) === 'pending'
      ? []
      : [draftRelease(current, parent, actor, 'It was split.')];
  });
  return released.session;
}

/**
 * Splits a bead into parts that must be done before it. The bead keeps its checks, and the beads that
 * required it still do.
 */
export async function splitBead(ctx: Context, request: SplitRequest): Promise<SplitResult> {
  assertNotUnderRunner(ctx, 'split a bead');
  const { from_agent = false, dry_run = false } = request;
  const asksAgent = namesAgent(request);
  if (asksAgent && request.parts !== undefined)
    throw new IntentError('usage', 'You gave the parts, and also asked an agent for them.', 'Choose one.');
  const found = await (dry_run ? readBead : findBead)(ctx, request);
  const { id } = found.bead;
  const actor = actorOf(ctx, request.actor);
  const { profile } = await specOf(ctx, found.session);
  assertSplittable(found.session, found.bead);
  const given = asksAgent ? await agentsParts(ctx, found.session, found.bead, request) : request.parts;

  const planIn = (current: Session) => {
    if (from_agent) assertAgentMayRevise(current, beadIn(current, id), actor);
    return planSplit(current, beadIn(current, id), given, profile, from_agent || asksAgent);
  };
  let plan = planIn(found.session);
  let session = withRevisions(found.session, plan.changes);
  if (!dry_run) {
    const revise = (current: Session) => {
      plan = planIn(current);
      return plan.changes;
    };
    session = await handOver(ctx, await reviseBeads(ctx, found.session, revise, actor), id, actor);
  }
  const parts = plan.ids.map((part) => viewBead(session, beadIn(session, part)));
  const gated = parts
    .filter((part) => part.gated)
    .map(
      (part) =>
        `${part.id} does not pass the quality gate yet. \`intent quality ${session.name} --fix\` helps.`,
    );
  return {
    bead: viewBead(session, beadIn(session, id)),
    parts,
    dry_run,
    warnings: [...plan.warnings, ...gated],
  };
}
