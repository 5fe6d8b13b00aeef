import { personalityFile } from '../../adapters/chat/local-files.js';
import { locate } from '../../adapters/store/workspace.js';
import { channelsFor, isAllowed, type Person } from '../../domain/chat/access.js';
import { outgoing } from '../../domain/chat/card.js';
import { needsHistory, triage } from '../../domain/chat/triage/index.js';
import { learn, personalityOf } from '../../domain/chat/triage/personality.js';
import type { Message, TriageContext, TriageDecision } from '../../domain/chat/triage/types.js';
import type { Context } from '../../domain/context.js';
import { maskSecrets } from '../../domain/secrets.js';
import type { ChatConfig } from '../../domain/shapes/chat.js';
import { Responder } from './responder.js';
import { logError } from './start.js';
import { HISTORY_LENGTH } from './triage.js';

/** How often to renew the typing indicator. Discord shows it for only 10 s. */
const TYPING_MS = 8000;

/** A message, and what the bot can do about it. */
export interface ReceivedMessage {
  message: Message;
  person: Person;
  /** The id of the channel or thread that the message is in. */
  conversation: string;
  /** The channel whose settings apply. For a thread, this is its parent channel. */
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
  /** The messages whose triage is put off until the current burst of messages ends. */
  held: { received: ReceivedMessage; history: Message[] }[];
  pause?: NodeJS.Timeout;
}

/** Triages each message, and carries the decision out. */
export class Listener {
  private readonly conversations = new Map<string, Conversation>();
  private readonly responder: Responder;
  private readonly learnt: ReturnType<typeof personalityFile>;

  constructor(
    private readonly ctx: Context,
    private readonly config: ChatConfig,
  ) {
    this.responder = new Responder(ctx, config);
    this.learnt = personalityFile(locate(ctx));
  }

  private readonly log = (error: unknown) => logError(this.ctx, error);

  async hear(received: ReceivedMessage): Promise<void> {
    const conversation = this.conversations.get(received.conversation) ?? { messages: [], held: [] };
    this.conversations.set(received.conversation, conversation);
    const history = conversation.messages;
    conversation.messages = [...history, received.message].slice(-HISTORY_LENGTH);
    const situation = this.situationOf(received, history);
    const decision = triage(situation);
    if (decision.wait)
      conversation.held = [...conversation.held, { received, history }].slice(-HISTORY_LENGTH);
    else if (decision.typing) conversation.held = [];
    clearTimeout(conversation.pause);
    if (conversation.held.length > 0) {
      const resume = () => void this.afterPause(conversation).catch(this.log);
      conversation.pause = setTimeout(resume, this.config.pause_s * 1000).unref();
    }
    await this.carryOut(received, situation, decision);
  }

  /**
   * Triages the held messages again once a burst has ended. The burst gets at most one reply, which goes to
   * the latest message that clearly invites one, or else to the last message.
   */
  private async afterPause(conversation: Conversation): Promise<void> {
    const judged = conversation.held.splice(0).map(({ received, history }) => {
      const situation = { ...this.situationOf(received, history), paused: true };
      return { received, situation, decision: triage(situation) };
    });
    const chosen = judged.findLast(({ decision }) => decision.typing && !decision.doubtful) ?? judged.at(-1);
    if (chosen) await this.carryOut(chosen.received, chosen.situation, chosen.decision);
  }

  private situationOf(
    { message, channel, names, person }: ReceivedMessage,
    history: Message[],
  ): TriageContext {
    return {
      message,
      history,
      names,
      ...channelsFor(this.config, channel),
      personality: personalityOf(this.config, this.learnt.read()),
      mayExecute: isAllowed(this.config.discord, person),
    };
  }

  private async carryOut(
    received: ReceivedMessage,
    known: TriageContext,
    first: TriageDecision,
  ): Promise<void> {
    let situation = known;
    let decision = first;
    if (needsHistory(received.message, first)) {
      const history = await received.earlier(HISTORY_LENGTH).catch((error: unknown) => {
        this.log(error);
        return known.history;
      });
      situation = { ...known, history };
      decision = triage({ ...situation, paused: true });
    }
    decision = await this.responder.review(situation, decision);
    this.ctx.progress(`#${situation.channel.name} ${decision.route ?? decision.action}: ${decision.reason}`);
    if (decision.action === 'ignore') return;
    if (decision.emoji) await received.react(decision.emoji);
    else await this.speak(received, situation, decision);
    const text = maskSecrets(received.message.text, this.ctx.env);
    await this.learnt.update((learnt) => learn(learnt, text, decision, received.names));
  }

  private async speak(
    received: ReceivedMessage,
    situation: TriageContext,
    decision: TriageDecision,
  ): Promise<void> {
    const type = () => received.type().catch(this.log);
    const started = type();
    const typing = setInterval(type, TYPING_MS);
    try {
      const words = await this.responder[decision.action === 'act' ? 'act' : 'respond'](situation, decision);
      // Wait for the typing request to finish. If it arrived after the reply, the indicator would stay on.
      await started;
      if (words && !this.ctx.signal?.aborted) await received.reply(outgoing(words, this.ctx.env));
    } finally {
      clearInterval(typing);
    }
  }
}
