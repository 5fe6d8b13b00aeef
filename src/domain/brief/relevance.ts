// Chooses the passages of a plan that concern one task, by the rare words and names that they share with it.
import { significantWords } from '../proof/bead-words.js';
import type { Note } from '../shapes/spec.js';

/** The text of a task. Words in its title weigh more than those in the rest. */
export interface TaskText {
  title: string;
  text: string;
}

/** Words of planning, which say nothing of what a task is about. */
const PLANNING = new Set(
  significantWords(
    `create implement implementation update write build ensure verify support using used based existing src lib
     shall will can also only via per which their them they these those there where while after before other
     user users story task tasks phase step file files requirement scenario given design section introduction`,
  ),
);
const NAME = /[\w-]+\.[a-z]{1,5}\b|\b[A-Za-z]+(?:[a-z][A-Z]|_[A-Za-z])\w*|(?<![\w-])--[a-z][\w-]+/g;
const UNSPACED = /[\p{Script=Han}\p{Script=Katakana}\p{Script=Hangul}]{2,}/gu;

const stem = (word: string) => word.replace(/(?<=\w{4})(?:ation|ing|ion|ed|er|e)$|(?<=\w{3})(?:ie|y)$/, '');
const pairsIn = (run: string) => Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2));

/**
 * Words, whole names such as `parseDate` and `store.ts`, and pairs of characters in scripts without spaces.
 */
function termsOf(text: string): Set<string> {
  const bounded = text.replace(/\S{200,}/g, ' ');
  const words = significantWords(bounded).filter((word) => !PLANNING.has(word));
  const names = bounded.match(NAME)?.map((name) => `=${name.toLowerCase()}`) ?? [];
  const pairs = bounded.match(UNSPACED)?.flatMap(pairsIn) ?? [];
  return new Set([...words.map(stem), ...names, ...pairs]);
}

const IDENTIFIER = /\b[A-Za-z]+(?:[a-z][A-Z]|_[A-Za-z])\w*/g;

/** True where both texts mention identifiers, but have none in common. */
export function speakOfOtherNames(one: string, other: string): boolean {
  const names: string[] = one.match(IDENTIFIER) ?? [];
  const others = other.match(IDENTIFIER) ?? [];
  return names.length > 0 && others.length > 0 && !others.some((name) => names.includes(name));
}

const IN_HEADING = 3;
const IN_TITLE = 2;
const AS_NAME = 2;

export interface Scored<T> {
  passage: T;
  /** For scale: one rare word that is in both the task's title and the passage's text scores about 2. */
  score: number;
}

/** Scores passages against any number of tasks. */
export class Relevance<T extends Note> {
  private readonly indexed: { passage: T; heading: Set<string>; terms: Set<string> }[];
  private readonly holders = new Map<string, number>();

  constructor(passages: readonly T[]) {
    this.indexed = passages.map((passage) => {
      const heading = termsOf(passage.topic.split(' › ').at(-1) ?? '');
      return { passage, heading, terms: termsOf(`${passage.topic} ${passage.text}`) };
    });
    for (const { terms } of this.indexed)
      for (const term of terms) this.holders.set(term, (this.holders.get(term) ?? 0) + 1);
  }

  /** 1 for a term that one passage holds, and near 0 for a term that all hold. */
  private rarity(term: string): number {
    const count = this.indexed.length + 1;
    return Math.log(count / (this.holders.get(term) ?? 1)) / Math.log(count);
  }

  /** Every passage, the most relevant first. */
  rank({ title, text }: TaskText): Scored<T>[] {
    const inTitle = termsOf(title);
    const wanted = [...termsOf(`${title}\n${text}`)].filter((term) => this.holders.has(term));
    const scored = this.indexed.map(({ passage, heading, terms }) => {
      let score = 0;
      for (const term of wanted.filter((each) => terms.has(each))) {
        const place = (heading.has(term) ? IN_HEADING : 1) * (inTitle.has(term) ? IN_TITLE : 1);
        score += this.rarity(term) * place * (term.startsWith('=') ? AS_NAME : 1);
      }
      // The score is scaled down for a long passage, which shares some words with any task.
      return { passage, score: score / Math.max(1, Math.sqrt(terms.size / 40)) };
    });
    return scored.sort((a, b) => b.score - a.score);
  }
}
