import { App, type BlockAction, type Logger, LogLevel, SocketModeReceiver, webApi } from '@slack/bolt';
import {
  answerFromChat,
  type DecisionChannel,
  isOwnDecision,
  NOT_ALLOWED,
  relayDecisions,
} from '../app/chat/decisions.js';
import { logError, unreachable, untilLost } from '../app/chat/start.js';
import { isAllowed } from '../domain/chat/access.js';
import { readControl } from '../domain/chat/card.js';
import type { Context } from '../domain/context.js';
import type { ChatConfig } from '../domain/shapes/chat.js';
import { answerForm, escaped, slackMessage } from './slack-blocks.js';
import { stayConnected } from './slack-connection.js';

const FIX = 'Check both tokens and the scopes, and invite the app to the channel: docs/chat.md.';
const OURS = /^intent:/;
const OTHER_PROJECT =
  'That did not count: Slack sent it to the bot of another project that shares this app. Try again, or give each project an app of its own.';

/** A logger in place of Bolt's own, which would write to stdout and mask no secrets. */
function loggerFor(ctx: Context): Logger {
  const quiet = () => undefined;
  const loud = (...parts: unknown[]) => logError(ctx, parts.join(' '));
  return {
    debug: quiet,
    info: quiet,
    warn: loud,
    error: loud,
    setLevel: quiet,
    setName: quiet,
    getLevel: () => LogLevel.WARN,
  };
}

function decisionChannel(web: webApi.WebClient, channel: string, botId: string | undefined): DecisionChannel {
  return {
    id: channel,
    post: async (card) =>
      (
        await web.chat.postMessage({
          channel,
          ...slackMessage(card),
          unfurl_links: false,
          unfurl_media: false,
        })
      ).ts ?? '',
    async update(ts, card) {
      await web.chat
        .update({ channel, ts, ...slackMessage(card) })
        .catch((error: webApi.WebAPIPlatformError) => {
          if (error.data?.error !== 'message_not_found') throw error;
        });
    },
    async recent() {
      const { messages = [] } = await web.conversations.history({ channel, limit: 100 });
      const found = messages
        .filter(({ bot_id }) => bot_id === botId)
        .flatMap(({ ts = '', blocks = [] }) =>
          blocks
            .flatMap(({ block_id = '' }) => readControl(block_id) ?? [])
            .map(({ decision }) => [decision, ts] as const),
        );
      return Object.fromEntries(found);
    },
  };
}

function listen(app: App, ctx: Context, config: ChatConfig, channel: string): void {
  const tell = (user: string, text: string, where = channel) =>
    app.client.chat.postEphemeral({ channel: where, user, text: escaped(text) });
  async function answer(user: { id: string; name?: string }, decision: string, choice: number | string) {
    const person = { id: user.id, name: user.name ?? user.id };
    const refusal = await answerFromChat(ctx, config, { platform: 'slack', person, decision, choice });
    if (refusal) await tell(user.id, refusal);
  }
  app.action<BlockAction>(OURS, async ({ ack, action, body }) => {
    await ack();
    const { user, trigger_id } = body;
    const { decision = '', part } = readControl(action.action_id) ?? {};
    if (!isOwnDecision(ctx, decision)) await tell(user.id, OTHER_PROJECT, body.channel?.id);
    else if (part !== 'type')
      await answer(
        user,
        decision,
        Number(action.type === 'static_select' ? action.selected_option.value : part),
      );
    else if (isAllowed(config.slack, { id: user.id, name: '' }))
      await app.client.views.open({ trigger_id, view: answerForm(decision) });
    else await tell(user.id, NOT_ALLOWED);
  });
  app.view(OURS, async ({ ack, view, body }) => {
    const { decision = '' } = readControl(view.callback_id) ?? {};
    // Replying with an error keeps the form open, with what the person has typed.
    if (!isOwnDecision(ctx, decision))
      return ack({ response_action: 'errors', errors: { answer: OTHER_PROJECT } });
    await ack();
    await answer(body.user, decision, view.state.values.answer?.text?.value ?? '');
  });
  app.error(async (error) => logError(ctx, error));
}

/** Shows decisions in a Slack channel and takes their answers, until the context is aborted. */
export async function serveSlack(caller: Context, config: ChatConfig): Promise<void> {
  const { ctx, lost } = untilLost(caller);
  const {
    SLACK_BOT_TOKEN: token,
    SLACK_APP_TOKEN: appToken = '',
    INTENT_SLACK_API_URL: slackApiUrl,
  } = ctx.env;
  const logger = loggerFor(ctx);
  const channel = config.slack?.channel ?? '';
  // This client waits out a 429 but never retries a post, since the relay first checks whether the post
  // arrived.
  const clientOptions = { slackApiUrl, logger, retryConfig: { retries: 0 }, timeout: 15_000 };
  const web = new webApi.WebClient(token, clientOptions);
  const refuse = (error: unknown): never => {
    throw unreachable(ctx, 'Slack', error, FIX);
  };
  const { bot_id: botId, user_id: botUserId } = await web.auth.test().catch(refuse);
  const decisions = decisionChannel(web, channel, botId);
  await decisions.recent().catch(refuse);
  const receiver = new SocketModeReceiver({
    appToken,
    logger,
    autoReconnectEnabled: false,
    installerOptions: { clientOptions },
  });
  const app = new App({
    token,
    receiver,
    botId,
    botUserId,
    logger,
    socketMode: true,
    tokenVerificationEnabled: false,
    clientOptions: { slackApiUrl },
  });
  listen(app, ctx, config, channel);
  try {
    await stayConnected(ctx, receiver.client, (error) => lost.abort(error)).catch(refuse);
    ctx.progress('Connected to Slack. Ctrl-C stops.');
    await relayDecisions(ctx, decisions);
    if (!caller.signal?.aborted) refuse(lost.signal.reason);
  } finally {
    await app.stop();
  }
}
