// Picks out the sentences in which a bead says what the work must do, as against those that give background.
import { anyOf, caseless } from '../patterns.js';
import type { BeadContent } from '../shapes/bead.js';
import { criteriaOf } from './bead-words.js';
import { kindOf } from './kind.js';

/** Sample code, addresses, and the commands of other programs. */
const QUOTED_MATTER = anyOf(
  'g',
  /```[^]*?```/,
  /https?:\/\/\S+/,
  /[`(](?:npx|npm|pnpm|yarn|bunx?|tsc|git|pytest|uv|pip|go|cargo|make|docker|curl) [^`)]*[`)]/,
);
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc))(?<=[.;!?])\s+|\n\s*(?=[-*\n]|\d+\. )/;

/** The start of an English word. A word in a flag, as in `--since` or `--stop-early`, is only a name. */
const WORD_START = /\b(?<!--[\w-]{0,40})/;
const word = (...alternatives: RegExp[]) => caseless`${WORD_START}${anyOf(...alternatives)}\b`;

const HYPOTHETICAL = anyOf(
  /later(?: on| task| step|[,.]|$)|future|will|would|could|might|optionally|consider|used (?:by|to)/,
  /previously|current(?:ly| implementation)|(?<!as (?:it|they) )(?:was|were)/,
);
/** Marks a sentence that gives background, an illustration or a choice. Such a sentence asks for nothing. */
const ASIDE = anyOf(
  'i',
  word(/e\.g|such as|for (?:example|instance)|like|similar|etc|see|because|since/, HYPOTHETICAL),
  /#\d+/,
);
const NOT_OF_CODE = word(/tests?|QA|docs|documentation|README/);
const NEGATION = anyOf(
  'i',
  word(/not|never|no longer|instead|rather than|without|avoid\w*|stop\w*|prevent\w*/),
  /n't\b/,
);

const NO_CHANGE = anyOf(
  'i',
  word(/still|as before|unchanged|unaffected|keeps?|stays?|remains?|continues?|preserv\w+/),
  /\b(?:no changes?|as it (?:is|was)|already)\b|^(?:do not|don't|no|never|avoid|nothing)\b/,
);
const NEXT_VERB = /\w+[^s]s (?:an?|the|each|every|all|its?|them|nothing|no|with|any)\b/;
const CLAUSE_END = caseless`,? (?:and|but) (?=also |then |${NEXT_VERB})|, (?:and|but|while) `;

const ORDER_VERB = anyOf(
  /add|answer|return|respond|reject|refuse|raise|throw|use|make|accept|treat|skip|ignore|print|show/,
  /give|update|change|apply|send|sort|round|trim|strip|escape|check|validate|document|also/,
);
/**
 * Wording that marks a sentence as describing the wanted behaviour. It is needed for a fix, whose text also
 * describes the wrong behaviour.
 */
const WANTED = caseless`\b(?:should|must|has to|needs? to|expected)\b|^${ORDER_VERB} `;
/** The orders that a `docs` bead gives. Its other sentences tend to say why the document is wanted. */
const ASKS_FOR_TEXT = /\b(?:explain|describe|document|cover|list|mention|say|write|include)\b/i;

/** A sentence, and the part of it that asks for something to be there. */
export interface Statement {
  sentence: string;
  demand: string;
}

export function sentencesIn(passage: string): string[] {
  const parts = passage.replace(QUOTED_MATTER, ' ').split(SENTENCE_END);
  return parts.map((part) => part.replace(/\s+/g, ' ').trim()).filter(Boolean);
}

/** The sentences of the title and the description that ask for something. */
function describedRequests(bead: BeadContent): string[] {
  const sentences = [bead.title, bead.what].flatMap(sentencesIn);
  if (kindOf(bead) === 'docs')
    return sentences.filter((sentence) => WANTED.test(sentence) || ASKS_FOR_TEXT.test(sentence));
  const reportsFault = kindOf(bead) === 'fix' || /^fix\b/i.test(bead.title);
  return reportsFault ? sentences.filter((sentence) => WANTED.test(sentence)) : sentences;
}

/** Every sentence that asks for something, whether of the code, the tests or the documents. */
export function requestsOf(bead: BeadContent): string[] {
  const sentences = [...describedRequests(bead), ...criteriaOf(bead).flatMap(sentencesIn)];
  return [...new Set(sentences)].filter((sentence) => !ASIDE.test(sentence));
}

export const clausesIn = (sentence: string) => sentence.split(CLAUSE_END);

/** True for a sentence that asks for something to stay as it is, which needs no new code. */
export const asksForNoChange = (sentence: string) => NO_CHANGE.test(sentence);

export const isNegated = (sentence: string) => NEGATION.test(sentence);

/** The sentences that say what the code must do, or must not do. */
export const rulesOfCode = (bead: BeadContent) =>
  requestsOf(bead).filter((sentence) => !NOT_OF_CODE.test(sentence));

/**
 * The sentences that say what the code must do. A negated one is cut short, since what comes before the
 * negation still sets a condition, as in "A timeout does not stop the others".
 */
export function statementsOf(bead: BeadContent): Statement[] {
  return rulesOfCode(bead).map((sentence) => ({ sentence, demand: sentence.split(NEGATION)[0] ?? '' }));
}
