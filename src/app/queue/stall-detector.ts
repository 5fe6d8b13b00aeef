import type { Fault } from '../../domain/shapes/attempt.js';
import type { Peer } from '../../domain/shapes/peer.js';

/**
 * How many heartbeats to wait while every worker is paused. Heartbeats are a second apart, so this is shorter
 * than a worker's shortest pause.
 */
const BEATS_WHILE_PAUSED = 3;
/** How many heartbeats to wait with no worker at all. It leaves time to replace a worker that has stopped. */
const BEATS_WITH_NO_WORKER = 10;

/** Notices when a fault keeps every worker from working. */
export class StallDetector {
  /** The fault for which a worker last gave a bead back. It is cleared when an attempt is not given back. */
  lastFault: Fault | undefined;
  private beats = 0;

  /**
   * Call this at each heartbeat with the current workers. It returns the fault once no worker has been able
   * to work for several heartbeats.
   */
  observe(workers: readonly Peer[]): Fault | undefined {
    const someoneCanWork = workers.some(({ paused_by, beads }) => !paused_by || beads.length > 0);
    const fault = someoneCanWork ? undefined : (workers[0]?.paused_by ?? this.lastFault);
    this.beats = fault ? this.beats + 1 : 0;
    return this.beats >= (workers.length > 0 ? BEATS_WHILE_PAUSED : BEATS_WITH_NO_WORKER) ? fault : undefined;
  }
}
