// Recognises the tasks that improve looks or speed.
import * as cues from '../cues/index.js';
import type { TaskWords } from '../task-words.js';
import { listsBehavior } from './behavior.js';

/** A task with this many words of style, such as colours and sizes, is about looks. */
const MANY_STYLE_WORDS = 4;
const LONGEST_OPENING = 600;

export function styles({ words, title, what }: TaskWords): boolean {
  const opening = what.slice(0, LONGEST_OPENING).split('\n', 1)[0] || title;
  if (cues.CSS_RULE.test(title)) return true;
  return cues.STYLES.test(words) || (opening.match(cues.STYLE_WORD)?.length ?? 0) >= MANY_STYLE_WORDS;
}

export function asksForQuality(task: TaskWords): boolean {
  const { words, criteria, code } = task;
  if (cues.MAY_HEAD_FEATURES.test(words) && listsBehavior(task)) return false;
  // In "Add a cache for performance", speed is the reason for the work and not the work.
  const work = words.replace(/(?<=^(?:add|implement|create|build) .*?) for .*/i, '');
  if (cues.QUALITY.test(work) && !cues.SHOWS.test(words)) return true;
  return cues.IMPROVES.test(words) && criteria.length + code.length === 0;
}
