import type { ChatConfig, Learnt } from '../../shapes/chat.js';
import { oneLine, unique } from '../../text.js';
import type { Personality, TriageDecision } from './types.js';

/** A topic is an interest once it has come up in this many messages that the bot joined. */
const FAMILIAR = 3;
const MAX_TOPICS = 200;
const MAX_JOKES = 10;
const EVERYDAY = /^(?:I|OK|LOL|LMAO|OMG|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)$/i;

/** Names of things: capitalised words that do not start a sentence, as "React" and "VS Code" are. */
function topicsIn(text: string): string[] {
  const prose = text.replace(/```[^]*?```|https?:\/\/\S+|[@#]\S+/g, '.');
  const names = prose.match(/(?<=[\p{Ll}\p{N},] )\p{Lu}[\p{L}+#]{1,24}(?: \p{Lu}[\p{L}+#]{1,24})?/gu) ?? [];
  return unique(names.filter((name) => !EVERYDAY.test(name))).slice(0, 5);
}

/** Updates what the bot has learnt with the topics and any joke of a message that it joined in on. */
export function learn(
  learnt: Learnt,
  text: string,
  { emoji }: TriageDecision,
  names: readonly string[],
): Learnt {
  const topics = new Map(learnt.topics.map((topic) => [topic.name.toLowerCase(), topic]));
  for (const name of topicsIn(text)) {
    const key = name.toLowerCase();
    if (names.some((own) => own.toLowerCase() === key)) continue;
    const count = (topics.get(key)?.count ?? 0) + 1;
    topics.delete(key);
    topics.set(key, { name, count });
  }
  const joke = emoji === '😂' ? oneLine(text, 140) : '';
  return {
    topics: [...topics.values()].slice(-MAX_TOPICS),
    jokes: unique([...learnt.jokes, ...(joke ? [joke] : [])]).slice(-MAX_JOKES),
  };
}

export function personalityOf({ personality }: ChatConfig, { topics, jokes }: Learnt): Personality {
  const grown = topics.filter(({ count }) => count >= FAMILIAR).map(({ name }) => name);
  return { interests: unique([...personality.interests, ...grown]), humor: [...personality.humor, ...jokes] };
}
