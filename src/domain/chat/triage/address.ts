import { anyOf, escapePattern, pattern, withFlags } from '../../patterns.js';
import type { Message } from './types.js';

export interface Address {
  /**
   * Who is addressed. `about` means that others are talking about the bot. `unclear` means that the text has
   * the bot's name, which may refer to something else.
   */
  to: 'bot' | 'about' | 'unclear' | 'other' | 'room';
  /** The text without the words that address the bot. */
  text: string;
}

/** A pattern for whole words, in any script. */
export const whole = (pattern: string) =>
  String.raw`(?<![\p{L}\p{N}_])(?:${pattern})(?![\p{L}\p{N}_]|-\p{L})`;

const GREETING = String.raw`(?:hey|hi|hello|yo|ok|okay|so|thanks|thank you|thx|(?:good )?(?:morning|night|evening))`;
const ASKS_YOU = /(?:can|could|would|will|do|did|are|have) (?:you|u)/;
const REQUEST_WORD = /you|u|what|how|why|who|where|when|please|pls|help|tell|run|look|search|status/;
const OPENS_REQUEST = pattern`${anyOf(ASKS_YOU, REQUEST_WORD)}\b`.source;
const MENTION = /(?<![\w/])@(?!(?:everyone|here|channel)\b)[\p{L}\p{N}_.-]+(?![\w/.-])/u;
const GROUP_WORD = /all|everyone|everybody|anyone|anybody|guys|folks|team|people|there|friends|y'?all/;
const INTERJECTION = anyOf(
  /so|ok|okay|well|hey|hi|hello|also|btw|question|ugh|hmm+|wait|sorry|please/,
  /yes|yeah|no|now|anyway|honestly|actually|oh|um+|help/,
);
const NOT_A_NAME = anyOf(GROUP_WORD, INTERJECTION, /how|what|why|where|when|who|which|and|but|or/);
const A_NAME = withFlags('u', pattern`(?!${NOT_A_NAME}\b)\p{L}+`);
/** Somebody is addressed by name, as in "hey Sam," or "Sam, can you". */
const VOCATIVE = withFlags(
  'iu',
  pattern`^(?:(?:hey|hi|yo) ${A_NAME},|${A_NAME},? (?:can|could|would|will|did|do|are|have) you\b)`,
);
/** What follows the bot's name when it is the subject of a sentence. */
const PREDICATE = /(?:'s| is| was| has| keeps| seems| just| never| always| really)\b/.source;

/** Removes code, links and quotations, which can hold an `@` or the bot's name without addressing anyone. */
const prose = (text: string) => text.replace(/```[^]*?```|`[^`]*`|https?:\/\/\S+|^> .*/gm, ' ');

export function addressOf({ text, reply }: Message, names: readonly string[]): Address {
  const name = whole(
    names
      .toSorted((a, b) => b.length - a.length)
      .map(escapePattern)
      .join('|'),
  );
  const compile = (source: string) => new RegExp(source, 'iu');
  const said = prose(text).trim();
  const direct = [
    String.raw`(?<![\w/])@${name}[,:]?`,
    String.raw`^${GREETING},? ${name}[,:!]?`,
    String.raw`^${name}(?:[,:!?]|$| (?=${OPENS_REQUEST}))`,
    String.raw`, ${name}(?=[?!. ]*$)`,
  ]
    .map(compile)
    .find((form) => form.test(said));
  if (direct) {
    const isAside = compile(String.raw`\b(?:cc|fyi|ask|asked|told|ping|try|use):? @${name}`).test(said);
    if (isAside) return { to: 'unclear', text };
    const isSubject = compile(
      String.raw`@${name} (?:is (?:so|such|really|kinda)|has been|keeps|seems|just)\b`,
    ).test(said);
    return isSubject ? { to: 'about', text } : { to: 'bot', text: text.trim().replace(direct, ' ').trim() };
  }
  if (reply === 'self') return { to: 'bot', text };
  if (reply === 'other' || MENTION.test(said) || VOCATIVE.test(said)) return { to: 'other', text };
  const about = [
    String.raw`\b(?:the|this|our) ${whole('bot')}(?! (?:token|account|detection|traffic|framework|api))`,
    String.raw`(?:^|[.!?,] |\b(?:think|bet|swear|like) )${name}${PREDICATE}`,
    String.raw`^(?:is|was|does|did|why is|good|bad) ${name}`,
  ];
  if (about.some((source) => compile(source).test(said))) return { to: 'about', text };
  return { to: compile(name).test(said) ? 'unclear' : 'room', text };
}
