// Classifies a task by its wording. The resulting purpose decides the bead's kind, and which checks can prove
// it.
import { isDocument, isTestFile } from '../../proof/file-roles.js';
import type { Kind } from '../../shapes/spec.js';
import * as cues from './cues.js';
import { isCode } from '../../packages/test-kit.js';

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
  /** Looks, speed and other qualities that a unit test does not show. */
  quality: 'feature',
  fix: 'fix',
  feature: 'feature',
} as const satisfies Record<string, Kind>;

export type Purpose = keyof typeof KIND_BY_PURPOSE;

export interface TaskDescription {
  title: string;
  /** The files that it is to write. */
  files: readonly string[];
  what?: string;
  labels?: readonly string[];
  criteria?: readonly string[];
}

/** A task as the rules read it. */
interface TaskWords extends Required<TaskDescription> {
  /** Its title without code and tags, whose words would mislead. */
  words: string;
  /** The task's files that are source code. */
  code: string[];
  /** The text after "Fix:" in a bug report. */
  remedy: string;
}

const MAX_TITLE = 300;

function read({ title: whole, files, what = '', labels = [], criteria = [] }: TaskDescription): TaskWords {
  const title = whole.slice(0, MAX_TITLE);
  const words = title
    .replace(/`[^`]*`/g, 'X')
    .replace(/^(?:\[[\w -]{1,20}\] ?)+/, '')
    .trim();
  const remedy = /\bfix: (.{1,80})/i.exec(what.slice(0, 500))?.[1] ?? '';
  return { title, files, what, labels, criteria, words, remedy, code: files.filter(isCode) };
}

const isManual = ({ words, code, labels }: TaskWords) =>
  cues.BY_HAND.test(words) ||
  (cues.BY_A_PERSON.test(words) && code.length === 0) ||
  labels.includes('approval');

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
function namesOnlyTests({ title, files, code }: TaskWords): boolean {
  if (cues.WITH_ITS_TESTS.test(title)) return false;
  const isTestFolder = (path: string) => path.endsWith('/') && isTestFile(path) && title.includes(path);
  if (files.length > 0 && files.every(isTestFolder)) return !/structure|director|folder/i.test(title);
  return code.every(isTestFile) && (code.length > 1 || code.some((path) => title.includes(path)));
}

function writesTests(task: TaskWords): boolean {
  const opening = task.words.split(' ', 2).join(' ');
  return (cues.TESTS.test(task.words) || namesOnlyTests(task)) && !cues.SETUP.test(opening);
}

const looksOver = ({ words, code }: TaskWords) =>
  cues.INSPECTS.test(words) && !(code.length > 0 && cues.CHECKS_AT_RUN_TIME.test(words));

const mayChangeNothing = ({ words, what, code }: TaskWords) =>
  cues.ONLY_VERIFIES.test(what) || (cues.MAY_NEED_NO_CHANGE.test(words) && code.length === 0);

function writesDocs({ words, title, labels, files }: TaskWords): boolean {
  const named = files.filter((path) => !path.endsWith('/'));
  const isInHeading = (path: string) => [title, ...labels].some((text) => text.includes(path));
  return cues.DOCS.test(words) || (named.every(isDocument) && named.some(isInHeading));
}

const tidies = ({ title, remedy }: TaskWords) =>
  cues.TIDYING.test(title) || /^(?:remove|delete|rename)\b/i.test(remedy);

const refactors = ({ title, remedy, labels }: TaskWords) =>
  [title.replaceAll('`', ''), remedy, ...labels].some((text) => cues.REFACTOR.test(text));

const setsUp = ({ words, title, code }: TaskWords) =>
  cues.SETUP.test(words) || (cues.CREATES_FILE.test(title) && code.length === 0);

const declares = ({ words, code }: TaskWords) =>
  cues.DECLARATION.test(words) || (code.length > 0 && code.every((path) => cues.TYPE_FILE.test(path)));

/**
 * True for a Chinese or Japanese title whose purpose is unknown. The cues cover few words of those languages,
 * so a title that names no code counts as a feature only if it has a verb such as "implement".
 */
const isUnrecognised = ({ words, code }: TaskWords) =>
  cues.IN_HAN_OR_KANA.test(words) && !cues.BUILDS.test(words) && code.length === 0;

const asksForQuality = ({ words, criteria }: TaskWords) =>
  cues.QUALITY.test(words) || (cues.IMPROVES.test(words) && criteria.length === 0);

/** The first rule that holds decides. */
const RULES: [Purpose, (task: TaskWords) => boolean][] = [
  ['manual', isManual],
  ['checkpoint', isCheckpoint],
  ['inspection', onlySoundsLikeTests],
  ['test', writesTests],
  ['manual', (task) => looksOver(task) && cues.NEEDS_A_SCREEN.test(task.words)],
  ['inspection', (task) => looksOver(task) || mayChangeNothing(task)],
  ['docs', writesDocs],
  ['dependency', ({ title, code }) => cues.DEPENDENCY.test(title) && code.length === 0],
  ['tidying', tidies],
  ['refactor', refactors],
  ['setup', setsUp],
  ['declaration', declares],
  ['tidying', ({ labels }) => labels.some((label) => cues.TIDYING_LABEL.test(label))],
  ['fix', ({ words, labels }) => cues.FIX.test(words) || labels.includes('bug')],
  ['inspection', isUnrecognised],
  ['quality', asksForQuality],
];

export function purposeOf(wording: TaskDescription): Purpose {
  const task = read(wording);
  return RULES.find(([, holds]) => holds(task))?.[0] ?? 'feature';
}

export const writesCode = (purpose: Purpose) => ['feature', 'fix', 'quality'].includes(purpose);

/** True for a task that adds behaviour, which a scenario could describe. */
export const addsBehavior = (wording: TaskDescription) => ['feature', 'fix'].includes(purposeOf(wording));
