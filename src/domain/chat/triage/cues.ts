import { anyOf, caseless } from '../../patterns.js';
import { whole } from './address.js';
import type { Message, Personality } from './types.js';

const any = (...patterns: string[]) => new RegExp(whole(patterns.join('|')), 'iu');
const wordsIn = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}'+]+/gu) ?? [];

const FILLER = any(
  'ok(?:ay)?|k+|ye[sp]|yeah?|yup|no(?:pe)?|nah|sure|right|true|same|agreed?|exactly',
  'indeed|fair|fine|done|noted|gotcha|sgtm|lgtm|roger|ack|anytime|prob|ah+|oh+',
  'thanks?|thx|ty|tysm|cheers|np|yw|cool|nice|great|good|neat|sweet|perfect|awesome|wow',
  'oof|oh|ah|hm+|ugh|gg|ikr',
  'lo+l+|lmf?a+o+|rofl|(?:ha|he|ja){2,}h?|ha|xd|brb|afk|gtg|bye|later|gn|1|really|wait|what|huh',
  'sounds|makes|sense|got|it|will|do|you|here|me|too|that|this|so|much|a|lot|enough|i',
  'see|problem|worries',
);
const ALL_FILLER = new RegExp(FILLER.source, 'giu');

/** Nothing but thanks, assent, laughter or emoji. */
export function isAcknowledgement(text: string): boolean {
  const plain = text.replace(/<a?:\w+:\d+>|:\w+:/g, '');
  if (/\bdo (?:it|that|this)\b/i.test(plain)) return false;
  return wordsIn(plain).length <= 5 && !/[\p{L}\p{N}]/u.test(plain.replace(ALL_FILLER, ''));
}

export const isBotCommand = (text: string) => /^(?:[!/$?.%;~-]|[a-z]{1,2}!)[a-z][\w-]*(?:\s|$)/i.test(text);

const TO_THE_ROOM = any(
  '(?:does|did|has|have|is|can|could|would) (?:any|some)(?:one|body)',
  'any(?:one|body) (?:know|here|else|tried|seen|used|got|have|familiar)',
  'wondering (?:if|whether|how|why|what)|looking for (?:an?|some)',
  '(?:suggestions|ideas|advice) (?:welcome|appreciated)',
  'any (?:ideas?|recommendations?|suggestions?|tips|advice|thoughts)',
  'wei(?:ß|ss) jemand|alguien sabe|quelqu.un sait',
);
const QUESTION_WORD = /how|what|why|where|which|when|who/;
const AUXILIARY = /do|does|did|is|are|can|should|would|to/;
const YES_NO_OPENING = /(?:is|are) there\b|is it possible\b|should (?:i|we)\b/;
const ASKS = caseless`(?:^|[.!,:] )(?:${QUESTION_WORD}(?:'s| (?:\w+ ){0,2}${AUXILIARY}\b)|${YES_NO_OPENING})`;
const TO_ONE_PERSON = /\b(?:are|did|were|have|can|could|will) you\b|\byour\b/i;

