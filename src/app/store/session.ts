import { clearLeftovers } from '../../adapters/copy/scratch.js';
import { headCommit } from '../../adapters/git/head-commit.js';
import { userName } from '../../adapters/process/user.js';
import { readConfig } from '../../adapters/store/config-file.js';
import {
  type BeadLog,
  beadLog,
  type DecisionLog,
  decisionLog,
  type FeedbackLog,
  feedbackLog,
} from '../../adapters/store/logs.js';
import { readSpec } from '../../adapters/store/spec-file.js';
import {
  listSessions,
  locate,
  proofFolder,
  requireSession,
  type Workspace,
} from '../../adapters/store/workspace.js';
import { type SessionState, trackOf } from '../../domain/beads/state.js';
import { lostChecks } from '../../domain/checks/index.js';
import type { Context } from '../../domain/context.js';
import { unknownName } from '../../domain/errors.js';
import type { Revision } from '../../domain/shapes/bead.js';
import type { Config } from '../../domain/shapes/config.js';
import type { Report } from '../../domain/shapes/feedback.js';
import type { Spec } from '../../domain/shapes/spec.js';
import { type BeadChange, draftRevision } from '../../domain/store/bead-log.js';
import { type FeedbackDraft, latestSuccess } from '../../domain/store/feedback-log.js';
import { assertNotUnderRunner, underRunner } from '../beads/gate.js';

export interface Session extends SessionState {
  workspace: Workspace;
  config: Config;
  logs: { beads: BeadLog; feedback: FeedbackLog; decisions: DecisionLog };
}

/** Names a bead. The session is needed only when two sessions hold the id. */
export interface BeadRef {
  id: string;
  session?: string;
}

export function actorOf(ctx: Context, given?: string): string {
  return given || ctx.env.INTENT_ACTOR || ctx.env.USER || ctx.env.USERNAME || userName();
}

/** The session as its logs stand now. Only what has changed is read again. */
export function reload(
  ctx: Context,
  session: Pick<Session, 'name' | 'workspace' | 'config' | 'logs'>,
): Session {
  const { beads, feedback, decisions } = session.logs;
  const { threshold } = session.config;
  return {
    ...session,
    heads: beads.read(),
    tracks: feedback.read(),
    decisions: decisions.read(),
    now: ctx.now(),
    threshold,
  };
}

/** Opens a session that is known to exist. Pass `beads` if that log has been read already. */
export async function openIn(
  ctx: Context,
  workspace: Workspace,
  name: string,
  beads = beadLog(workspace, name),
) {
  if (!workspace.readOnly) clearLeftovers(proofFolder(workspace));
  const logs = { beads, feedback: feedbackLog(workspace, name), decisions: decisionLog(workspace) };
  return reload(ctx, { name, workspace, config: await readConfig(workspace), logs });
}

export async function openSession(ctx: Context, name: string): Promise<Session> {
  const workspace = locate(ctx);
  return openIn(ctx, workspace, requireSession(workspace, name));
}

/** The named session, or all of them. */
export async function openSessions(ctx: Context, name?: string): Promise<Session[]> {
  const names = name === undefined ? listSessions(locate(ctx)) : [name];
  return Promise.all(names.map((each) => openSession(ctx, each)));
}

/**
 * A copy of the session whose bead and feedback logs keep new records in memory, and write nothing to disk.
 */
export function unsavedCopy(session: Session): Session {
  const { beads, feedback, decisions } = session.logs;
  return { ...session, logs: { beads: beads.unsavedCopy(), feedback: feedback.unsavedCopy(), decisions } };
}

export const specOf = (ctx: Context, session: Session): Promise<Spec> =>
  readSpec(ctx, session.workspace, session.name);

export function beadIn(session: SessionState, id: string): Revision {
  const head = session.heads[id.trim().toUpperCase()];
  if (head) return head.bead;
  throw unknownName('bead', id, Object.keys(session.heads), `\`intent beads ${session.name}\` lists them.`);
}

/** A bead's last five reports, oldest first. */
export function recentReports(
  session: Session,
  id: string,
  most = Infinity,
): { key: string; record: Report }[] {
  const { feedback } = session.logs;
  const offsets = feedback.read()[id.toUpperCase()]?.recent ?? [];
  return offsets
    .slice(Math.max(0, offsets.length - most))
    .map((offset) => feedback.entryAt('feedback', offset));
}

/**
 * Stores the revisions that `plan` returns, and returns the updated session. `plan` runs while the log is
 * locked, and may give at most one revision for each bead.
 */
export async function reviseBeads(
  ctx: Context,
  session: Session,
  plan: (current: Session) => BeadChange[],
  actor = actorOf(ctx),
): Promise<Session> {
  let current = session;
  const commit = (await headCommit(session.workspace.root)) || undefined;
  const { state } = await session.logs.beads.append((heads) => {
    current = reload(ctx, session);
    const by = { at: current.now.toISOString(), actor, commit };
    const changes = plan(current);
    const loosens = ({ bead }: BeadChange) => {
      const before = heads[bead.id.toUpperCase()]?.bead;
      return (
        before && ((bead.retired && !before.retired) || lostChecks(before.checks, bead.checks).length > 0)
      );
    };
    if (underRunner(ctx) && changes.some(loosens)) assertNotUnderRunner(ctx, 'remove a check');
    return changes.map((change) => draftRevision(heads, change, by));
  });
  return { ...current, heads: state };
}

function withSuccessSeen(session: Session, draft: FeedbackDraft): FeedbackDraft {
  if (draft.kind !== 'feedback' || draft.record.result === 'success') return draft;
  const success = latestSuccess(trackOf(session, draft.record.bead_id));
  return { ...draft, record: { ...draft.record, after_success: success?.key ?? '' } };
}

/** Stores the reports, claims or waivers that `plan` decides on under the lock. */
export async function appendFeedback(
  ctx: Context,
  session: Session,
  plan: (current: Session) => FeedbackDraft[],
) {
  let current = session;
  const { written, state } = await session.logs.feedback.append(() => {
    current = reload(ctx, session);
    return plan(current).map((draft) => withSuccessSeen(current, draft));
  });
  return { session: { ...current, tracks: state } satisfies Session, written };
}
