// Recognises the tasks that write nothing: work by hand, looking over earlier work, and checkpoints.
import { startsWithVerb } from '../../../import/verbs.js';
import { isTestFile } from '../../../proof/file-roles.js';
import * as cues from '../cues/index.js';
import { mostStepsOpenWith, type TaskWords } from '../task-words.js';

export const isManual = ({ words, code, labels }: TaskWords) =>
  (cues.BY_HAND.test(words) && !cues.ABOUT_MANUAL_WORK.test(words)) ||
  (cues.BY_A_PERSON.test(words) && code.length === 0 && !cues.ALSO_WRITES.test(words)) ||
  labels.includes('approval');

/** True for a task of trying the running program, which leaves nothing in the project. */
export const triesItOut = ({ words, code }: TaskWords) =>
  (cues.SAYS_IT_WORKS.test(words) && !startsWithVerb(words)) ||
  (cues.TRIES_IT.test(words) && code.length === 0 && !/^(?:verify|call) X/i.test(words));

export const isDeskWork = ({ words, code }: TaskWords) => cues.DESK_WORK.test(words) && code.length === 0;

export const headsDeskWork = ({ words }: TaskWords) =>
  cues.DESK_HEADING.test(words) && !startsWithVerb(words);

export const operates = ({ words, title }: TaskWords) =>
  cues.OPERATES.test(words) || cues.STATES_TOOL_RESULT.test(title) || cues.USES_GIT.test(title);

export const isCheckpoint = ({ words, title }: TaskWords) =>
  cues.CHECKPOINT.test(words) || cues.RUNS_COMMAND.test(title);

/**
 * True for a task that mentions testing but writes no tests. "Test the connection before saving" may describe
 * what the code has to do, and "run the tests" only runs them.
 */
export function onlySoundsLikeTests({ words, code }: TaskWords): boolean {
  if (code.length === 0) return cues.RUNS_IT.test(words);
  return code.some(isTestFile) ? /^run\b/i.test(words) : /^test (?:the|an?) /i.test(words);
}

export function looksOver({ words, code }: TaskWords): boolean {
  if (cues.INSPECTS_AFTER_LABEL.test(words) && !cues.BUILDS_BEHAVIOR.test(words)) return true;
  return cues.INSPECTS.test(words) && !(code.length > 0 && cues.CHECKS_AT_RUN_TIME.test(words));
}

export const mayChangeNothing = ({ words, what, code }: TaskWords) =>
  cues.ONLY_VERIFIES.test(what) || (cues.MAY_NEED_NO_CHANGE.test(words) && code.length === 0);

export const isFinalCheck = ({ words, labels }: TaskWords) =>
  cues.FINAL_CHECKS.test(labels.at(-1) ?? '') && !startsWithVerb(words);

/** True for a task that sounds like a feature, but whose steps mostly look at what is there. */
export const onlyLooks = (task: TaskWords) =>
  mostStepsOpenWith(cues.CHECKING_STEP, task) && !cues.ADDS_BEHAVIOR.test(task.words);
