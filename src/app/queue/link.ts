import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import * as v from 'valibot';
import { MB } from '../../adapters/files/read.js';
import type { Repository } from '../../adapters/git/git.js';
import { firstCommit } from '../../adapters/git/packs.js';
import type { QueueChannel } from '../../adapters/queue/calls.js';
import { Connection, within } from '../../adapters/queue/connection.js';
import { HEARTBEAT_MS, Presence } from '../../adapters/queue/presence.js';
import { randomSuffix } from '../../domain/beads/ids.js';
import type { Context } from '../../domain/context.js';
import type { IntentError } from '../../domain/errors.js';
import { refused } from '../../domain/run/refusal.js';
import { AttemptOrder, AttemptResult, Commit } from '../../domain/shapes/attempt.js';
import { TextMap } from '../../domain/shapes/common.js';
import type { Config } from '../../domain/shapes/config.js';
import type { Peer } from '../../domain/shapes/peer.js';
import { digest } from '../../domain/text.js';

const MAX_CHANGE_BYTES = 10 * MB;
const ANSWER_MS = 3000;

export const Job = v.object({
  /** The queue on which its coordinator hands out commits. */
  source: v.pipe(v.string(), v.regex(/^[\w-]+$/)),
  order: AttemptOrder,
  /** The settings that hold secrets, and that the order therefore lacks. */
  withheld: v.optional(v.array(v.string()), []),
});

export const QueueReply = v.object({
  ...AttemptResult.entries,
  /** True when the fault lies with this worker, so that another may well succeed. */
  given_back: v.optional(v.boolean()),
  /** The Git LFS contents that the patch points to. */
  large_files: v.optional(TextMap),
});
export type QueueReply = v.InferOutput<typeof QueueReply>;

const Hash = v.pipe(v.string(), v.regex(/^[\da-f]{64}$/));

/** A worker's request for what it lacks for an attempt: the commits up to `commit`, or Git LFS contents. */
export const PackRequest = v.object({
  commit: Commit,
  known: v.array(Commit),
  large_files: v.optional(v.array(Hash), []),
});
export const PackReply = v.object({ pack: v.string(), large_files: TextMap });

/** The result of an attempt in which no agent ran. */
export const emptyResult = (): AttemptResult => ({ agent: 'worker', routes: [], questions: [] });

/**
 * Returns the result unchanged, or a refusal if its patch plus `largeBytes` of Git LFS contents is too large.
 * Both the worker and the coordinator apply this limit.
 */
export function withinSize(result: AttemptResult, largeBytes: number): AttemptResult {
  const bytes = Buffer.byteLength(result.patch ?? '', 'base64') + largeBytes;
  if (bytes <= MAX_CHANGE_BYTES) return result;
  const message = `The change is refused: its patch is over the size limit of ${MAX_CHANGE_BYTES / MB} MB. Leave generated and downloaded files out, or add them to .gitignore.`;
  return { ...result, patch: undefined, questions: [], findings: refused(message) };
}

/** One process's connection to a project's queue, whether it is the coordinator or a worker. */
export class QueueLink {
  readonly name = `${hostname()}-${randomSuffix(Math.random, 4).toLowerCase()}`;
  private readonly presence: Presence;
  private readonly closing = new AbortController();

  private constructor(
    private readonly ctx: Context,
    readonly connection: Connection,
    readonly prefix: string,
  ) {
    this.presence = new Presence(connection.client, prefix, this.name);
  }

  static async open(ctx: Context, url: string, repository: Repository, config: Config): Promise<QueueLink> {
    const project = config.run.queue_name ?? [await firstCommit(repository.git), repository.prefix];
    return new QueueLink(
      ctx,
      await Connection.open(url, ctx.env.INTENT_QUEUE_PASSWORD),
      `intent:${digest(project)}`,
    );
  }

  /**
   * Names a channel. The name includes intent's version, so that a job never reaches a worker that runs a
   * different version.
   */
  channel(name: string): QueueChannel {
    return { connection: this.connection, prefix: this.prefix, name: `${name}-${INTENT_VERSION}` };
  }

  async announce(self: Pick<Peer, 'role' | 'slots' | 'beads' | 'paused_by'>): Promise<Peer[]> {
    const peer = { ...self, name: this.name, host: hostname(), version: INTENT_VERSION };
    return within(ANSWER_MS, this.presence.announce(peer)).catch((error: unknown) => {
      throw this.connection.failure(error);
    });
  }

  /**
   * Calls `beat` every second until the link closes. After each failed beat, it calls `onOutage` with how
   * long Redis has been unreachable.
   */
  async keepAlive(
    beat: () => Promise<void>,
    onOutage: (ms: number, error: IntentError) => void = () => {},
  ): Promise<void> {
    const { signal } = this.closing;
    let since: number | undefined;
    while (await sleep(HEARTBEAT_MS, true, { signal }).catch(() => false)) {
      try {
        await beat();
        if (since !== undefined) this.ctx.progress('› Redis is back.');
        since = undefined;
      } catch (error) {
        if (signal.aborted) return;
        if (since === undefined) this.ctx.progress(`! ${(error as Error).message}. Trying again.`);
        since ??= performance.now();
        onOutage(performance.now() - since, error as IntentError);
      }
    }
  }

  async close(): Promise<void> {
    this.closing.abort();
    await within(500, this.presence.leave()).catch(() => undefined);
    this.connection.close();
  }
}
