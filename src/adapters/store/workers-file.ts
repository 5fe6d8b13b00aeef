import { rmSync } from 'node:fs';
import * as v from 'valibot';
import { WorkerState } from '../../domain/shapes/peer.js';
import { readLocal, writeLocal } from './local-files.js';
import { localPath, type Workspace } from './workspace.js';

/** A list older than this is ignored, since a killed coordinator leaves its list behind. */
const FRESH_MS = 10_000;

const Roll = v.object({ at: v.number(), session: v.string(), workers: v.array(WorkerState) });
const pathIn = (workspace: Workspace) => localPath(workspace, 'run', 'workers.json');

/** The coordinator writes this, so that `status` needs neither Redis nor its password. */
export const writeWorkers = (workspace: Workspace, session: string, workers: WorkerState[], now: Date) =>
  writeLocal(pathIn(workspace), { at: now.getTime(), session, workers });

export const clearWorkers = (workspace: Workspace) => rmSync(pathIn(workspace), { force: true });

export function readWorkers(workspace: Workspace, sessions: string[], now: Date): WorkerState[] {
  const roll = readLocal(pathIn(workspace), Roll);
  return roll && sessions.includes(roll.session) && Math.abs(now.getTime() - roll.at) < FRESH_MS
    ? roll.workers
    : [];
}
