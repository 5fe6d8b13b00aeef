import { actPrompt, doubtPrompt, replyPrompt, settle } from '../../domain/chat/prompts.js';
import { addressOf } from '../../domain/chat/triage/address.js';
import type { TriageContext, TriageDecision } from '../../domain/chat/triage/types.js';
import { answerAbout, topicOf, whyOf, type WorkStatus } from '../../domain/chat/work.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import type { ChatConfig } from '../../domain/shapes/chat.js';
import { askAgent } from '../agents/ask.js';
import { getStatus } from '../beads/status.js';
import { listDecisions } from '../decisions/index.js';
import { openSessions, recentReports } from '../store/session.js';
import { logError } from './start.js';

const MAX_AGENTS = 3;
const TIMEOUT_MS = { doubt: 20_000, reply: 120_000, act: 900_000 };

const CAN_TELL = 'I can tell you the status of the work, what failed and why, and which decisions are open.';
const REPLY_WHEN_TALKED_ABOUT = `My ears are burning, and I do not even have any. ${CAN_TELL}`;

async function readWork(ctx: Context): Promise<WorkStatus> {
  const [{ sessions, beads }, opened] = await Promise.all([getStatus(ctx), openSessions(ctx)]);
  const troubles = beads
    .filter(({ status }) => status === 'failed' || status === 'blocked')
    .map(({ id, title, status, session }) => {
      const [last] = opened.flatMap((each) => (each.name === session ? recentReports(each, id, 1) : []));
      return { id, title, status, why: last ? whyOf(last.record) : 'it waits for a decision' };
    });
  return { sessions, troubles, decisions: listDecisions(ctx, { status: 'open' }) };
}

/** Writes the bot's replies: with its agent if it has one, and otherwise from fixed sentences. */
export class Responder {
  private running = 0;

  constructor(
    private readonly ctx: Context,
    private readonly config: ChatConfig,
  ) {}

  private async ask(prompt: string, tools: string[], timeoutMs: number): Promise<string> {
    if (this.running >= MAX_AGENTS)
      throw new IntentError('busy', 'I am busy with other requests.', 'Ask again soon.');
    this.running += 1;
    try {
      return (await askAgent(this.ctx, { agent: this.config.agent, prompt, tools, timeoutMs })).answer.trim();
    } finally {
      this.running -= 1;
    }
  }

  /** Asks the agent for a reply, with no tools. Gives an empty text if the agent fails. */
  private tryAsking(prompt: string, timeoutMs: number): Promise<string> {
    return this.ask(prompt, [], timeoutMs).catch((error: unknown) => {
      logError(this.ctx, error);
      return '';
    });
  }

  /**
   * Revises the decision that the triage rules made. If an agent is configured, it may be asked to settle a
   * doubtful decision. Without an agent, a decision to respond is dropped when no fixed reply fits.
   */
  async review(situation: TriageContext, decision: TriageDecision): Promise<TriageDecision> {
    const { message, names, channel } = situation;
    if (this.config.agent) {
      const asks =
        decision.doubtful && this.config.settle_doubts && channel.threshold !== 'low' && this.running === 0;
      return asks
        ? settle(await this.tryAsking(doubtPrompt(situation), TIMEOUT_MS.doubt), decision)
        : decision;
    }
    const isInvited = ['bot', 'about'].includes(addressOf(message, names).to) || topicOf(message.text);
    if (decision.action !== 'respond' || isInvited) return decision;
    return {
      action: 'ignore',
      reason: `${decision.reason}, but no agent is set to write a reply`,
      typing: false,
    };
  }

  /** Empty if there is nothing worth saying. */
  async respond(situation: TriageContext, decision: TriageDecision): Promise<string> {
    if (decision.reply) return decision.reply;
    const work = await readWork(this.ctx);
    const facts = (['status', 'failures', 'decisions'] as const)
      .map((topic) => answerAbout(topic, work))
      .join('\n');
    const written =
      this.config.agent && (await this.tryAsking(replyPrompt(situation, decision, facts), TIMEOUT_MS.reply));
    if (written) return written;
    const topic = topicOf(situation.message.text);
    if (topic) return answerAbout(topic, work);
    const { to } = addressOf(situation.message, situation.names);
    if (to === 'about') return REPLY_WHEN_TALKED_ABOUT;
    return to === 'bot' ? `I have no answer to that. ${CAN_TELL}` : '';
  }

  async act(situation: TriageContext, decision: TriageDecision): Promise<string> {
    if (!this.config.agent) return `That needs an agent, and none is set as chat.agent. ${CAN_TELL}`;
    const tools = (decision.routing?.metadata.tools ?? []) as string[];
    try {
      return (
        (await this.ask(actPrompt(situation, decision), tools, TIMEOUT_MS.act)) ||
        'The agent ended without a word.'
      );
    } catch (error) {
      if (!(error instanceof IntentError)) throw error;
      return `${error.message} ${error.fix}`;
    }
  }
}
