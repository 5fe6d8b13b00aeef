import { contentFrom, sharedEdgesOf } from '../../domain/beads/generate.js';
import { assertAcyclic } from '../../domain/beads/graph.js';
import { idMinter } from '../../domain/beads/ids.js';
import { changedFields } from '../../domain/beads/merge.js';
import { type Bead, doubtWarnings, revisionsOf, viewBead } from '../../domain/beads/state.js';
import { noteLoosening } from '../../domain/beads/sync.js';
import { lostChecks } from '../../domain/checks/index.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { applyEdit, type BeadEdit } from '../../domain/replan/edit.js';
import type { BeadContent, Revision } from '../../domain/shapes/bead.js';
import type { BeadChange } from '../../domain/store/bead-log.js';
import { findBead, withBeads } from '../beads/find.js';
import { assertLive } from '../beads/gate.js';
import { beadIn, type BeadRef, openSession, reviseBeads, type Session, specOf } from '../store/session.js';

export interface EditResult {
  bead: Bead;
  /** The fields that differ from the revision before. None if the edit changed nothing. */
  changed: (keyof BeadContent)[];
  warnings: string[];
}

type DraftedBead = BeadChange['bead'];

/** Who makes a revision. `vet` gives the revision as it may be stored, or throws. */
export interface Reviser {
  actor?: string;
  vet(session: Session, draft: DraftedBead): { bead: DraftedBead; warnings: string[] };
}

const PERSON: Reviser = { vet: (_session, bead) => ({ bead, warnings: [] }) };

function withKnownRequires(session: Session, edit: BeadEdit): BeadEdit {
  if (edit.title?.trim() === '')
    throw new IntentError('title_required', 'A bead needs a title.', 'Give one with --title.');
  const required = edit.requires?.map((id) => beadIn(session, id));
  required?.forEach(assertLive);
  return { ...edit, requires: required?.map(({ id }) => id) };
}

export async function addBead(
  ctx: Context,
  name: string,
  edit: BeadEdit & { title: string },
  { actor, vet }: Reviser = PERSON,
): Promise<EditResult> {
  const opened = await withBeads(ctx, await openSession(ctx, name));
  const spec = await specOf(ctx, opened);
  let id = '';
  let warnings: string[] = [];
  const revise = (current: Session): BeadChange[] => {
    const blank = contentFrom({ name: edit.title }, spec, sharedEdgesOf(spec));
    const content = applyEdit(blank, withKnownRequires(current, edit), spec.profile);
    id = idMinter(current.name, current.heads, Math.random)();
    const vetted = vet(current, { ...content, id, origin: { kind: 'add' } });
    warnings = vetted.warnings;
    return [{ bead: vetted.bead }];
  };
  const session = await reviseBeads(ctx, opened, revise, actor);
  return { bead: viewBead(session, beadIn(session, id)), changed: [], warnings };
}

function editedBead(session: Session, bead: Revision, content: BeadContent, reason?: string): DraftedBead {
  const lost = lostChecks(bead.checks, content.checks).map(({ id }) => id);
  if (lost.length > 0 && !reason?.trim()) {
    const message = `This edit removes ${lost.join(', ')} from ${bead.id}.`;
    throw new IntentError(
      'reason_required',
      message,
      'Say why with --reason. It will show in `intent status`.',
    );
  }
  const links = new Map(
    revisionsOf(session).map(({ id, requires, retired }) => [id, retired ? [] : requires]),
  );
  assertAcyclic(links.set(bead.id, content.requires));
  const loosened = noteLoosening(bead, content, reason ?? '');
  return { ...bead, ...content, loosened, origin: { kind: 'edit', reason } };
}

/** Stores a new revision. An edit that removes or loosens a check needs a reason. */
export async function editBead(
  ctx: Context,
  ref: BeadRef,
  edit: BeadEdit,
  reason?: string,
  { actor, vet }: Reviser = PERSON,
): Promise<EditResult> {
  const found = await findBead(ctx, ref);
  const { profile } = await specOf(ctx, found.session);
  let changed: EditResult['changed'] = [];
  let warnings: string[] = [];
  const revise = (current: Session): BeadChange[] => {
    const bead = beadIn(current, ref.id);
    assertLive(bead);
    const content = applyEdit(bead, withKnownRequires(current, edit), profile);
    const vetted = vet(current, editedBead(current, bead, content, reason));
    changed = changedFields(bead, vetted.bead);
    warnings = vetted.warnings;
    return changed.length === 0 ? [] : [{ bead: vetted.bead }];
  };
  const session = await reviseBeads(ctx, found.session, revise, actor);
  const bead = beadIn(session, ref.id);
  return { bead: viewBead(session, bead), changed, warnings: [...warnings, ...doubtWarnings(session, bead)] };
}
