import { basename } from 'node:path';
import { listSessions, locate } from '../adapters/store/workspace.js';
import { getStatus, type StatusReport } from '../app/beads/status.js';
import { openSessions } from '../app/store/session.js';
import { nextStep } from '../domain/beads/next-step.js';
import type { Context } from '../domain/context.js';
import { decisionTitle } from '../domain/decisions/types.js';
import { cardOf } from './card-view.js';

export function projectView(ctx: Context) {
  const workspace = locate(ctx);
  return { name: basename(workspace.root), sessions: listSessions(workspace) };
}

/**
 * The session that a suggested next command is about. The command's bead id cannot tell, since two sessions
 * may hold the same id.
 */
function sessionBehind(next: string | undefined, { sessions, beads }: StatusReport): string | undefined {
  const owner = sessions.find((summary) => {
    const own = beads.filter(({ session }) => session === summary.name);
    return nextStep({ sessions: [summary], beads: own, decisions: [] }) === next;
  });
  return next && owner?.name;
}

export async function boardView(ctx: Context, name?: string) {
  const report = await getStatus(ctx, name);
  const sessions = await openSessions(ctx, name);
  const next = nextStep(report);
  return {
    sessions: report.sessions,
    cards: sessions.flatMap((session) =>
      report.beads.filter((bead) => bead.session === session.name).map((bead) => cardOf(session, bead)),
    ),
    decisions: report.decisions.map((decision) => ({ ...decision, title: decisionTitle(decision) })),
    workers: report.workers,
    next,
    next_session: sessionBehind(next, report),
  };
}

export type ProjectView = ReturnType<typeof projectView>;
export type BoardView = Awaited<ReturnType<typeof boardView>>;
