// Finds a special case that the bead names, such as "an expired coupon", of which the work has no trace.
// Other words of a task are not looked for, since honest work rewords too many of them.
import { caseless } from '../patterns.js';
import type { BeadContent } from '../shapes/bead.js';
import type { Demand } from './demands.js';
import { asksForNoChange, clausesIn, rulesOfCode } from './statements.js';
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

/** `work` is the text of the new code and of the tests. */
export function absentCases(bead: BeadContent, work: string): Demand[] {
  const written = new Vocabulary(work);
  const title = new Vocabulary(bead.title);
  const isAbsent = (word: string) => !title.hasWord(word) && !written.hasIdea(word);
  const clauses = rulesOfCode(bead)
    .filter((sentence) => !asksForNoChange(sentence))
    .flatMap(clausesIn);
  return clauses.flatMap((sentence) => {
    const words = SPECIAL_CASES.flatMap((pattern) => keywordsOf(pattern.exec(sentence)?.[1] ?? ''));
    const absent = words.find(isAbsent);
    return absent ? { text: `anything for the "${absent}" case`, sentence } : [];
  });
}
