import * as v from 'valibot';
import { listOf, Name, Seconds } from './common.js';

export const THRESHOLDS = ['low', 'medium', 'high'] as const;
const Threshold = v.picklist(THRESHOLDS);

/** Discord's ids are text: as YAML numbers they would lose their last digits. */
const Id = Name;

const Channel = v.strictObject({
  /** Ties the settings to one channel, whatever it is called. */
  id: v.optional(Id),
  respond_threshold: v.optional(Threshold),
  tools: listOf(Name),
});

export const ChatConfig = v.strictObject({
  /** What people call the bot, besides its name on the platform. */
  name: v.optional(Name, 'bot'),
  /**
   * The agent that writes replies and uses tools. Without one, the bot only answers questions about the work.
   */
  agent: v.optional(Name),
  /** Asks the agent about each message that no rule settles. */
  settle_doubts: v.optional(v.boolean(), true),
  /** For channels that do not set their own. */
  respond_threshold: v.optional(Threshold, 'medium'),
  /** How long a channel must be silent for a burst of messages to count as over. */
  pause_s: v.optional(Seconds, 4),
  channels: v.optional(v.record(Name, Channel), () => ({})),
  personality: v.optional(v.strictObject({ interests: listOf(Name), humor: listOf(Name) }), () => ({})),
  slack: v.optional(v.strictObject({ channel: Id, allowed_users: listOf(Id) })),
  discord: v.optional(
    v.strictObject({
      /** Messages from any other server are not read. */
      server: Id,
      decisions_channel: v.optional(Id),
      allowed_users: listOf(Id),
      allowed_roles: listOf(Id),
    }),
  ),
});

/** What the bot has picked up from the conversations it joined. */
export const Learnt = v.object({
  /** How often each topic came up, the most recent last. */
  topics: listOf(v.object({ name: Name, count: v.number() })),
  jokes: listOf(Name),
});

export type Threshold = v.InferOutput<typeof Threshold>;
export type ChatConfig = v.InferOutput<typeof ChatConfig>;
export type Learnt = v.InferOutput<typeof Learnt>;
