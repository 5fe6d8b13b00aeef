import type { Redis } from 'ioredis';
import * as v from 'valibot';
import { Peer } from '../../domain/shapes/peer.js';

export const HEARTBEAT_MS = 1000;
const GONE_AFTER_S = 6;

const Entry = v.pipe(v.string(), v.parseJson(), v.object({ peer: Peer, seen: v.number() }));

/** Who is on a project's queue. Times are the server's, since the machines' own clocks may differ. */
export class Presence {
  private readonly key: string;

  constructor(
    private readonly client: Redis,
    prefix: string,
    private readonly name: string,
  ) {
    this.key = `${prefix}:peers`;
  }

  /** Records that this process is alive, and returns the other peers that are. */
  async announce(peer: Peer): Promise<Peer[]> {
    const { client, key } = this;
    const now = Number((await client.time())[0]);
    const [, , all] = await Promise.all([
      client.hset(key, this.name, JSON.stringify({ peer, seen: now })),
      client.expire(key, 60),
      client.hgetall(key),
    ]);
    const alive: Peer[] = [];
    for (const [name, text] of Object.entries(all)) {
      const entry = v.safeParse(Entry, text);
      if (!entry.success || now - entry.output.seen > GONE_AFTER_S) await client.hdel(key, name);
      else if (name !== this.name) alive.push(entry.output.peer);
    }
    return alive;
  }

  async leave(): Promise<void> {
    await this.client.hdel(this.key, this.name);
  }
}
