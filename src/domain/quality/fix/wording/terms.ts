// Cuts a task's text into the terms that have weights. After a change here, fit the weights again with
// `bench/purposes.js`.
import { unique } from '../../../text.js';
import type { TaskWords } from '../task-words.js';

/** Words are cut to this length, so that "deploy" and "deployment" are one term. */
const STEM_LENGTH = 6;
const LONGEST_DESCRIPTION = 800;
const LONGEST_HEADING = 150;
const OPENING_WORDS = 5;

/** These show the author's style and not the sort of work. */
const SMALL_WORDS = new Set('a an the that this is are has its it of in to on at by as each who'.split(' '));
/** Each part of a task is taken to have this many more terms, so that a few words cannot make a purpose sure. */
const UNSEEN_TERMS = 5;

const EAST_ASIAN = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}ー]+/u;
const WORD = new RegExp(`${EAST_ASIAN.source}|(?:(?!${EAST_ASIAN.source})\\p{L})+`, 'gu');
/** Spec Kit's import ends a description with the task's story, which all the tasks of that story share. */
const SHARED_STORY = /^Story US\d+: [^]*/m;

/** Chinese, Japanese and Korean do not set every word apart, so each pair of characters counts as one. */
function pairsIn(run: string): string[] {
  const characters = [...run];
  if (characters.length === 1) return characters;
  return characters.slice(1).map((second, at) => characters[at] + second);
}

function stemsIn(text: string): string[] {
  const spaced = text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
  const words = spaced.toLowerCase().match(WORD) ?? [];
  const telling = words.filter((word) => !SMALL_WORDS.has(word));
  return telling.flatMap((word) => (EAST_ASIAN.test(word) ? pairsIn(word) : word.slice(0, STEM_LENGTH)));
}

/** A title's first words say most about its work. In Japanese and Korean, the verb comes last. */
function edgesOf(title: readonly string[]): string[] {
  const first = `^${title[0] ?? ''}`;
  // The space at the end keeps this term apart from the first one in a title of a single word.
  const firstTwo = `^${title.slice(0, 2).join(' ')} `;
  const last = `${title.at(-1) ?? ''}$`;
  return [first, firstTwo, ...title.slice(0, OPENING_WORDS), last];
}

/** The terms of one part of a task. Their values shrink as they grow in number, so a long text counts no more. */
function part(name: string, share: number, terms: readonly string[]): [string, number][] {
  const distinct = unique(terms);
  const value = share / Math.sqrt(distinct.length + UNSEEN_TERMS);
  return distinct.map((term) => [`${name}:${term}`, value]);
}

/** Each of the task's terms, with the value that its weight is multiplied by. */
export function termsOf({ title, words, what, labels, goal }: TaskWords): [string, number][] {
  const description = what.replace(title, '').slice(0, LONGEST_DESCRIPTION).replace(SHARED_STORY, '');
  const titleStems = stemsIn(words);
  const lineOpenings = description.split('\n').flatMap((line) => stemsIn(line).slice(0, 1));
  const heading = labels.at(-1) ?? '';
  return [
    ['any', 1],
    ...part('edge', 1, edgesOf(titleStems)),
    ...part('title', 1, titleStems),
    ...part('text', 2, [...titleStems, ...stemsIn(title), ...stemsIn(description)]),
    ...part('line', 0.7, lineOpenings),
    ...part('heading', 0.7, stemsIn(heading.slice(0, LONGEST_HEADING))),
    ...part('goal', 0.5, stemsIn(goal.slice(0, LONGEST_HEADING))),
  ];
}

/** How strongly the terms speak for the purpose that has these weights. */
export function scoreOf(terms: readonly [string, number][], weights: Record<string, number>): number {
  return terms.reduce((sum, [term, value]) => sum + value * (weights[term] ?? 0), 0);
}
