import type { BeadChange } from '../domain/bead-log.js';
import { lostChecks } from '../domain/checks.js';
import type { Context } from '../domain/context.js';
import { applyEdit, type BeadEdit } from '../domain/edit.js';
import { IntentError } from '../domain/errors.js';
import { contentFrom, sharedEdgesOf } from '../domain/generate.js';
import { assertAcyclic } from '../domain/graph.js';
import { idMinter } from '../domain/ids.js';
import { changedFields } from '../domain/merge.js';
import type { BeadContent } from '../domain/shapes/bead.js';
import { type Bead, revisionsOf, viewBead } from '../domain/state.js';
import { noteLoosening } from '../domain/sync.js';
import { assertLive } from './gate.js';
import {
  beadIn,
  type BeadRef,
  findBead,
  openSession,
  reviseBeads,
  type Session,
  specOf,
  withBeads,
} from './session.js';

export interface EditResult {
  bead: Bead;
  /** The fields that differ from the revision before. None if the edit changed nothing. */
  changed: (keyof BeadContent)[];
}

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
): Promise<EditResult> {
  const opened = await withBeads(ctx, await openSession(ctx, name));
  const spec = await specOf(ctx, opened);
  let id = '';
  const session = await reviseBeads(ctx, opened, (current) => {
    const blank = contentFrom({ name: edit.title }, spec, sharedEdgesOf(spec));
    const content = applyEdit(blank, withKnownRequires(current, edit), spec.profile);
    id = idMinter(current.name, current.heads, Math.random)();
    return [{ bead: { ...content, id, origin: { kind: 'add' } } }];
  });
  return { bead: viewBead(session, beadIn(session, id)), changed: [] };
}

/** Stores a new revision. An edit that removes or loosens a check needs a reason. */
export async function editBead(
  ctx: Context,
  ref: BeadRef,
  edit: BeadEdit,
  reason?: string,
): Promise<EditResult> {
  const found = await findBead(ctx, ref);
  const { profile } = await specOf(ctx, found.session);
  let changed: EditResult['changed'] = [];
  const session = await reviseBeads(ctx, found.session, (current): BeadChange[] => {
    const bead = beadIn(current, ref.id);
    assertLive(bead);
    const content = applyEdit(bead, withKnownRequires(current, edit), profile);
    changed = changedFields(bead, content);
    const lost = lostChecks(bead.checks, content.checks).map(({ id }) => id);
    if (lost.length > 0 && !reason?.trim()) {
      const message = `This edit removes ${lost.join(', ')} from ${bead.id}.`;
      throw new IntentError(
        'reason_required',
        message,
        'Say why with --reason. It will show in `intent status`.',
      );
    }
    assertAcyclic(
      new Map(
        revisionsOf(current).map(({ id, requires }) => [id, id === bead.id ? content.requires : requires]),
      ),
    );
    const loosened = noteLoosening(bead, content, reason ?? '');
    return changed.length === 0
      ? []
      : [{ bead: { ...bead, ...content, loosened, origin: { kind: 'edit', reason } } }];
  });
  return { bead: viewBead(session, beadIn(session, ref.id)), changed };
}
