// The changes that an agent may make to the plan by itself. `domain/replan/agent-limits.ts` holds the rules.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  activeClaim,
  type Bead,
  decisionsOn,
  isOpen,
  statusOf,
  viewForAgent,
} from '../../domain/beads/state.js';
import { planSync } from '../../domain/beads/sync.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { assertKeepsStartedWork, withinAgentLimits } from '../../domain/replan/agent-limits.js';
import type { BeadEdit } from '../../domain/replan/edit.js';
import type { Revision } from '../../domain/shapes/bead.js';
import type { Spec } from '../../domain/shapes/spec.js';
import { assertNotClaimedByOther, draftRelease } from '../beads/claim.js';
import { findBead } from '../beads/find.js';
import { assertLive, assertNotHeld, assertNotOnWorker, assertNotUnderRunner } from '../beads/gate.js';
import {
  actorOf,
  appendFeedback,
  beadIn,
  type BeadRef,
  openSession,
  type Session,
} from '../store/session.js';
import { addBead, editBead, type EditResult, type Reviser } from './edit.js';

/**
 * The changes that can only make a bead stricter. Its title, description and criteria are not among them,
 * since the verdict reads those.
 */
export interface Additions extends Pick<BeadEdit, 'examples' | 'files' | 'requires' | 'must_not'> {
  /** Commands that must exit 0. */
  checks?: string[];
  actor?: string;
}

export function limitAgent(session: Session, draft: Omit<Revision, 'revision'>) {
  return withinAgentLimits(session, draft, (path) => existsSync(resolve(session.workspace.root, path)));
}

export function assertAgentMayRevise(session: Session, bead: Revision, actor: string): void {
  assertLive(bead);
  const status = statusOf(session, bead);
  if (!isOpen(status))
    throw new IntentError('not_open', `${bead.id} is ${status}.`, 'File further work as a new bead.');
  assertNotHeld(bead.id, decisionsOn(session, bead.id));
  assertNotClaimedByOther(session, bead, actor);
}

/** Throws if an agent may not give an existing session this spec. */
export async function assertAgentMayReplace(ctx: Context, name: string, spec: Spec): Promise<void> {
  const session = await openSession(ctx, name);
  assertKeepsStartedWork(session, planSync(session.name, spec, session.heads, Math.random));
}

function editOf({ examples, files, requires, must_not, checks = [] }: Additions): BeadEdit {
  const commands = checks.map((run) => ({ kind: 'command' as const, run, expect: {} }));
  return { examples, files, requires, must_not, checks: commands };
}

/** Files work that an agent has come across as a new bead. */
export function fileBead(
  ctx: Context,
  request: Additions & Pick<BeadEdit, 'what' | 'done_when'> & { session: string; title: string },
): Promise<EditResult> {
  assertNotOnWorker(ctx, 'file a bead');
  const { session, title, what, done_when } = request;
  const reviser = { actor: actorOf(ctx, request.actor), vet: limitAgent };
  return addBead(ctx, session, { ...editOf(request), title, what, done_when }, reviser);
}

/**
 * Adds to an open bead that no other agent has claimed. `note` is appended to the bead's `why`, for whoever
 * works on it next.
 */
export function addToBead(
  ctx: Context,
  request: Additions & BeadRef & { note?: string },
): Promise<EditResult> {
  assertNotUnderRunner(ctx, 'edit a bead');
  const actor = actorOf(ctx, request.actor);
  const vet: Reviser['vet'] = (session, draft) => {
    assertAgentMayRevise(session, beadIn(session, draft.id), actor);
    const why = request.note ? `${draft.why}\n\nNote from ${actor}: ${request.note}` : draft.why;
    return limitAgent(session, { ...draft, why });
  };
  return editBead(ctx, request, editOf(request), undefined, { actor, vet });
}

/**
 * Ends an agent's own claim. The claim's baseline is kept, so that the agent cannot hide its changes by
 * releasing the bead and claiming it again.
 */
export async function releaseOwnClaim(
  ctx: Context,
  request: BeadRef & { reason?: string; actor?: string },
): Promise<{ bead: Bead }> {
  assertNotUnderRunner(ctx, 'release a bead');
  const found = await findBead(ctx, request);
  const actor = actorOf(ctx, request.actor);
  const { session } = await appendFeedback(ctx, found.session, (current) => {
    const bead = beadIn(current, request.id);
    assertLive(bead);
    assertNotClaimedByOther(current, bead, actor);
    if (activeClaim(current, bead.id)) return [draftRelease(current, bead, actor, request.reason)];
    const fix =
      'An agent ends only its own claim. A person can put any bead back with `intent bead release`.';
    throw new IntentError('not_claimed', `${bead.id} is ${statusOf(current, bead)}, and not claimed.`, fix);
  });
  return { bead: viewForAgent(session, beadIn(session, request.id)) };
}
