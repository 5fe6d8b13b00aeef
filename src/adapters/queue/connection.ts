import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { EXIT, IntentError } from '../../domain/errors.js';
import { oneLine } from '../../domain/text.js';

const PROBE_MS = 2500;
const RECONNECT_MS = 500;

/** Rejects if `work` takes longer than `ms`. Neither ioredis nor BullMQ ever times out by itself. */
export async function within<T>(ms: number, work: Promise<T>): Promise<T> {
  const done = new AbortController();
  const late = sleep(ms, undefined, { signal: done.signal }).then(() => {
    throw new Error(`no answer within ${ms / 1000} s`);
  });
  return Promise.race([work, late]).finally(() => done.abort());
}

function parse(url: string): URL {
  const parsed = URL.parse(url);
  if (parsed?.hostname && ['redis:', 'rediss:'].includes(parsed.protocol) && !/%(?![\da-f]{2})/i.test(url))
    return parsed;
  const fix =
    'Write it as redis://[USER:PASSWORD@]HOST:PORT[/DB], or rediss:// for TLS, with special characters percent-encoded.';
  throw new IntentError('bad_queue_url', '--queue is not a Redis URL.', fix);
}

/** The error code and the fix for what Redis or the network said. */
function adviceFor(cause: string): { code: string; fix: string } {
  if (/NOPERM/.test(cause))
    return {
      code: 'queue_denied',
      fix: 'Give the user these rights: +@all -@admin -@dangerous +info ~intent:*',
    };
  if (/WRONGPASS|NOAUTH|password/i.test(cause))
    return {
      code: 'queue_denied',
      fix: 'Correct the user and password in the URL, or in INTENT_QUEUE_PASSWORD.',
    };
  return {
    code: 'queue_unreachable',
    fix: 'Check the address, and that the server is up. For a private CA, set NODE_EXTRA_CA_CERTS.',
  };
}

/** A connection that comes back by itself after an outage, and whose messages never hold the password. */
export class Connection {
  /** The URL without its credentials. */
  readonly address: string;
  readonly client: Redis;
  private readonly secrets: string[];
  private readonly copies: Pick<Redis, 'disconnect'>[] = [];
  private reconnects = false;
  private lastError?: Error;

  private constructor(url: string, password: string | undefined) {
    const parsed = parse(url);
    this.address = `${parsed.protocol}//${parsed.host}`;
    if (password && !parsed.password) parsed.password = encodeURIComponent(password);
    this.secrets = [
      parsed.password,
      decodeURIComponent(parsed.password),
      ...parsed.searchParams.values(),
    ].filter(Boolean);
    this.client = new Redis(parsed.href, {
      lazyConnect: true,
      // BullMQ's workers need this, and the copies of the client that it makes inherit the rest.
      maxRetriesPerRequest: null,
      retryStrategy: () => (this.reconnects ? RECONNECT_MS : null),
      connectTimeout: PROBE_MS,
      disconnectTimeout: 200,
      keepAlive: 10_000,
    });
    this.client.on('error', (error: Error) => {
      this.lastError = error;
    });
    // Track the copies of the client that BullMQ makes, and ignore their errors. When BullMQ closes, it stops
    // listening to them, and leaves one open if the server is unreachable.
    const duplicate = this.client.duplicate.bind(this.client);
    this.client.duplicate = ((...options: Parameters<typeof duplicate>) => {
      const copy = duplicate(...options).on('error', () => {});
      this.copies.push(copy);
      return copy;
    }) as typeof duplicate;
  }

  /** `password` is used when the URL has none. */
  static async open(url: string, password?: string): Promise<Connection> {
    const connection = new Connection(url, password);
    const { client } = connection;
    try {
      await within(
        PROBE_MS,
        client.connect().then(() => client.info('server')),
      );
    } catch (error) {
      connection.close();
      throw connection.failure(connection.lastError ?? error);
    }
    connection.reconnects = true;
    return connection;
  }

  failure(error: unknown): IntentError {
    const { message, code } = error as NodeJS.ErrnoException;
    const cause = oneLine(
      this.secrets.reduce((text, secret) => text.replaceAll(secret, '***'), message || String(code)),
      300,
    );
    const advice = adviceFor(cause);
    return new IntentError(
      advice.code,
      `Cannot use Redis at ${this.address}: ${cause}`,
      advice.fix,
      EXIT.unavailable,
    );
  }

  close(): void {
    this.reconnects = false;
    for (const client of [this.client, ...this.copies]) client.disconnect();
  }
}
