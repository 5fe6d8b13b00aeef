import { relative } from 'node:path';
import { keptLogPath } from '../../adapters/store/kept-logs.js';
import { type Bead, viewBead } from '../../domain/beads/state.js';
import { renderBrief } from '../../domain/brief/index.js';
import type { Context } from '../../domain/context.js';
import { termsFor } from '../../domain/proof/terms.js';
import type { Revision } from '../../domain/shapes/bead.js';
import type { Spec } from '../../domain/shapes/spec.js';
import { type BeadRef, recentReports, type Session, specOf } from '../store/session.js';
import { readBead } from './find.js';

export function briefOf(session: Session, bead: Revision, spec: Spec, closing = true): string {
  const reported = session.tracks[bead.id.toUpperCase()]?.last;
  const [last] = reported ? recentReports(session, bead.id, 1) : [];
  const { workspace, config } = session;
  const [logged] = last || !bead.part_of ? [last] : recentReports(session, bead.part_of, 1);
  const path = keptLogPath(workspace, logged?.record.log);
  // A brief without closing instructions is for an agent in a run. That agent may work in a copy of the
  // project, so it gets the log's absolute path.
  const log = path && closing ? relative(workspace.root, path) : path;
  return renderBrief(session, bead, spec, { terms: termsFor(session, config, bead), last, log, closing });
}

export async function showBead(ctx: Context, ref: BeadRef): Promise<{ bead: Bead; brief: string }> {
  const { session, bead } = await readBead(ctx, ref);
  return { bead: viewBead(session, bead), brief: briefOf(session, bead, await specOf(ctx, session)) };
}
