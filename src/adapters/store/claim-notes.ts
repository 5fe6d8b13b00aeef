// Local notes about this checkout's claims, beyond what the log holds. Losing a note only means that the stop
// hook lets that claim's agent stop.
import * as v from 'valibot';
import { Blocks } from '../../domain/hooks/blocks.js';
import { Claimant } from '../../domain/hooks/claimant.js';
import { Count, Name } from '../../domain/shapes/common.js';
import { localFolder, readLocal, writeLocal } from './local-files.js';
import { localPath, type Workspace } from './workspace.js';

const ClaimNote = v.object({
  /** The time of the claim, which tells it from another on the same bead. */
  claimed_at: Name,
  claimant: Claimant,
  /**
   * How many reports the bead had when this was written. `blocks` is reset by the next report, and not by
   * renewing the claim.
   */
  reports: Count,
  /** How often the stop hook has kept the agent from stopping, by conversation. */
  blocks: v.record(v.string(), Blocks),
});

export type ClaimNote = v.InferOutput<typeof ClaimNote>;

interface SessionLocation {
  workspace: Workspace;
  /** The session's name. */
  name: string;
}

const pathOf = ({ workspace, name }: SessionLocation, id: string) =>
  localPath(workspace, 'claims', name, `${encodeURIComponent(id)}.json`);

export const readClaimNote = (place: SessionLocation, id: string) => readLocal(pathOf(place, id), ClaimNote);

export function writeClaimNote(place: SessionLocation, id: string, note: ClaimNote): void {
  localFolder(place.workspace);
  writeLocal(pathOf(place, id), note);
}
