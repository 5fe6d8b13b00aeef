import { personalityFile } from '../../adapters/chat/local-files.js';
import { readConfig } from '../../adapters/store/config-file.js';
import { locate } from '../../adapters/store/workspace.js';
import { channelsFor, isAllowed } from '../../domain/chat/access.js';
import { MAX_MESSAGE, triage } from '../../domain/chat/triage/index.js';
import { personalityOf } from '../../domain/chat/triage/personality.js';
import type { Message, Personality, TriageDecision } from '../../domain/chat/triage/types.js';
import type { Context } from '../../domain/context.js';
import { IntentError, oneOf } from '../../domain/errors.js';
import { type Learnt, THRESHOLDS } from '../../domain/shapes/chat.js';

export const HISTORY_LENGTH = 20;

/** A message to triage. Any setting that is given here overrides the config. */
export interface TriageInput {
  message: string;
  channel?: string | undefined;
  threshold?: string | undefined;
  tools?: string[] | undefined;
  bot?: string | undefined;
  interests?: string[] | undefined;
  history?: Message[] | undefined;
  /**
   * The author's id, which is also their name in `history`. If it is left out, the author counts as an
   * allowed user, and as the writer of the second-to-last message in `history`.
   */
  user?: string | undefined;
}

/** What the bot would do about a message, by the rules alone. Nothing is run, sent or learnt. */
export async function triageMessage(ctx: Context, input: TriageInput): Promise<TriageDecision> {
  if (input.message.length > MAX_MESSAGE)
    throw new IntentError('too_large', `A message has at most ${MAX_MESSAGE} characters.`, 'Shorten it.');
  const workspace = locate(ctx);
  const { chat } = await readConfig(workspace);
  const name = input.bot?.replace(/^@/, '').trim() || chat.name;
  const history = (input.history ?? [])
    .slice(-HISTORY_LENGTH)
    .map((each): Message =>
      each.author.toLowerCase() === name.toLowerCase() ? { ...each, from: 'self' } : each,
    );
  const { channel, otherChannels } = channelsFor(chat, { name: input.channel ?? 'general' });
  const personality = personalityOf(chat, personalityFile(workspace).read());
  const { user } = input;
  return triage({
    message: {
      author: user ?? history.at(-2)?.author ?? 'someone',
      text: input.message,
      at: history.at(-1)?.at,
    },
    history,
    channel: {
      name: channel.name,
      threshold:
        input.threshold === undefined ? channel.threshold : oneOf('threshold', input.threshold, THRESHOLDS),
      tools: input.tools ?? channel.tools,
    },
    otherChannels,
    names: [name],
    personality: {
      ...personality,
      interests: input.interests?.filter((each) => each.trim()) ?? personality.interests,
    },
    mayExecute: user === undefined || isAllowed(chat.discord, { id: user, name: user }),
    paused: true,
  });
}

/**
 * Returns the bot's personality, what it has learnt, and the file that stores what it has learnt. `reset`
 * deletes that file first, which leaves only the configured personality.
 */
export async function chatPersonality(
  ctx: Context,
  { reset = false } = {},
): Promise<Personality & { learnt: Learnt; path: string }> {
  const workspace = locate(ctx);
  const file = personalityFile(workspace);
  if (reset) file.remove();
  const learnt = file.read();
  return { ...personalityOf((await readConfig(workspace)).chat, learnt), learnt, path: file.path };
}
