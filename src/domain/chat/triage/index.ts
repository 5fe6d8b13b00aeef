import { topicOf } from '../work.js';
import { addressOf } from './address.js';
import {
  asksTheRoom,
  cheerFor,
  isAcknowledgement,
  isBotCommand,
  isOpenQuestion,
  isStuck,
  isWithdrawn,
  refersBack,
} from './cues.js';
import { interestIn } from './interests.js';
import { needsOf } from './needs.js';
import { permit } from './permit.js';
import type { Message, TriageContext, TriageDecision } from './types.js';

/** The most characters that a message can have on Discord. */
export const MAX_MESSAGE = 4000;
const BURST = { messages: 3, ms: 10_000 };
const EXCHANGE = { messages: 3, ms: 60_000 };
const FOLLOW_UP_MS = 120_000;

const ignore = (reason: string): TriageDecision => ({ action: 'ignore', reason, typing: false });
const respond = (reason: string): TriageDecision => ({ action: 'respond', reason, typing: true });

/**
 * Gives a test for whether an earlier message was sent at most `ms` before this one. Messages without a time
 * count as recent.
 */
const within =
  (ms: number, { at }: Message) =>
  (earlier: Message) =>
    at === undefined || earlier.at === undefined || at - earlier.at <= ms;

function isBurst({ message, history }: TriageContext): boolean {
  const timed = history.filter(({ at, from }) => at !== undefined && !from);
  return message.at !== undefined && timed.filter(within(BURST.ms, message)).length >= BURST.messages - 1;
}

/** True when the recent messages are a conversation between this author and other people, without the bot. */
function isExchange({ message, history }: TriageContext): boolean {
  const last = history.slice(-EXCHANGE.messages).filter(within(EXCHANGE.ms, message));
  const authors = new Set(last.map(({ author }) => author));
  return (
    last.length === EXCHANGE.messages &&
    last.every(({ from }) => !from) &&
    authors.size > 1 &&
    authors.has(message.author)
  );
}

/** True when the bot has just answered this author, and the author asks a further question. */
function isFollowUp({ message, history }: TriageContext): boolean {
  const [asked, answer] = history.slice(-2);
  const answered =
    answer?.from === 'self' && asked?.author === message.author && within(FOLLOW_UP_MS, message)(answer);
  return answered && message.text.includes('?');
}

function addressed(text: string, situation: TriageContext): TriageDecision {
  if (isWithdrawn(text)) return respond('a request that was taken back');
  const { needs } = needsOf(text, situation.history);
  if (needs.length > 0) return permit(needs, situation);
  return respond(topicOf(text) ? 'asked about the work' : 'addressed directly');
}

function inDoubt(reason: string, { channel }: TriageContext): TriageDecision {
  const decide = channel.threshold === 'high' ? respond : ignore;
  return { ...decide(`${reason}, at threshold ${channel.threshold}`), doubtful: true };
}

function invitation(text: string, { personality }: TriageContext): string | undefined {
  if (isOpenQuestion(text)) return 'an open question';
  if (isStuck(text)) return 'someone is stuck';
  const interest = interestIn(text, personality.interests);
  return interest && `${interest} is among its interests`;
}

function overheard(isUnclear: boolean, situation: TriageContext): TriageDecision {
  const { message, channel, personality, paused } = situation;
  const cheer = cheerFor(message, personality);
  if (cheer) return { action: 'react', ...cheer, typing: false };
  if (!paused && isBurst(situation))
    return { ...ignore('a burst of messages: waiting for a pause'), wait: true };
  if (isExchange(situation) && !asksTheRoom(message.text)) return ignore('a rapid exchange between others');
  const invited = invitation(message.text, situation);
  if (!invited) return inDoubt(isUnclear ? 'an unclear mention' : 'nothing asks for a reply', situation);
  return channel.threshold === 'low' ? ignore(`${invited}, but the threshold is low`) : respond(invited);
}

/** Decides what the bot does about one message. The first rule that applies wins. */
export function triage(given: TriageContext): TriageDecision {
  const plain = given.message.text
    .slice(0, MAX_MESSAGE)
    .replaceAll('’', "'")
    .replace(/[^\S\n]+/g, ' ')
    .trim();
  const situation = { ...given, message: { ...given.message, text: plain } };
  const { message, names } = situation;
  if (message.from) return ignore(message.from === 'self' ? 'its own message' : 'a message from another bot');
  if (isBotCommand(plain)) return ignore("another bot's command");
  const { to, text } = addressOf(message, names);
  // A request such as "Yes, do it" is made of filler words alone, so it must not be taken for an
  // acknowledgement.
  const isRequest = to === 'bot' && needsOf(text, situation.history).needs.length > 0;
  if (!isRequest && isAcknowledgement(plain) && !(message.image && plain !== ''))
    return ignore('an acknowledgement');
  if (to === 'bot') return addressed(text, situation);
  if (to === 'other') return ignore('a side conversation');
  if (to === 'about') return respond('talk about the bot itself');
  if (isFollowUp(situation)) return respond('a follow-up to its own answer');
  return overheard(to === 'unclear', situation);
}

/** True when earlier messages could change the decision, or are needed to answer. */
export const needsHistory = (message: Message, first: TriageDecision) =>
  !message.from &&
  (first.doubtful === true || (first.typing && (refersBack(message.text) || message.reply !== undefined)));
