import * as v from 'valibot';
import { Fault } from './attempt.js';
import { Count, Name, Text, Texts } from './common.js';

/** A worker of a queued run, and the beads that it is on. */
export const WorkerState = v.object({ name: Name, host: Text, slots: Count, beads: Texts });

/** What each process on a queue tells the others. Every later version must still be able to read it. */
export const Peer = v.object({
  ...WorkerState.entries,
  role: v.picklist(['coordinator', 'worker']),
  version: Name,
  /** Why a worker takes no job for now. */
  paused_by: v.optional(Fault),
});

export type WorkerState = v.InferOutput<typeof WorkerState>;
export type Peer = v.InferOutput<typeof Peer>;
