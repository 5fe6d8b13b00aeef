import { once } from 'node:events';
import { Client, Events, GatewayIntentBits, type Message as Posted, MessageFlags } from 'discord.js';
import { relayDecisions } from '../app/chat/decisions.js';
import { Listener, type ReceivedMessage } from '../app/chat/listener.js';
import { logError, unreachable, untilLost } from '../app/chat/start.js';
import type { Message } from '../domain/chat/triage/types.js';
import type { Context } from '../domain/context.js';
import type { ChatConfig } from '../domain/shapes/chat.js';
import { inParts } from './discord-cards.js';
import { decisionChannel, takeAnswer } from './discord-decisions.js';

const FIX =
  'Check the token and the ids, switch on the Message Content intent, and invite the bot: docs/chat.md.';

/** Mentions become `@name` for the bot, by its user or its own role, and `@someone` for anyone else, whatever their name. */
function toMessage(posted: Posted, name: string): Message {
  const { author, mentions, attachments, stickers, client } = posted;
  const own = [client.user.id, posted.guild?.roles.botRoleFor(client.user)?.id];
  const answered = mentions.repliedUser;
  const repliedTo = answered?.id === client.user.id ? 'self' : 'other';
  const otherBot = author.bot || posted.system || posted.webhookId ? 'bot' : undefined;
  return {
    author: author.username,
    text: posted.content.replace(/<@[!&]?(\d+)>/g, (_mention, id: string) =>
      own.includes(id) ? `@${name}` : '@someone',
    ),
    from: author.id === client.user.id ? 'self' : otherBot,
    reply: answered && answered.id !== author.id ? repliedTo : undefined,
    image: stickers.size > 0 || attachments.some(({ contentType }) => contentType?.startsWith('image/')),
    at: posted.createdTimestamp,
  };
}

function toReceivedMessage(posted: Posted<true>, { name }: ChatConfig): ReceivedMessage {
  const { channel, author, member, client, guild } = posted;
  // A thread takes the settings of its parent channel. Its own name cannot be trusted, since anyone can
  // choose it.
  const home = channel.isThread()
    ? { id: channel.parentId ?? '', name: channel.parent?.name ?? '' }
    : channel;
  return {
    message: toMessage(posted, name),
    person: { id: author.id, name: author.username, roles: [...(member?.roles.cache.keys() ?? [])] },
    conversation: channel.id,
    channel: { id: home.id, name: home.name },
    names: [name, client.user.username, guild.members.me?.displayName ?? name],
    async earlier(limit) {
      const newestFirst = await channel.messages.fetch({ limit, before: posted.id, cache: false });
      return newestFirst.map((each) => toMessage(each, name)).reverse();
    },
    type: () => channel.sendTyping(),
    react: (emoji) => posted.react(emoji),
    async reply(text) {
      for (const content of inParts(text))
        await posted.reply({ content, flags: MessageFlags.SuppressEmbeds });
    },
  };
}

async function connect(client: Client, ctx: Context, { discord }: ChatConfig) {
  await Promise.all([
    once(client, Events.ClientReady, { signal: ctx.signal }),
    client.login(ctx.env.DISCORD_BOT_TOKEN),
  ]);
  if (!client.guilds.cache.has(discord?.server ?? ''))
    throw new Error(`the bot is not in server ${discord?.server}.`);
  if (!discord?.decisions_channel) return undefined;
  const channel = await client.channels.fetch(discord.decisions_channel);
  if (!channel?.isSendable()) throw new Error(`${discord.decisions_channel} is not a text channel.`);
  return decisionChannel(channel);
}

/** Listens to one server, and shows decisions in one of its channels, until the context is aborted. */
export async function serveDiscord(caller: Context, config: ChatConfig): Promise<void> {
  const { ctx, lost } = untilLost(caller);
  const { signal } = ctx;
  const { INTENT_DISCORD_API_URL: api } = ctx.env;
  const client = new Client({
    intents: [GatewayIntentBits.Guilds, GatewayIntentBits.GuildMessages, GatewayIntentBits.MessageContent],
    allowedMentions: { parse: [], repliedUser: false },
    failIfNotExists: false,
    enforceNonce: true,
    ...(api && { rest: { api } }),
  });
  const listener = new Listener(ctx, config);
  const server = config.discord?.server;
  const log = (error: unknown) => logError(ctx, error);
  client.on(Events.Error, log).on(Events.ShardError, log);
  // discord.js reconnects by itself, and emits this event only when it has given up.
  client.on(Events.ShardDisconnect, ({ code }) =>
    lost.abort(new Error(`it closed the connection with code ${code}.`)),
  );
  client.on(Events.MessageCreate, (posted) => {
    if (posted.inGuild() && posted.guildId === server)
      listener.hear(toReceivedMessage(posted, config)).catch(log);
  });
  client.on(Events.InteractionCreate, (interaction) => {
    if (interaction.guildId === server) takeAnswer(ctx, config, interaction).catch(log);
  });
  try {
    const decisions = await connect(client, ctx, config).catch((error: unknown) => {
      throw unreachable(ctx, 'Discord', lost.signal.reason ?? error, FIX);
    });
    ctx.progress('Connected to Discord. Ctrl-C stops.');
    if (decisions) await relayDecisions(ctx, decisions);
    else if (!signal.aborted) await once(signal, 'abort');
    if (lost.signal.aborted) throw unreachable(ctx, 'Discord', lost.signal.reason, FIX);
  } finally {
    await client.destroy();
  }
}
