import {
  type DiscordAPIError,
  type Interaction,
  MessageFlags,
  RESTJSONErrorCodes,
  type SendableChannels,
} from 'discord.js';
import { answerFromChat, type DecisionChannel, isOwnDecision, NOT_ALLOWED } from '../app/chat/decisions.js';
import { isAllowed } from '../domain/chat/access.js';
import { readControl } from '../domain/chat/card.js';
import type { Context } from '../domain/context.js';
import type { ChatConfig } from '../domain/shapes/chat.js';
import { answerForm, discordMessage } from './discord-cards.js';

export function decisionChannel(channel: SendableChannels): DecisionChannel {
  const flags = MessageFlags.SuppressEmbeds;
  return {
    id: channel.id,
    // With the nonce, Discord drops the repeat when discord.js retries a request.
    post: async (card) =>
      (await channel.send({ ...discordMessage(card), flags, nonce: card.id, enforceNonce: true })).id,
    async update(message, card) {
      await channel.messages.edit(message, discordMessage(card)).catch((error: DiscordAPIError) => {
        if (error.code !== RESTJSONErrorCodes.UnknownMessage) throw error;
      });
    },
    async recent() {
      const messages = [...(await channel.messages.fetch({ limit: 100, cache: false })).values()];
      const found = messages.flatMap(({ id, author, components: [row] }) => {
        const [first] =
          row && 'components' in row && author.id === channel.client.user.id ? row.components : [];
        const control = first && 'customId' in first ? readControl(first.customId ?? '') : undefined;
        return control ? [[control.decision, id] as const] : [];
      });
      return Object.fromEntries(found);
    },
  };
}

/**
 * Takes a click or a submitted form as the answer to a decision. It acknowledges first, since Discord allows
 * only 3 s for that. The relay then updates the message.
 */
export async function takeAnswer(ctx: Context, config: ChatConfig, interaction: Interaction): Promise<void> {
  if (!interaction.isMessageComponent() && !interaction.isModalSubmit()) return;
  const control = readControl(interaction.customId);
  if (!control || !interaction.inCachedGuild()) return;
  // Every bot of an application receives each click, and only the first to acknowledge it may reply. So a
  // click on another project's decision is left to that project's bot.
  if (!isOwnDecision(ctx, control.decision)) return;
  const { user, member } = interaction;
  const person = { id: user.id, name: user.username, roles: [...member.roles.cache.keys()] };
  const privately = (content: string) => ({ content, flags: MessageFlags.Ephemeral }) as const;
  if (!isAllowed(config.discord, person)) {
    await interaction.reply(privately(NOT_ALLOWED));
    return;
  }
  if (interaction.isButton() && control.part === 'type') {
    await interaction.showModal(answerForm(control.decision));
    return;
  }
  await interaction.deferUpdate();
  const choice = interaction.isModalSubmit()
    ? interaction.fields.getTextInputValue('answer')
    : Number(interaction.isStringSelectMenu() ? interaction.values[0] : control.part);
  const refusal = await answerFromChat(ctx, config, {
    platform: 'discord',
    person,
    decision: control.decision,
    choice,
  });
  if (refusal) await interaction.followUp(privately(refusal));
}
