// Puts a task's wording into the form that the cues are matched against.
import { isCode } from '../../packages/test-kit.js';
import { anyOf, pattern } from '../../patterns.js';
import { inEnglish } from './glossary.js';

export interface TaskDescription {
  title: string;
  /** The files that it is to write. */
  files: readonly string[];
  what?: string;
  labels?: readonly string[];
  criteria?: readonly string[];
  /** What its plan is for. */
  goal?: string;
}

/** A task as the rules read it. */
export interface TaskWords extends Required<TaskDescription> {
  /** The result of `wordsIn` for its title. */
  words: string;
  /** The task's files that are source code. */
  code: string[];
  /** The text after "Fix:" in a bug report. */
  remedy: string;
}

const MAX_TITLE = 300;

const TAG = /\[[\w -]{1,20}\] ?|\(P\) /;
const NUMBER = /[A-Z]{0,3}\.?\d[\d.]*[a-z]?[.:] |[IVX]{1,4}\. /;
const RANK = /(?:LOW|MEDIUM|HIGH|CRITICAL|P[0-3]|US-\d+):? /;
/** A label that holds a number, as "E5-T5:" and "Phase 3 Day 7:" do, or that names a part of the project. */
const LABEL = anyOf(
  /(?:[A-Za-z]{1,6}[ -]?\d[\d.]{0,6}[ -]?){1,3}: /,
  /(?:Backend|Frontend|Server|Client|Shared|Web|API|UI): /,
);
/** What may come before a title's verb, as in "[API] T1.2: In X, add". */
const LEAD = pattern`^${anyOf(TAG, NUMBER, RANK, LABEL, /In X(?: \w+)?, |Optionally /)}+`;
const PATH = /(?<!\S)[\w.:\\-]*[\w.][/\\][\w./\\[\]-]*\.\w{1,6}\b/g;

/**
 * A title from its verb on, and in English if it can be. Each code span or path becomes `X`, since its words
 * would mislead.
 */
export function wordsIn(title: string): string {
  const withoutCode = title
    .slice(0, MAX_TITLE)
    .replace(/`[^`]*`/g, 'X')
    .replace(PATH, 'X');
  return inEnglish(withoutCode.replaceAll('**', '').replace(LEAD, '').trim());
}

export function readTask({
  title,
  files,
  what = '',
  labels = [],
  criteria = [],
  goal = '',
}: TaskDescription): TaskWords {
  return {
    title: title.slice(0, MAX_TITLE).replace(LEAD, ''),
    files,
    what,
    labels,
    criteria,
    goal,
    words: wordsIn(title),
    remedy: /\bfix: (.{1,80})/i.exec(what.slice(0, 500))?.[1] ?? '',
    code: files.filter(isCode),
  };
}

/** True if more than half of the items in the task's description open with such a word. */
export function mostStepsOpenWith(verb: RegExp, { what }: TaskWords): boolean {
  const openings = what.match(/(?<=^ *- )(?!_)\S+/gm) ?? [];
  return openings.filter((word) => verb.test(word)).length * 2 > openings.length;
}
