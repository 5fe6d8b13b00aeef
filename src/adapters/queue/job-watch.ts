import type { Redis } from 'ioredis';

/**
 * How many polls may find the lock unrenewed. At one a second, a dead worker's job moves on after about 10 s.
 */
const SILENT_LOOKS = 8;
/**
 * A renewal extends the lock by a second or more. A shift smaller than this is only the latency of the reply.
 */
const LEAST_RENEWAL_MS = 500;

/**
 * Frees a running job whose worker has stopped renewing its lock. A short expiry on the lock would not do,
 * since it would also run out while Redis is frozen or unreachable. This counts only the polls that Redis
 * answered.
 */
export class JobWatch {
  private endsAt = -Infinity;
  private silentLooks = 0;

  constructor(
    private readonly client: Redis,
    private readonly lockKey: string,
  ) {}

  async look(): Promise<void> {
    const leftMs = await this.client.pttl(this.lockKey);
    const endsAt = performance.now() + leftMs;
    // The time left is below 0 when there is no lock.
    const silent = leftMs >= 0 && endsAt < this.endsAt + LEAST_RENEWAL_MS;
    this.endsAt = endsAt;
    this.silentLooks = silent ? this.silentLooks + 1 : 0;
    // BullMQ puts a running job that has no lock back in the queue.
    if (this.silentLooks >= SILENT_LOOKS) await this.client.del(this.lockKey);
  }
}
