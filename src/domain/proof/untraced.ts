// Finds the parts of a task whose words appear nowhere in the work. Honest work rewords a great deal, so only
// two things are looked for: a special case, and the subjects of a document. Looking for each criterion's words
// would doubt about one real change in ten.
import { caseless } from '../patterns.js';
import type { BeadContent } from '../shapes/bead.js';
import type { Demand } from './demands.js';
import { listOf } from './remarks.js';
import { asksForNoChange, clausesIn, isNegated, requestsOf, rulesOfCode } from './statements.js';
import { keywordsOf, Vocabulary } from './vocabulary.js';

const VERB = /is|are|must|should|do(?:es)?|never|\w+[^s]s/;
const SETS_APART = /skips?|ignores?|excludes?|rejects?|refuses?|leaves? out|filters? out|except|for/;
/** The ways in which a clause names a special case. Each captures the word that sets the case apart. */
const SPECIAL_CASES = [
  caseless`^(?:an?|any) ([a-z]+) [a-z]+ ${VERB}\b`,
  /^([a-z-]+ed) [a-z]+s (?:are|must|should|do|never)\b/i,
  /\b(?:when|if|unless) (?:\w+ ){1,3}(?:is|are|has been) ([a-z]+ed)\b/i,
  caseless`\b${SETS_APART} (?:an? |any )?([a-z]+ed) [a-z]+`,
];

/** A document that lacks fewer of the bead's words may just have reworded them. */
const PLAIN_GAP = 4;

const quoted = (words: readonly string[]) => listOf(words.map((word) => `"${word}"`));

function wordsBeyondTitle(bead: BeadContent): (text: string) => string[] {
  const title = new Vocabulary(bead.title);
  return (text) => keywordsOf(text).filter((word) => !title.hasWord(word));
}

/** The special cases, such as "an expired coupon", that `work` does not mention. */
export function absentCases(bead: BeadContent, work: string): Demand[] {
  const written = new Vocabulary(work);
  const ownWords = wordsBeyondTitle(bead);
  const clauses = rulesOfCode(bead)
    .filter((sentence) => !asksForNoChange(sentence))
    .flatMap(clausesIn);
  return clauses.flatMap((sentence) => {
    const words = SPECIAL_CASES.flatMap((pattern) => ownWords(pattern.exec(sentence)?.[1] ?? ''));
    const absent = words.find((word) => !written.hasIdea(word));
    return absent ? { text: `anything for the "${absent}" case`, sentence } : [];
  });
}

/** What a `docs` bead asks its document to cover, if `text` has less than a third of those words. */
export function absentSubjects(bead: BeadContent, text: string): string | undefined {
  const written = new Vocabulary(text);
  const requests = requestsOf(bead).filter((sentence) => !isNegated(sentence));
  const words = [...new Set(wordsBeyondTitle(bead)(requests.join('\n')))];
  const absent = words.filter((word) => !written.hasIdea(word));
  return absent.length >= PLAIN_GAP && absent.length > (2 / 3) * words.length ? quoted(absent) : undefined;
}
