// Estimates a task's purpose from all of its words, by multinomial logistic regression. The cues know a fixed
// list of wordings, whereas these weights were fitted to real plans and so give some answer for any wording.
import type { TaskWords } from '../task-words.js';
import { scoreOf, termsOf } from './terms.js';
import WEIGHTS from './weights.json' with { type: 'json' };

/** The purposes that the weights tell apart. */
export type WeighedPurpose = keyof typeof WEIGHTS;

/** The probability of each purpose. They add up to 1. */
export type Odds = Record<WeighedPurpose, number>;

export function oddsOf(task: TaskWords): Odds {
  const terms = termsOf(task);
  const scores = Object.entries(WEIGHTS).map(([purpose, weights]): [string, number] => [
    purpose,
    Math.exp(scoreOf(terms, weights)),
  ]);
  const total = scores.reduce((sum, [, score]) => sum + score, 0);
  return Object.fromEntries(scores.map(([purpose, score]) => [purpose, score / total])) as Odds;
}
