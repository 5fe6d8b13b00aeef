import { basename } from 'node:path';
import { listSessions, locate } from '../adapters/store/workspace.js';
import { beadHistory } from '../app/history.js';
import { type BeadRef, openSessions, recentReports } from '../app/session.js';
import { showBead } from '../app/show.js';
import { getStatus } from '../app/status.js';
import { criterionOf } from '../domain/checks.js';
import type { Context } from '../domain/context.js';
import { decisionTitle } from '../domain/decision/types.js';
import { nextStep } from '../domain/next-step.js';
import { findingsIn } from '../domain/regenerate/marks.js';
import { type Bead, decisionsOn, isOpen } from '../domain/state.js';
import { oneLine } from '../domain/text.js';

/** What a card needs. A whole bead is several times the size. */
function card(bead: Bead, cause: string) {
  const { id, session, status, revision, requires, waiting_on, files, gated, verified, failures } = bead;
  return {
    ...{ id, session, status, revision, requires, waiting_on, files, gated, verified, failures },
    title: oneLine(bead.title, 300),
    open: isOpen(status),
    score: bead.quality.overall,
    claimed_by: bead.claim?.actor,
    waived: bead.waiver !== undefined,
    cause: oneLine(cause),
  };
}

export function projectView(ctx: Context) {
  const workspace = locate(ctx);
  return { name: basename(workspace.root), sessions: listSessions(workspace) };
}

export async function boardView(ctx: Context, name?: string) {
  const report = await getStatus(ctx, name);
  const sessions = await openSessions(ctx, name);
  const causeOf = ({ id, session, status }: Bead) => {
    const owner = ['failed', 'blocked'].includes(status) && sessions.find((one) => one.name === session);
    const last = owner ? recentReports(owner, id, 1)[0]?.record : undefined;
    const asked = owner ? decisionsOn(owner, id).find(({ answer }) => !answer) : undefined;
    return last?.error?.message || last?.reason || last?.blocked_by?.details || asked?.prompt || '';
  };
  return {
    sessions: report.sessions,
    cards: report.beads.map((bead) => card(bead, causeOf(bead))),
    decisions: report.decisions.map((decision) => ({ ...decision, title: decisionTitle(decision) })),
    workers: report.workers,
    next: nextStep(report),
  };
}

/** A revision as lines, for the page to compare with the one before. */
function linesOf(bead: Bead): string[] {
  const fields = {
    ...{ title: bead.title, what: bead.what === bead.title ? '' : bead.what, why: bead.why },
    example: bead.input_example && `${bead.input_example} -> ${bead.output_example}`,
    check: bead.checks.map((check) => `${criterionOf(check)} (${check.role})`),
    ...{ 'done when': bead.done_when, file: bead.files, requires: bead.requires },
    ...{ 'must return': bead.must_return, 'must not': bead.must_not, 'edge case': bead.edge_cases },
    ...{ effort: bead.effort, priority: String(bead.priority), retired: bead.retired ? 'yes' : '' },
    cause: bead.lesson?.root_cause ?? '',
    ...Object.fromEntries(
      findingsIn(bead.lesson).map(({ heading, items }) => [heading.toLowerCase(), items]),
    ),
  };
  return Object.entries(fields).flatMap(([name, value]) =>
    [value].flat().flatMap((text) => (text ? `${name}: ${text}` : [])),
  );
}

export async function storyView(ctx: Context, ref: BeadRef) {
  const [{ revisions, ...history }, { brief }] = [await beadHistory(ctx, ref), await showBead(ctx, ref)];
  return {
    ...history,
    brief,
    revisions: revisions.map((bead) => {
      const { revision, at, actor, origin, quality } = bead;
      return { revision, at, actor, origin, score: quality.overall, lines: linesOf(bead) };
    }),
  };
}

export type ProjectView = ReturnType<typeof projectView>;
export type BoardView = Awaited<ReturnType<typeof boardView>>;
export type StoryView = Awaited<ReturnType<typeof storyView>>;
export type Card = BoardView['cards'][number];
