// Classifies a task by its wording. The resulting purpose decides the bead's kind, and which checks can prove
// it.
import { startsWithVerb } from '../../import/verbs.js';
import { isDocument, isTestFile } from '../../proof/file-roles.js';
import type { Kind } from '../../shapes/spec.js';
import { asksForBehavior } from './behavior.js';
import * as cues from './cues/index.js';
import { readTask, type TaskDescription, type TaskWords } from './task-words.js';

export const KIND_BY_PURPOSE = {
  manual: 'manual',
  /** It only looks at earlier work, and so leaves no trace that a check could find. */
  inspection: 'chore',
  /** It runs the tests, the linter or the build over the work before it. */
  checkpoint: 'chore',
  docs: 'docs',
  test: 'test',
  dependency: 'chore',
  /** It moves, deletes or tidies code. Unlike a refactor, that may touch tests too. */
  tidying: 'chore',
  refactor: 'refactor',
  /** Scaffolding, settings, pipelines and migrations. */
  setup: 'chore',
  /** Types and constants, in which a test could find no behaviour. */
  declaration: 'chore',
  /** Colours, sizes and layout, in files that the task names. */
  styling: 'chore',
  /** Looks, speed and other qualities that a unit test does not show. */
  quality: 'feature',
  fix: 'fix',
  feature: 'feature',
  /** It fits no purpose, and does not say what code to write. */
  unclear: 'feature',
} as const satisfies Record<string, Kind>;

export type Purpose = keyof typeof KIND_BY_PURPOSE;

const isManual = ({ words, code, labels }: TaskWords) =>
  (cues.BY_HAND.test(words) && !cues.DOCS_ABOUT.test(words)) ||
  (cues.BY_A_PERSON.test(words) && code.length === 0) ||
  labels.includes('approval');

/** True for a task of trying the running program, which leaves nothing in the project. */
const triesItOut = ({ words, code }: TaskWords) =>
  cues.TRIES_IT.test(words) && code.length === 0 && !/^verify X/i.test(words);

const operates = ({ words, title }: TaskWords) =>
  cues.OPERATES.test(words) || cues.STATES_TOOL_RESULT.test(title);

const isCheckpoint = ({ words, title }: TaskWords) =>
  cues.CHECKPOINT.test(words) || cues.RUNS_COMMAND.test(title);

/**
 * True for a task that mentions testing but writes no tests. "Test the connection before saving" may describe
 * what the code has to do, and "run the tests" only runs them.
 */
function onlySoundsLikeTests({ words, code }: TaskWords): boolean {
  if (code.length === 0) return cues.RUNS_IT.test(words);
  return /^test (?:the|an?) /i.test(words) && !code.some(isTestFile);
}

/** True where all that a task writes is tests, and its title names them or there are several. */
function namesOnlyTests({ title, words, files, code }: TaskWords): boolean {
  if (cues.WITH_ITS_TESTS.test(title) && !/^(?:extend|update) X /i.test(words)) return false;
  const isTestFolder = (path: string) => path.endsWith('/') && isTestFile(path) && title.includes(path);
  if (files.length > 0 && files.every(isTestFolder)) return !/structure|director|folder/i.test(title);
  const areSeveral = code.length > 1 && /test|spec/i.test(title);
  return code.every(isTestFile) && (areSeveral || code.some((path) => title.includes(path)));
}

function writesTests(task: TaskWords): boolean {
  const opening = task.words.split(' ', 2).join(' ');
  return (cues.TESTS.test(task.words) || namesOnlyTests(task)) && !cues.SETUP.test(opening);
}

function looksOver({ words, code }: TaskWords): boolean {
  if (/^[^:]{1,60}: (?:verify|confirm) that\b/i.test(words)) return true;
  return cues.INSPECTS.test(words) && !(code.length > 0 && cues.CHECKS_AT_RUN_TIME.test(words));
}

const mayChangeNothing = ({ words, what, code }: TaskWords) =>
  cues.ONLY_VERIFIES.test(what) || (cues.MAY_NEED_NO_CHANGE.test(words) && code.length === 0);

const isFinalCheck = ({ words, labels }: TaskWords) =>
  cues.FINAL_CHECKS.test(labels.at(-1) ?? '') && !startsWithVerb(words);

