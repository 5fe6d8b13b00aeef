import { inSpecOrder } from '../../domain/beads/order.js';
import { viewBead } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { oneOf } from '../../domain/errors.js';
import { withUnsavedBeads } from '../beads/find.js';
import { openSession, specOf } from '../store/session.js';
import { beadTimes } from './bead-times.js';

export interface ExportResult {
  session: string;
  format: string;
  count: number;
  /** The whole document. */
  content: string;
}

/** A session's beads, without the retired ones, as a document for another tool. */
export async function exportSession(ctx: Context, name: string, wanted: string): Promise<ExportResult> {
  const { EXPORT_FORMATS, EXPORTERS } = await import('../../adapters/export/index.js');
  const format = oneOf('format', wanted, EXPORT_FORMATS);
  const session = await withUnsavedBeads(ctx, await openSession(ctx, name));
  const spec = await specOf(ctx, session);
  const beads = inSpecOrder(session, spec)
    .map((bead) => viewBead(session, bead))
    .filter(({ status }) => status !== 'retired');
  const times = () => beadTimes(session);
  const content = await EXPORTERS[format]({ session: session.name, spec, beads, now: session.now, times });
  return { session: session.name, format, count: beads.length, content };
}
