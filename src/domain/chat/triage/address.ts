import type { Message } from './types.js';

export interface Address {
  /** `about` is talk of the bot among others; `unclear` has its name, perhaps for something else. */
  to: 'bot' | 'about' | 'unclear' | 'other' | 'room';
  /** The text without the words that address the bot. */
  text: string;
}

export const literal = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** A pattern for whole words, in any script. */
export const whole = (pattern: string) =>
  String.raw`(?<![\p{L}\p{N}_])(?:${pattern})(?![\p{L}\p{N}_]|-\p{L})`;

const GREETING = String.raw`(?:hey|hi|hello|yo|ok|okay|so|thanks|thank you|thx|(?:good )?(?:morning|night|evening))`;
const OPENS_REQUEST = String.raw`(?:(?:can|could|would|will|do|did|are|have) (?:you|u)|you|u|what|how|why|who|where|when|please|pls|help|tell|run|look|search|status)\b`;
const MENTION = /(?<![\w/])@(?!(?:everyone|here|channel)\b)[\p{L}\p{N}_.-]+(?![\w/.-])/u;
const NOT_A_NAME = String.raw`(?:all|everyone|everybody|anyone|anybody|guys|folks|team|people|there|friends|y'?all|so|ok|okay|well|hey|hi|hello|also|btw|question|ugh|hmm+|wait|sorry|please|yes|yeah|no|now|anyway|honestly|actually|oh|um+|help|how|what|why|where|when|who|which|and|but|or)`;
const VOCATIVE = new RegExp(
  String.raw`^(?:(?:hey|hi|yo) (?!${NOT_A_NAME}\b)\p{L}+,|(?!${NOT_A_NAME}\b)\p{L}+,? (?:can|could|would|will|did|do|are|have) you\b)`,
  'iu',
);

/** Code, links and quotations can hold an `@` or the bot's name without meaning anyone. */
const prose = (text: string) => text.replace(/```[^]*?```|`[^`]*`|https?:\/\/\S+|^> .*/gm, ' ');

export function addressOf({ text, reply }: Message, names: readonly string[]): Address {
  const name = whole(
    names
      .toSorted((a, b) => b.length - a.length)
      .map(literal)
      .join('|'),
  );
  const pattern = (source: string) => new RegExp(source, 'iu');
  const said = prose(text).trim();
  const direct = [
    String.raw`(?<![\w/])@${name}[,:]?`,
    String.raw`^${GREETING},? ${name}[,:!]?`,
    String.raw`^${name}(?:[,:!?]|$| (?=${OPENS_REQUEST}))`,
    String.raw`, ${name}(?=[?!. ]*$)`,
  ]
    .map(pattern)
    .find((form) => form.test(said));
  if (direct) {
    const isAside = pattern(String.raw`\b(?:cc|fyi|ask|asked|told|ping|try|use):? @${name}`).test(said);
    if (isAside) return { to: 'unclear', text };
    const isSubject = pattern(
      String.raw`@${name} (?:is (?:so|such|really|kinda)|has been|keeps|seems|just)\b`,
    ).test(said);
    return isSubject ? { to: 'about', text } : { to: 'bot', text: text.trim().replace(direct, ' ').trim() };
  }
  if (reply === 'self') return { to: 'bot', text };
  if (reply === 'other' || MENTION.test(said) || VOCATIVE.test(said)) return { to: 'other', text };
  const about = [
    String.raw`\b(?:the|this|our) ${whole('bot')}(?! (?:token|account|detection|traffic|framework|api))`,
    String.raw`(?:^|[.!?,] |\b(?:think|bet|swear|like) )${name}(?:'s| is| was| has| keeps| seems| just| never| always| really)\b`,
    String.raw`^(?:is|was|does|did|why is|good|bad) ${name}`,
  ];
  if (about.some((source) => pattern(source).test(said))) return { to: 'about', text };
  return { to: pattern(name).test(said) ? 'unclear' : 'room', text };
}