function writesDocs({ words, title, what, labels, files }: TaskWords): boolean {
  const named = files.filter((path) => !path.endsWith('/'));
  const isInHeading = (path: string) => [title, ...labels].some((text) => text.includes(path));
  // A file in the user's home folder is one that the program makes when it runs.
  if (/[~$]\S*\//.test(title)) return false;
  if (cues.BUILDS_AND_MORE.test(words) && !named.every(isDocument)) return false;
  if (cues.EXPLAINS.test(words) && cues.NAMES_DOCUMENT.test(what)) return true;
  return cues.DOCS.test(words) || (named.every(isDocument) && named.some(isInHeading));
}

const addsDependency = ({ title, words, code }: TaskWords) =>
  code.length === 0 &&
  [title, words].some((text) => cues.DEPENDENCY.test(text)) &&
  !cues.UPGRADES_TOOL.test(words);

const tidies = ({ title, words, remedy }: TaskWords) =>
  cues.TIDYING.test(title) ||
  cues.REMOVES.test(words) ||
  cues.MOVES_CODE.test(words) ||
  /^(?:remove|delete|rename)\b/i.test(remedy);

const refactors = ({ title, words, remedy, labels }: TaskWords) =>
  [title.replaceAll('`', ''), words, remedy, ...labels].some((text) => cues.REFACTOR.test(text));

const touchesTests = ({ words, what }: TaskWords) => cues.TOUCHES_TESTS.test(`${words}\n${what}`);

/** True for a task that sounds like a feature, but whose steps mostly move code. */
function onlyMovesCode({ what }: TaskWords): boolean {
  const steps = what.match(/(?<=^ *- )(?!_)\S+/gm) ?? [];
  const moves = steps.filter((verb) => cues.MOVING_STEP.test(verb));
  return moves.length * 2 > steps.length;
}

function setsUp({ words, title, files, code }: TaskWords): boolean {
  if (cues.CREATES_FILE.test(title) && files.length > 0 && code.length === 0) return true;
  if (cues.BUILDS_BEHAVIOR.test(words) || cues.SETS_UP_BEHAVIOR.test(words)) return false;
  return cues.SETUP.test(words) || (cues.NOT_CODE.test(words) && !cues.SHOWS.test(words));
}

function declares({ words, title, code }: TaskWords): boolean {
  const isTypeFile = (path: string) => cues.TYPE_FILE.test(path);
  const isAboutThem =
    /type|constant|interface|类型|型/i.test(words) || code.some((path) => title.includes(path));
  if (code.length > 0 && code.every(isTypeFile) && isAboutThem) return true;
  // Without a name or a file, an "interface" is more often a screen than a type.
  const isScreen = /\binterface$/.test(words) && code.length === 0 && !/X|[a-z][A-Z]/.test(words);
  return cues.DECLARATION.test(words) && !isScreen;
}

/** A task with this many words of style, such as colours and sizes, is about looks. */
const MANY_STYLE_WORDS = 4;
const LONGEST_OPENING = 600;

function styles({ words, title, what }: TaskWords): boolean {
  const opening = what.slice(0, LONGEST_OPENING).split('\n', 1)[0] || title;
  return cues.STYLES.test(words) || (opening.match(cues.STYLE_WORD)?.length ?? 0) >= MANY_STYLE_WORDS;
}

function asksForQuality({ words, criteria, code }: TaskWords): boolean {
  // In "Add a cache for performance", speed is the reason for the work and not the work.
  const work = words.replace(/(?<=^(?:add|implement|create|build) .*?) for .*/i, '');
  if (cues.QUALITY.test(work) && !cues.SHOWS.test(words)) return true;
  return cues.IMPROVES.test(words) && criteria.length + code.length === 0;
}

/** The first rule that holds decides. */
const RULES: [Purpose, (task: TaskWords) => boolean][] = [
  ['manual', isManual],
  ['setup', ({ words }) => cues.IN_PIPELINE.test(words)],
  ['checkpoint', isCheckpoint],
  ['manual', triesItOut],
  ['inspection', (task) => onlySoundsLikeTests(task) || operates(task)],
  ['inspection', ({ words }) => cues.EDITS_IF_NEEDED.test(words)],
  ['test', writesTests],
  ['manual', (task) => looksOver(task) && cues.NEEDS_A_SCREEN.test(task.words)],
  ['inspection', (task) => looksOver(task) || mayChangeNothing(task)],
  ['inspection', isFinalCheck],
  ['docs', writesDocs],
  ['dependency', addsDependency],
  ['tidying', tidies],
  ['tidying', (task) => refactors(task) && touchesTests(task)],
  ['refactor', refactors],
  ['setup', setsUp],
  ['declaration', declares],
  ['tidying', ({ labels }) => labels.some((label) => cues.TIDYING_LABEL.test(label))],
  ['fix', ({ words, labels }) => cues.FIX.test(words) || labels.includes('bug')],
  ['styling', styles],
  ['quality', asksForQuality],
  ['tidying', onlyMovesCode],
  ['feature', asksForBehavior],
];

export function purposeOf(wording: TaskDescription): Purpose {
  const task = readTask(wording);
  return RULES.find(([, holds]) => holds(task))?.[0] ?? 'unclear';
}

export const writesCode = (purpose: Purpose) => ['feature', 'fix', 'quality', 'unclear'].includes(purpose);

/** True for a task that adds behaviour, which a scenario could describe. */
export const addsBehavior = (wording: TaskDescription) =>
  ['feature', 'fix', 'unclear'].includes(purposeOf(wording));
