import * as v from 'valibot';
import type { Repository } from '../../adapters/git/git.js';
import { type LargeFileStore, pointedToBy, pointedToSince } from '../../adapters/git/large-files.js';
import { hasCommit, knownCommits, takePack } from '../../adapters/git/packs.js';
import { QueueClient } from '../../adapters/queue/calls.js';
import { randomSuffix } from '../../domain/beads/ids.js';
import { serialQueue } from '../../domain/serial.js';
import type { AttemptOrder } from '../../domain/shapes/attempt.js';
import { PackReply, type PackRequest, type QueueLink } from './link.js';

const PACK_WAIT_MS = 120_000;

/** Fetches commits for a worker through the queue, since the coordinator pushes its merges to no remote. */
export class Fetcher {
  private readonly sources = new Map<string, QueueClient>();
  private readonly enqueue = serialQueue();

  constructor(
    private readonly link: QueueLink,
    private readonly repository: Repository,
    private readonly largeFiles: LargeFileStore,
  ) {}

  /**
   * Fetches the commits and Git LFS contents that an order needs and this clone lacks. `source` names the
   * coordinator that sent the order.
   */
  fetch(source: string, { base: commit = '', carry }: AttemptOrder, signal: AbortSignal): Promise<void> {
    const { repository, largeFiles } = this;
    const { git } = repository;
    return this.enqueue(async () => {
      if (!(await hasCommit(git, commit))) {
        const { pack } = await this.ask(source, { commit, known: await knownCommits(git) }, signal);
        await takePack(git, commit, Buffer.from(pack, 'base64'));
      }
      const wanted = [...(await pointedToSince(repository, commit)), ...pointedToBy(carry)];
      const missing = wanted.filter((hash) => !largeFiles.has(hash));
      if (missing.length === 0) return;
      const { large_files } = await this.ask(
        source,
        { commit, known: [commit], large_files: missing },
        signal,
      );
      largeFiles.add(large_files);
    });
  }

  close = () => Promise.all([...this.sources.values()].map((caller) => caller.close()));

  private async ask(source: string, request: v.InferInput<typeof PackRequest>, signal: AbortSignal) {
    const caller = this.sources.get(source) ?? new QueueClient(this.link.channel(source));
    this.sources.set(source, caller);
    const id = `pack-${randomSuffix(Math.random, 12)}`;
    const limit = AbortSignal.any([signal, AbortSignal.timeout(PACK_WAIT_MS)]);
    const reply = await caller.call(id, request, limit).finally(() => void caller.remove(id));
    return v.parse(PackReply, reply);
  }
}
