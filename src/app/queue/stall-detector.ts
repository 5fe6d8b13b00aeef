import type { Fault } from '../../domain/shapes/attempt.js';
import type { Peer } from '../../domain/shapes/peer.js';

/** Heartbeats are a second apart. These are fewer than fit in a worker's shortest pause. */
const BEATS_WHILE_PAUSED = 3;
/** Time to start another worker in place of one that has stopped. */
const BEATS_WITH_NO_WORKER = 10;

/** Notices when a fault keeps every worker from working. */
export class StallDetector {
  /** Why a bead last came back, unless an attempt has got through since. */
  lastFault: Fault | undefined;
  private beats = 0;

  /** Takes the workers of one heartbeat. Gives the fault once none has been able to work for a while. */
  observe(workers: readonly Peer[]): Fault | undefined {
    const someoneCanWork = workers.some(({ paused_by, beads }) => !paused_by || beads.length > 0);
    const fault = someoneCanWork ? undefined : (workers[0]?.paused_by ?? this.lastFault);
    this.beats = fault ? this.beats + 1 : 0;
    return this.beats >= (workers.length > 0 ? BEATS_WHILE_PAUSED : BEATS_WITH_NO_WORKER) ? fault : undefined;
  }
}
