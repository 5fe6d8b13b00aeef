import { inSpecOrder } from '../../domain/beads/order.js';
import {
  type Bead,
  doubtWarnings,
  isCompleted,
  revisionsOf,
  statusOf,
  viewBead,
} from '../../domain/beads/state.js';
import { planSync } from '../../domain/beads/sync.js';
import type { Context } from '../../domain/context.js';
import { importedStates, type Restated } from '../../domain/import/states.js';
import { strandedIn, strandingWarnings } from '../../domain/replan/stranded.js';
import type { Revision } from '../../domain/shapes/bead.js';
import { ignoredStoreWarnings } from '../store/ignored-store.js';
import {
  actorOf,
  appendFeedback,
  beadIn,
  openSession,
  reviseBeads,
  type Session,
  specOf,
} from '../store/session.js';

export interface BeadList {
  session: string;
  beads: Bead[];
  /** The ids that this call added, revised and retired. */
  changes: { added: string[]; revised: string[]; retired: string[] };
  /** What those changes mean for work that was finished, removed or waiting. */
  warnings: string[];
}

/**
 * Records the task states of an imported plan, such as done or skipped, in the feedback log. `restated` holds
 * the beads whose state has to be applied afresh, usually because the plan changed it.
 */
async function adoptImportedStates(ctx: Context, session: Session, restated: Restated): Promise<Session> {
  const plan = (current: Session) => importedStates(current, restated, actorOf(ctx));
  return plan(session).length === 0 ? session : (await appendFeedback(ctx, session, plan)).session;
}

function consequences(session: Session, { revised }: BeadList['changes'], restated: Restated): string[] {
  const beads = revised.map((id) => beadIn(session, id));
  const stillRemoved = beads
    .filter(({ removed }) => removed)
    .map(
      ({ id }) =>
        `${id} has changed in the spec, and stays removed. \`intent bead remove ${id} --undo\` brings it back.`,
    );
  const skipped = [...restated.keys()].filter((id) => statusOf(session, beadIn(session, id)) === 'skipped');
  const strandedBy = skipped.length > 0 ? strandedIn(session) : () => [];
  return [
    ...beads.flatMap((bead) => doubtWarnings(session, bead)),
    ...stillRemoved,
    ...skipped.flatMap((id) => strandingWarnings(id, strandedBy(id))),
  ];
}

async function applySpec(ctx: Context, opened: Session, keepFinished = false) {
  let session = opened;
  const spec = await specOf(ctx, session);
  const changes: BeadList['changes'] = { added: [], revised: [], retired: [] };
  const restated: Restated = new Map();
  const plan = (current: Session) => planSync(current.name, spec, current.heads, Math.random);

  // With nothing to change, no lock is taken, so the list works on a read-only checkout.
  if (revisionsOf(session).length === 0 || plan(session).length > 0) {
    session = await reviseBeads(ctx, session, (current) => {
      const planned = plan(current);
      Object.assign(changes, { added: [], revised: [], retired: [] });
      for (const { bead } of planned) {
        const before: Revision | undefined = current.heads[bead.id]?.bead;
        if (!before) changes.added.push(bead.id);
        else if (bead.retired && !bead.removed) changes.retired.push(bead.id);
        else changes.revised.push(bead.id);
        const staysDone = keepFinished && bead.source?.state === 'done' && isCompleted(current, bead.id);
        if (staysDone || before?.source?.state !== bead.source?.state)
          restated.set(bead.id, before?.source?.state);
      }
      return planned;
    });
  }
  return { session: await adoptImportedStates(ctx, session, restated), spec, changes, restated };
}

/**
 * Generates a session's beads, or brings them in line with its edited spec.
 * With `keepFinished`, a task that its plan calls done stays completed even when it gains a check.
 */
export async function syncBeads(
  ctx: Context,
  name: string,
  { keepFinished = false } = {},
): Promise<BeadList> {
  const opened = await openSession(ctx, name);
  const { session, spec, changes, restated } = await applySpec(ctx, opened, keepFinished);
  const ignored = changes.added.length > 0 ? await ignoredStoreWarnings(ctx, session.workspace) : [];
  return {
    session: session.name,
    beads: inSpecOrder(session, spec).map((bead) => viewBead(session, bead)),
    changes,
    warnings: [...consequences(session, changes, restated), ...ignored],
  };
}

/** Generates the session's beads from its spec, appends them to its logs, and returns the updated session. */
export async function generateBeads(ctx: Context, session: Session): Promise<Session> {
  return (await applySpec(ctx, session)).session;
}

/** A warning, if the spec says something that the beads do not. */
export async function specDrift(ctx: Context, session: Session): Promise<string[]> {
  if (planSync(session.name, await specOf(ctx, session), session.heads, Math.random).length === 0) return [];
  return [`The spec has changes that the beads do not have. \`intent beads ${session.name}\` applies them.`];
}
