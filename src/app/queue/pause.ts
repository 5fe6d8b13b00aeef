import type { QueueServer } from '../../adapters/queue/calls.js';
import type { Context } from '../../domain/context.js';
import { pauseAfter } from '../../domain/run/back-off.js';
import type { Fault } from '../../domain/shapes/attempt.js';

/** Keeps a worker from taking jobs while its agent's service refuses work. */
export class Pause {
  /** The reason for the pause under way. */
  fault: Fault | undefined;
  /** How many pauses there have been since an attempt last ran without such a fault. */
  private times = 0;

  constructor(private readonly ctx: Context) {}

  start(fault: Fault, service: QueueServer): void {
    // Parallel attempts all hit the same outage, so start only one pause for it.
    if (this.fault) return;
    this.fault = fault;
    this.times += 1;
    const ms = pauseAfter(fault, this.times, this.ctx.now());
    this.ctx.progress(`! Pausing for ${Math.round(ms / 1000)} s.`);
    service.pause();
    setTimeout(() => {
      this.fault = undefined;
      service.resume();
    }, ms).unref();
  }

  startCountAgain(): void {
    this.times = 0;
  }
}
