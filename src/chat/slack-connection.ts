import { setTimeout as sleep } from 'node:timers/promises';
import type { SocketModeReceiver, webApi } from '@slack/bolt';
import * as v from 'valibot';
import { logError } from '../app/chat/start.js';
import type { Context } from '../domain/context.js';

type Client = SocketModeReceiver['client'];

const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 30_000;
/**
 * Slack's error codes for a temporary fault on its side. Any other code is a refusal, which a retry would not
 * change.
 */
const TEMPORARY_ERRORS = [
  'internal_error',
  'fatal_error',
  'service_unavailable',
  'request_timeout',
  'ratelimited',
];

const Hello = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ type: v.literal('hello'), num_connections: v.number() }),
);

function isRefusal(error: unknown): boolean {
  const name = (error as Partial<webApi.WebAPIPlatformError> | undefined)?.data?.error;
  return name !== undefined && !TEMPORARY_ERRORS.includes(name);
}

/** The client gives no reason when a socket closes before Slack's greeting. */
const open = (client: Client) =>
  client.start().catch((error: unknown) => {
    throw error ?? new Error('it closed the connection.');
  });

/**
 * Warns if the app has other connections. This is no error, since Slack also counts a connection that broke
 * without its noticing.
 */
function warnIfShared(ctx: Context, message: unknown): void {
  const hello = v.safeParse(Hello, message);
  if (!hello.success || hello.output.num_connections <= 1) return;
  ctx.progress(
    `! This Slack app has ${hello.output.num_connections} connections, and Slack sends each click to only one. Give each project an app of its own.`,
  );
}

async function reconnect(ctx: Context, client: Client): Promise<void> {
  for (let wait = FIRST_WAIT_MS; ; wait = Math.min(wait * 2, LONGEST_WAIT_MS)) {
    await sleep(wait, undefined, { signal: ctx.signal });
    try {
      await open(client);
      return;
    } catch (error) {
      if (isRefusal(error) || ctx.signal?.aborted) throw error;
      logError(ctx, error);
    }
  }
}

/**
 * Connects, and reconnects after each break, until the context is aborted. The client's own reconnecting must
 * be off: it throws some refusals where nobody can catch them, and retries others for ever.
 */
export async function stayConnected(
  ctx: Context,
  client: Client,
  onRefused: (error: unknown) => void,
): Promise<void> {
  client.on('ws_message', (message: unknown) => warnIfShared(ctx, message));
  await open(client);
  const awaitBreak = () =>
    client.once('disconnected', () => {
      reconnect(ctx, client).then(awaitBreak, onRefused);
    });
  awaitBreak();
}
