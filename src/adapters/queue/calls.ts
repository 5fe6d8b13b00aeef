import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue, QueueEvents, Worker } from 'bullmq';
import { type Connection, within } from './connection.js';
import { JobWatch } from './job-watch.js';

const RECHECK_MS = 1000;
const MAX_FAILURES = 10;
/**
 * How long a job's lock lasts. It is longer than the outage that a coordinator waits out. A `JobWatch` frees
 * a dead worker's job much sooner.
 */
const LOCK_MS = 300_000;
const CLOSE_MS = 1000;
/**
 * Time for BullMQ to report that a job was aborted. If it does not, the job is requeued like a dead worker's.
 */
const GIVE_BACK_MS = 50;
/** Jobs whose caller never came back are dropped after a week. */
const KEEP = { age: 7 * 86_400 };

/** Ignores BullMQ's error reports. The heartbeat already detects outages. */
const ignore = () => {};

export interface QueueChannel {
  connection: Connection;
  prefix: string;
  name: string;
}

/**
 * The side of a queue that submits jobs. It does not rely on Redis to keep them: a lost job is added again.
 */
export class QueueClient {
  private readonly queue: Queue;
  private readonly events: QueueEvents;
  /** Emits a job's id when it finishes. Each pending call listens for its own. */
  private readonly finished = new EventEmitter().setMaxListeners(0);

  constructor(private readonly channel: QueueChannel) {
    const options = { connection: channel.connection.client, prefix: channel.prefix };
    this.queue = new Queue(channel.name, { ...options, streams: { events: { maxLen: 100 } } });
    this.queue.on('error', ignore);
    this.events = new QueueEvents(channel.name, options).on('error', ignore);
    for (const event of ['completed', 'failed'] as const)
      this.events.on(event, ({ jobId }: { jobId: string }) => this.finished.emit(jobId));
  }

  /** Gives the job's result. Calling again with the same id collects the same job. */
  async call(
    id: string,
    data: object,
    signal: AbortSignal,
    onFailure: (reason: string) => void = ignore,
  ): Promise<unknown> {
    const stop = new AbortController();
    const given = AbortSignal.any([signal, stop.signal]);
    const aborted = once(given, 'abort').then(() => given.throwIfAborted());
    try {
      signal.throwIfAborted();
      return await Promise.race([this.follow(id, data, given, onFailure), aborted]);
    } finally {
      stop.abort();
    }
  }

  /** Removes a job, unless a worker holds it. */
  async remove(id: string): Promise<void> {
    await within(CLOSE_MS, this.queue.remove(id).then(this.dropEvents)).catch(ignore);
  }

  /** Removes a job that no worker has started. */
  async withdraw(id: string): Promise<void> {
    if ((await within(CLOSE_MS, this.queue.getJobState(id)).catch(ignore)) === 'waiting')
      await this.remove(id);
  }

  async close(): Promise<void> {
    await within(CLOSE_MS, Promise.all([this.events.close(), this.queue.close()])).catch(ignore);
  }

  /**
   * Trims BullMQ's stream of events, which holds a copy of each result. A call that misses its event gets the
   * result when it next polls.
   */
  private dropEvents = () => this.channel.connection.client.xtrim(this.queue.toKey('events'), 'MAXLEN', 0);

  private async follow(id: string, data: object, signal: AbortSignal, onFailure: (reason: string) => void) {
    const watch = new JobWatch(this.channel.connection.client, `${this.queue.toKey(id)}:lock`);
    for (let failures = 0; !signal.aborted;) {
      const news = once(this.finished, id, { signal: AbortSignal.timeout(RECHECK_MS) }).catch(ignore);
      const job = await this.look(id, data, watch);
      if (job?.returnvalue) return job.returnvalue as unknown;
      if (!job) await news;
      else {
        const reason = job.failedReason ?? 'it returned nothing';
        failures += 1;
        if (failures >= MAX_FAILURES)
          throw new Error(`The job failed on a worker ${failures} times: ${reason}`);
        onFailure(reason);
        await this.remove(id);
      }
    }
    return undefined;
  }

  /** The job if it has finished. A missing one is added. */
  private async look(id: string, data: object, watch: JobWatch) {
    try {
      const state = await this.queue.getJobState(id);
      if (state === 'unknown')
        await this.queue.add('call', data, { jobId: id, removeOnComplete: KEEP, removeOnFail: KEEP });
      if (state === 'active') await watch.look();
      return state === 'completed' || state === 'failed' ? await this.queue.getJob(id) : undefined;
    } catch (error) {
      if (/NOPERM|OOM|READONLY/.test((error as Error).message)) throw this.channel.connection.failure(error);
      return undefined;
    }
  }
}

export interface QueueServer {
  /** Stops taking new jobs. One that was already being fetched may still arrive. */
  pause(): void;
  resume(): void;
  /** Aborts the running jobs, and gives them back. */
  close(): Promise<void>;
}

/** Runs a queue's jobs with `answer`. Its `signal` aborts when the job has gone to another worker. */
export function serve(
  { connection, prefix, name }: QueueChannel,
  concurrency: number,
  answer: (data: unknown, signal: AbortSignal) => Promise<object>,
): QueueServer {
  const running = new Set<Promise<unknown>>();
  const worker = new Worker(
    name,
    (job, _token, signal) => {
      const work = answer(job.data, signal as AbortSignal).finally(() => running.delete(work));
      running.add(work);
      return work;
    },
    {
      connection: connection.client,
      prefix,
      concurrency,
      lockDuration: LOCK_MS,
      lockRenewTime: 2000,
      stalledInterval: 1000,
      maxStalledCount: 5,
      runRetryDelay: 1000,
      drainDelay: 2,
    },
  );
  worker.on('error', ignore).on('lockRenewalFailed', (ids) => ids.forEach((id) => worker.cancelJob(id)));
  return {
    pause: () => void worker.pause(true).catch(ignore),
    resume: () => void worker.resume().catch(ignore),
    async close() {
      await worker.pause(true);
      worker.cancelAllJobs();
      await Promise.allSettled(running);
      // Wait briefly, then force the close. BullMQ's graceful close waits for ever if the server is
      // unreachable.
      await sleep(GIVE_BACK_MS);
      await within(CLOSE_MS, connection.client.ping()).catch(ignore);
      await within(CLOSE_MS, worker.close(true)).catch(ignore);
    },
  };
}
