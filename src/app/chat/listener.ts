import { personalityFile } from '../../adapters/chat/local-files.js';
import { locate } from '../../adapters/store/workspace.js';
import { channelsFor, isAllowed, type Person } from '../../domain/chat/access.js';
import { outgoing } from '../../domain/chat/card.js';
import type { Context } from '../../domain/context.js';
import { maskSecrets } from '../../domain/secrets.js';
import type { ChatConfig } from '../../domain/shapes/chat.js';
import { needsHistory, triage } from '../../domain/chat/triage/index.js';
import { learn, personalityOf } from '../../domain/chat/triage/personality.js';
import type { Message, Situation, Triage } from '../../domain/chat/triage/types.js';
import { HISTORY_LENGTH } from './triage.js';
import { Voice } from './replies.js';
import { logTrouble } from './start.js';

/** Discord shows typing for 10 s. */
const TYPING_MS = 8000;

/** A message, and what the bot can do about it. */
export interface Heard {
  message: Message;
  person: Person;
  /** Its channel or thread. */
  conversation: string;
  /** The channel whose settings apply: a thread's parent. */
  channel: { id: string; name: string };
  names: string[];
  /** Fetches the messages before it, oldest first. */
  earlier(count: number): Promise<Message[]>;
  type(): Promise<unknown>;
  react(emoji: string): Promise<unknown>;
  reply(text: string): Promise<unknown>;
}

interface Conversation {
  messages: Message[];
  /** What waits for the end of a burst. */
  held: { heard: Heard; history: Message[] }[];
  pause?: NodeJS.Timeout;
}

/** Triages each message, and carries the decision out. */
export class Listener {
  private readonly conversations = new Map<string, Conversation>();
  private readonly voice: Voice;
  private readonly learnt: ReturnType<typeof personalityFile>;

  constructor(
    private readonly ctx: Context,
    private readonly config: ChatConfig,
  ) {
    this.voice = new Voice(ctx, config);
    this.learnt = personalityFile(locate(ctx));
  }

  private readonly log = (error: unknown) => logTrouble(this.ctx, error);

  async hear(heard: Heard): Promise<void> {
    const conversation = this.conversations.get(heard.conversation) ?? { messages: [], held: [] };
    this.conversations.set(heard.conversation, conversation);
    const history = conversation.messages;
    conversation.messages = [...history, heard.message].slice(-HISTORY_LENGTH);
    const situation = this.situationOf(heard, history);
    const decision = triage(situation);
    if (decision.wait) conversation.held = [...conversation.held, { heard, history }].slice(-HISTORY_LENGTH);
    else if (decision.typing) conversation.held = [];
    clearTimeout(conversation.pause);
    if (conversation.held.length > 0) {
      const resume = () => void this.afterPause(conversation).catch(this.log);
      conversation.pause = setTimeout(resume, this.config.pause_s * 1000).unref();
    }
    await this.carryOut(heard, situation, decision);
  }

  /** A burst gets one reply at most, to its latest message that clearly invites one. */
  private async afterPause(conversation: Conversation): Promise<void> {
    const judged = conversation.held.splice(0).map(({ heard, history }) => {
      const situation = { ...this.situationOf(heard, history), paused: true };
      return { heard, situation, decision: triage(situation) };
    });
    const chosen = judged.findLast(({ decision }) => decision.typing && !decision.doubtful) ?? judged.at(-1);
    if (chosen) await this.carryOut(chosen.heard, chosen.situation, chosen.decision);
  }

  private situationOf({ message, channel, names, person }: Heard, history: Message[]): Situation {
    return {
      message,
      history,
      names,
      ...channelsFor(this.config, channel),
      personality: personalityOf(this.config, this.learnt.read()),
      mayExecute: isAllowed(this.config.discord, person),
    };
  }

  private async carryOut(heard: Heard, known: Situation, first: Triage): Promise<void> {
    let [situation, decision] = [known, first];
    if (needsHistory(heard.message, first)) {
      const history = await heard
        .earlier(HISTORY_LENGTH)
        .catch((error: unknown) => (this.log(error), known.history));
      situation = { ...known, history };
      decision = triage({ ...situation, paused: true });
    }
    decision = await this.voice.review(situation, decision);
    this.ctx.progress(`#${situation.channel.name} ${decision.route ?? decision.action}: ${decision.reason}`);
    if (decision.action === 'ignore') return;
    if (decision.emoji) await heard.react(decision.emoji);
    else await this.speak(heard, situation, decision);
    const text = maskSecrets(heard.message.text, this.ctx.env);
    await this.learnt.update((learnt) => learn(learnt, text, decision, heard.names));
  }

  private async speak(heard: Heard, situation: Situation, decision: Triage): Promise<void> {
    const type = () => heard.type().catch(this.log);
    const [started, typing] = [type(), setInterval(type, TYPING_MS)];
    try {
      const words = await this.voice[decision.action === 'act' ? 'act' : 'respond'](situation, decision);
      // Typing that began after the reply would linger.
      await started;
      if (words && !this.ctx.signal?.aborted) await heard.reply(outgoing(words, this.ctx.env));
    } finally {
      clearInterval(typing);
    }
  }
}
