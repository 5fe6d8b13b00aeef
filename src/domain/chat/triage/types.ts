import type { Threshold } from '../../shapes/chat.js';
import type { RoutingDecision } from '../../shapes/routing.js';

export interface Message {
  author: string;
  /** The message, with each mention written as `@name`. */
  text: string;
  /** Set when a bot wrote it, and left out when a person did. */
  from?: 'self' | 'bot' | undefined;
  /** Whose message it answers. */
  reply?: 'self' | 'other' | undefined;
  /** It has a picture or a sticker. */
  image?: boolean | undefined;
  /** When it was sent, in milliseconds since the epoch. */
  at?: number | undefined;
}

export interface ChatChannel {
  name: string;
  threshold: Threshold;
  tools: string[];
}

export interface Personality {
  interests: string[];
  humor: string[];
}

export interface TriageContext {
  message: Message;
  /** The messages before it, oldest first. */
  history: Message[];
  channel: ChatChannel;
  /** The other channels, so that the bot can point a person to one that has a tool which this one lacks. */
  otherChannels: ChatChannel[];
  /** What the bot is called. */
  names: string[];
  personality: Personality;
  /** The author is an allowed user, or has an allowed role. */
  mayExecute: boolean;
  /** The channel has been silent since this message. */
  paused?: boolean;
}

export interface TriageDecision {
  action: 'ignore' | 'react' | 'respond' | 'act';
  reason: string;
  typing: boolean;
  emoji?: string;
  route?: 'researcher' | 'executor';
  /** The tools that the request needs. */
  tools?: string[];
  /** Which agent takes the request. That agent gets only the tools in `metadata.tools`. */
  routing?: RoutingDecision;
  /** A reply to send word for word. It says why a request is refused. */
  reply?: string;
  /** True when no rule applied, so that the channel's threshold decided. */
  doubtful?: boolean;
  /** True when the message should be triaged again after a pause. */
  wait?: boolean;
}