/** Talk of social plans, which the bot knows nothing about and should stay out of. */
const SOCIAL = any(
  'coffee|lunch|dinner|drinks|beers?|standup|retro|meeting|joining|coming|want (?:one|some)|up for',
);
const RHETORICAL = /^(?:isn't|aren't|don't you|who knew|why not)\b|, (?:right|eh|no)\?$/i;

export const asksTheRoom = (text: string) => TO_THE_ROOM.test(text);

/** A question that anyone could answer. */
export function isOpenQuestion(text: string): boolean {
  if (SOCIAL.test(text) || RHETORICAL.test(text)) return false;
  if (asksTheRoom(text)) return true;
  const isQuestion =
    /[?？](?:\s|$)/.test(text) ||
    (ASKS.test(text) && /^(?:how|what|why|is|are)\b/i.test(text) && !text.endsWith('!'));
  const isLongEnough = wordsIn(text).length >= 4 || /[^\s\p{ASCII}]{8}/u.test(text);
  return isQuestion && isLongEnough && !TO_ONE_PERSON.test(text);
}

const STUCK = any(
  'stuck(?! in (?:traffic|a meeting|meetings))|stumped|struggling (?:with|to)|at a loss',
  'need (?:some )?help|help(?: me| please)?\\W*$',
  "(?:can'?t|cannot|couldn'?t) (?:figure|work out|get|seem|understand|find)",
  "(?:i'?m|totally|so) (?:lost|confused)|what am i (?:missing|doing wrong)|killing me",
  'been at (?:it|this)|banging my head',
  "(?:don'?t|do not) (?:understand|get|know) (?:why|how)",
  'no (?:idea|clue) (?:why|what|how)|tried everything|nothing (?:works|helps)',
  'driving me (?:crazy|nuts|mad)',
  'keeps? (?:getting|failing|crashing|throwing|hanging|timing out)',
  "won'?t (?:compile|build|start|work|run)",
);
export const isStuck = (text: string) => STUCK.test(text);

const DENIED = any(
  "not|never|haven'?t|hasn'?t|didn'?t|isn'?t|can'?t|won'?t|if|once|until|should|need to",
  'failed|broke|broken|but now|and now|(?:is|went) down|wrong|outage|crashed|rolled back',
  'sadly|unfortunately',
);
const SOLVED = any(
  'fixed|solved|squashed|cracked|beat|killed|nailed|resolved|figured (?:it )?out',
  'tracked (?:it )?down|found the',
  'got (?:\\S+ ){1,5}(?:working|to (?:work|pass|build|compile))',
  'it works|(?:is|are) (?:finally )?(?:gone|dead|working)',
);
const EFFORT = any(
  'finally|at (?:long )?last|whole (?:hours|days|weeks)|took me',
  'after (?:\\S+ ){1,3}(?:hours?|days?|weeks?|months?|attempts|tries)|the whole time',
  'all (?:day|night|week)|nasty|what a',
);
const GOOD_NEWS = any(
  '(?<!(?:they|he|she) )(?:shipped|launched|released|published|deployed)',
  'finally (?:finished|done|merged|landed)|(?:is|are|went) live',
  'got (?:merged|promoted|accepted|hired|approved|the (?:job|offer))',
  'passed (?:my|the|our)|(?:tests?|ci|build) (?:is |are )?(?:all )?(?:green|passing)',
  '(?:hit|reached|crossed) \\d\\S*',
  '(?:great|good|nice) (?:job|work),? (?:everyone|team|all)|went (?:smoothly|great|well)',
  'feels (?:good|great)',
  '(?:signed|landed|closed) (?:\\S+ ){1,3}(?:customer|client|deal|contract)',
  '(?:huge|big) win|we won|good news|my birthday|graduated|proud|funded',
  'offer (?:letter|came)|first (?:\\S+ )?(?:customer|sale|user)s?',
  '(?:got|getting) (?:engaged|married)|new job',
);
const JOKE_QUESTION = /^why (?:do|did|does|don't|was)\b[^?]+\? +(?:because|to|it|they)\b/;
const JOKE_OPENING = /walks into a bar|knock knock|^(?:me|nobody|pov):/;
const JOKE = anyOf(
  'iu',
  /[😂🤣💀😆]/u,
  /\bmemes?\b|(?:tenor|giphy|imgflip)\.com/,
  JOKE_OPENING,
  JOKE_QUESTION,
);
const LAUGH = any('lo+l|lmf?a+o+|rofl|(?:ha){2,}');

export interface Cheer {
  emoji: string;
  reason: string;
}

const A_JOKE: Cheer = { emoji: '😂', reason: 'a joke' };

/**
 * The emoji reaction that suits a message, if any. A mild joke gets one only if the bot's personality has
 * some humour.
 */
export function cheerFor({ text, image }: Message, { humor }: Personality): Cheer | undefined {
  const isCaption =
    image && (/^(?:when|me|my face|mfw|how it)\b/i.test(text) || LAUGH.test(text)) && !text.includes('?');
  if (isCaption) return A_JOKE;
  const isNews = !DENIED.test(text) && !text.includes('?');
  if (isNews && SOLVED.test(text) && EFFORT.test(text)) return { emoji: '💪', reason: 'a hard-won fix' };
  if (isNews && (GOOD_NEWS.test(text) || /[🎉🥳🚀🎂]/u.test(text)))
    return { emoji: '🎉', reason: 'good news' };
  if (asksTheRoom(text)) return undefined;
  const isMild = LAUGH.test(text) && (humor.length > 0 || /lmf?a+o|rofl/i.test(text)) && !text.includes('?');
  return JOKE.test(text) || isMild ? A_JOKE : undefined;
}

const BACK_REFERENCE = anyOf(
  /that|it|this|those|them|again|go ahead|one more time|the same|above|earlier/,
  /(?:first|second|last|other) one/,
);
const REFERS_BACK = caseless`\b${BACK_REFERENCE}\b`;
export const refersBack = (text: string) =>
  REFERS_BACK.test(text) || /^(?:and|but|so|what about)\b/i.test(text);

const RETRACTION =
  /never ?mind|nvm|scratch that|forget (?:it|that)|(?:actually|wait),? (?:no|don't)|just kidding|jk/;

export const isWithdrawn = (text: string) => caseless`\b${RETRACTION}\W*$`.test(text);
