// Reads the marks which say that a step of a prose plan is finished or given up.
import type { Task } from '../../../domain/import/plan.js';
import { anyOf, caseless, pattern } from '../../../domain/patterns.js';
import { boxState, flatten, isBox, labelled } from './blocks.js';
import type { Passage } from './page.js';
import type { TaskRow } from './tables.js';

/** The punctuation and emphasis around a mark. Its length is limited so that matching takes linear time. */
const MARGIN = /\W{0,12}/;
const DONE_WORD = /done|completed?|finished|merged|shipped/;
const GIVEN_UP_WORD = /cancell?ed|skipped|dropped|deferred|won['’]t do/;
const FINISHED = anyOf(
  'i',
  pattern`^${MARGIN}[✅✔]|[✅✔]${MARGIN}$`,
  pattern`[([]${DONE_WORD}[)\]]${MARGIN}$|[–—-] (?:done|completed?)$`,
);
const GIVEN_UP = caseless`[([]${GIVEN_UP_WORD}[)\]]${MARGIN}$`;
const STRIKE_START = pattern`(?:^|: )${MARGIN}~~`;
const STRIKE_END = pattern`[^~]~~${MARGIN}$`;

export function stateOf(title: string, passages: readonly Passage[]): Task['state'] {
  if (GIVEN_UP.test(title) || (STRIKE_START.test(title) && STRIKE_END.test(title))) return 'skipped';
  const boxes = flatten(passages.map(({ block }) => block)).filter(isBox);
  const isTicked = boxes.length > 0 && boxes.every((box) => boxState(box) === 'done');
  const isSaidDone = passages.some(({ block }) =>
    /^(?:done|completed?|finished)\W*$/i.test(labelled(block.text, /^status$/i)?.replace(/^\W+/, '') ?? ''),
  );
  const isMarked = FINISHED.test(title) || FINISHED.test(title.replace(/^[^:]{1,20}: /, ''));
  return isTicked || isSaidDone || isMarked ? 'done' : undefined;
}

export const withoutMarks = (title: string) =>
  title.replaceAll('~~', '').replace(FINISHED, '').replace(GIVEN_UP, '').trim();

const STATUS_HEADING = /^(?:status|state|done)\??$/i;
const STATUS_DONE = caseless`^${MARGIN}(?:[✅✔✓☑]|(?:${DONE_WORD}|yes|x)\b(?! by\b| when\b))`;
const STATUS_GIVEN_UP = caseless`^${MARGIN}${GIVEN_UP_WORD}`;

export function stateOfRow({ title, cells }: TaskRow): Task['state'] {
  const [, status = ''] = cells.find(([heading]) => STATUS_HEADING.test(heading)) ?? [];
  if (STATUS_GIVEN_UP.test(status)) return 'skipped';
  return STATUS_DONE.test(status) ? 'done' : stateOf(title, []);
}
