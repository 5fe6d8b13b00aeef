// Recognises the tasks that add no behaviour: dependencies, tidying, refactors, setting up and types.
import * as cues from '../cues/index.js';
import { mostStepsOpenWith, type TaskWords } from '../task-words.js';

export const addsDependency = ({ title, words, code }: TaskWords) =>
  code.length === 0 &&
  [title, words].some((text) => cues.DEPENDENCY.test(text)) &&
  !cues.UPGRADES_TOOL.test(words);

export const tidies = ({ title, words, remedy }: TaskWords) =>
  cues.TIDYING.test(title) ||
  cues.REMOVES.test(words) ||
  cues.MOVES_CODE.test(words) ||
  cues.ONLY_LINKS.test(words) ||
  /^(?:remove|delete|rename)\b/i.test(remedy);

export const refactors = ({ title, words, remedy, labels }: TaskWords) =>
  [title.replaceAll('`', ''), words, remedy, ...labels].some((text) => cues.REFACTOR.test(text));

export const touchesTests = ({ words, what }: TaskWords) => cues.TOUCHES_TESTS.test(`${words}\n${what}`);

/** True for a task that sounds like a feature, but whose steps mostly move code. */
export const onlyMovesCode = (task: TaskWords) => mostStepsOpenWith(cues.MOVING_STEP, task);

export function setsUp({ words, title, files, code }: TaskWords): boolean {
  if (cues.CREATES_FILE.test(title) && files.length > 0 && code.length === 0) return true;
  if (files.length > 1 && cues.CREATES_SEVERAL.test(words)) return true;
  if (code.length === 1 && cues.CREATES_MARKER.test(title)) return true;
  if (cues.BUILDS_BEHAVIOR.test(words) || cues.SETS_UP_BEHAVIOR.test(words)) return false;
  return cues.SETUP.test(words) || (cues.NOT_CODE.test(words) && !cues.SHOWS.test(words));
}

export function declares({ words, title, code }: TaskWords): boolean {
  const isTypeFile = (path: string) => cues.TYPE_FILE.test(path);
  const isAboutThem =
    /type|constant|interface|类型|型/i.test(words) || code.some((path) => title.includes(path));
  if (code.length > 0 && code.every(isTypeFile) && isAboutThem) return true;
  // Without a name or a file, an "interface" is more often a screen than a type.
  const isScreen = /\binterface$/.test(words) && code.length === 0 && !/X|[a-z][A-Z]/.test(words);
  return cues.DECLARATION.test(words) && !isScreen;
}

const LONGEST_OPENING = 300;

export function reworks({ words, what, goal, code }: TaskWords): boolean {
  // Later paragraphs are often a story that several tasks share.
  const opening = what.split('\n\n', 2).join(' ').slice(0, LONGEST_OPENING);
  const mayMoveCode = cues.REFACTORING_PLAN.test(goal) && code.length > 0;
  const isImplied = (mayMoveCode || cues.BEHAVIOR_STAYS.test(opening)) && !cues.ADDS_BEHAVIOR.test(words);
  return isImplied || cues.REWORKS.test(words);
}

export const editsUnlistedFile = ({ words, title, code }: TaskWords) =>
  code.length === 0 && cues.EDITS_UNLISTED_FILE.test(title) && !cues.BUILDS_BEHAVIOR.test(words);
