// Finds work that has nothing to do with its bead. Where the agent writes the only tests, a real test of any
// new code passes every experiment.
import type { Revision } from '../shapes/bead.js';
import { unique } from '../text.js';
import { proseOf } from './bead-words.js';
import {
  addedLines,
  type ChangedFile,
  changedFunctions,
  identifiersIn,
  isSource,
  shortName,
} from './change.js';
import { auditableDoubt, listOf, type Remark } from './remarks.js';
import { keywordsOf, Vocabulary } from './vocabulary.js';

/** The code may well have another word for a title's only subject. */
const FEWEST_SUBJECTS = 2;
/** Code is written in English, so a bead in another language need share no word with it. */
const ENGLISH = /\b(?:the|and|with|from|that|when|should|must|add|create|implement)\b/i;

const addedText = (file: ChangedFile) => [file.path, ...addedLines(file).values()].join('\n');

/**
 * True if the work has a fair part of the bead's other words, as when the title is only "User story 3". A long
 * description shares a word or two with any code.
 */
function echoes(prose: string, subjects: readonly string[], written: Vocabulary): boolean {
  const others = unique(keywordsOf(prose)).filter((word) => !subjects.includes(word));
  const shared = others.filter(written.hasWord).length;
  return shared > 0 && shared >= Math.min(3, others.length / 4);
}

/**
 * Doubts work that only adds functions, if they have none of the subjects of the bead's title. An edit to an old
 * function is not judged, since a title often names a symptom that the code has no word for.
 */
export function offTopic(bead: Revision, files: readonly ChangedFile[]): Remark[] {
  const prose = proseOf(bead);
  const subjects = unique(keywordsOf(bead.title)).filter((word) => /^(?!fix)[a-z]+$/.test(word));
  if (bead.part_of || subjects.length < FEWEST_SUBJECTS || !ENGLISH.test(prose)) return [];

  const sources = files.filter(isSource);
  const functions = changedFunctions(sources);
  if (functions.length === 0 || !functions.every(({ isNew }) => isNew)) return [];
  const named = new Set(identifiersIn(prose));
  if (functions.some(({ outline }) => named.has(shortName(outline)))) return [];

  const written = new Vocabulary(sources.map(addedText).join('\n'));
  if (subjects.some(written.hasIdea) || echoes(prose, subjects, written)) return [];
  const words = listOf(subjects.map((word) => `"${word}"`));
  const message = `The tests notice the change, but it may not be this task. The title speaks of ${words}, and the new code does not.`;
  return [auditableDoubt('off_topic', message, { file: sources[0]?.path })];
}
