import { setTimeout as sleep } from 'node:timers/promises';
import { postsFile } from '../../adapters/chat/local-files.js';
import { decisionLog } from '../../adapters/store/logs.js';
import { locate } from '../../adapters/store/workspace.js';
import { isAllowed, type Person } from '../../domain/chat/access.js';
import { cardOf, type DecisionCard, outgoing } from '../../domain/chat/card.js';
import type { Platform } from '../../domain/chat/setup.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import type { ChatConfig } from '../../domain/shapes/chat.js';
import type { Decision } from '../../domain/store/decision-log.js';
import { resolveDecision, showDecision } from '../decisions/index.js';
import { logError } from './start.js';

const POLL_MS = 250;
const LONGEST_WAIT_MS = 30_000;

/** The channel that shows decisions. */
export interface DecisionChannel {
  id: string;
  /** Gives the new message's id. */
  post(card: DecisionCard): Promise<string>;
  /** Does nothing if the message was deleted. */
  update(message: string, card: DecisionCard): Promise<void>;
  /** Fetches the ids of the bot's recent messages that still offer a choice, keyed by decision id. */
  recent(): Promise<Record<string, string>>;
}

/**
 * Keeps a channel in step with the decisions log until `ctx.signal` aborts. After a crash or a lost reply, a
 * post can be in the channel without being in the local record of posts. The channel's recent messages are
 * therefore read at the start and after any failure.
 */
export async function relayDecisions(ctx: Context, channel: DecisionChannel): Promise<void> {
  const workspace = locate(ctx);
  const log = decisionLog(workspace);
  const file = postsFile(workspace, channel.id);
  let posts = file.read();
  function save(changed: typeof posts) {
    posts = changed;
    return file.update(() => changed);
  }

  /** True for an open decision that has no post, and for an answered one whose post still offers a choice. */
  function isOutOfStep({ id, answer }: Decision): boolean {
    const isPosted = Boolean(posts[id]);
    return answer ? isPosted : !isPosted;
  }

  async function show(decision: Decision): Promise<void> {
    const { [decision.id]: message, ...others } = posts;
    if (decision.answer && message) {
      await channel.update(message, cardOf(decision, ctx.env));
      await save(others);
    } else if (!decision.answer && !message) {
      await save({ ...others, [decision.id]: await channel.post(cardOf(decision, ctx.env)) });
      ctx.progress(`Posted ${decision.id}.`);
    }
  }

  /**
   * Posts or updates each decision that is out of step, and returns true if nothing failed. If the platform
   * refuses one decision, the rest are still tried.
   */
  async function syncChannel(askChannel: boolean): Promise<boolean> {
    let succeeded = true;
    const fail = (error: unknown) => {
      succeeded = false;
      logError(ctx, error);
    };
    try {
      if (askChannel) await save({ ...(await channel.recent()), ...posts });
      const due = Object.values(log.read().byId).filter(isOutOfStep);
      for (const decision of due) if (!ctx.signal?.aborted) await show(decision).catch(fail);
    } catch (error) {
      fail(error);
    }
    return succeeded;
  }

  let wait = POLL_MS;
  let isInStep = false;
  while (!ctx.signal?.aborted) {
    isInStep = await syncChannel(!isInStep);
    wait = isInStep ? POLL_MS : Math.min(wait * 2, LONGEST_WAIT_MS);
    await sleep(wait, undefined, { signal: ctx.signal }).catch(() => undefined);
  }
}

export interface Click {
  platform: Platform;
  person: Person;
  decision: string;
  /** An option's position from 0, or typed text. */
  choice: number | string;
}

export const NOT_ALLOWED = 'You are not among the people who may answer decisions here.';

/**
 * True if the decision is in this project's log. Another project's bot may use the same chat app, so clicks
 * on its decisions can arrive here too.
 */
export const isOwnDecision = (ctx: Context, id: string) =>
  Object.hasOwn(decisionLog(locate(ctx)).read().byId, id);

/**
 * Records a click as the decision's answer. If the click did not count, returns an explanation to show only
 * to the person who clicked.
 */
export async function answerFromChat(
  ctx: Context,
  config: ChatConfig,
  click: Click,
): Promise<string | undefined> {
  const { platform, person, decision } = click;
  if (!isAllowed(config[platform], person)) return NOT_ALLOWED;
  const actor = `${person.name} (${platform}:${person.id})`;
  try {
    const { options } = showDecision(ctx, decision);
    const choice = typeof click.choice === 'string' ? click.choice : (options[click.choice]?.label ?? '');
    await resolveDecision(ctx, decision, { choice, actor });
    ctx.progress(`${decision} was answered by ${actor}.`);
    return undefined;
  } catch (error) {
    if (!(error instanceof IntentError)) throw error;
    // Say nothing if this same person has already answered, since both platforms may deliver a click twice.
    if ((error.data as { decision?: Decision }).decision?.answer?.actor === actor) return undefined;
    return outgoing(error.message, ctx.env).slice(0, 1000);
  }
}
