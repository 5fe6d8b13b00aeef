// Classifies a task by the cues in its wording. A task's purpose decides the bead's kind, and which checks can
// prove it. `wording/second-opinion.ts` may correct it.
import type { Kind } from '../../shapes/spec.js';
import * as cues from './cues/index.js';
import { asksForBehavior } from './signs/behavior.js';
import {
  headsDeskWork,
  isCheckpoint,
  isDeskWork,
  isFinalCheck,
  isManual,
  looksOver,
  mayChangeNothing,
  onlyLooks,
  onlySoundsLikeTests,
  operates,
  triesItOut,
} from './signs/checking.js';
import { asksForQuality, styles } from './signs/qualities.js';
import {
  addsDependency,
  declares,
  editsUnlistedFile,
  onlyMovesCode,
  refactors,
  reworks,
  setsUp,
  tidies,
  touchesTests,
} from './signs/upkeep.js';
import { writesDocs, writesTests } from './signs/writing.js';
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
  /** It moves, deletes, tidies or reworks code. Unlike a refactor, that may touch tests or change behaviour. */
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

/** The first rule that holds decides. */
const RULES: [Purpose, (task: TaskWords) => boolean][] = [
  ['manual', isManual],
  ['setup', ({ words }) => cues.IN_PIPELINE.test(words)],
  ['checkpoint', isCheckpoint],
  ['manual', triesItOut],
  ['inspection', (task) => onlySoundsLikeTests(task) || operates(task) || isDeskWork(task)],
  ['inspection', ({ words }) => cues.EDITS_IF_NEEDED.test(words)],
  ['tidying', ({ words }) => cues.DELETES_FILES.test(words)],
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
  ['inspection', headsDeskWork],
  ['setup', editsUnlistedFile],
  ['tidying', reworks],
  ['fix', ({ words, labels }) => cues.FIX.test(words) || labels.includes('bug')],
  ['styling', styles],
  ['quality', asksForQuality],
  ['tidying', onlyMovesCode],
  ['inspection', onlyLooks],
  ['inspection', ({ words, criteria }) => cues.MAY_HOLD_ALREADY.test(words) && criteria.length === 0],
  ['feature', asksForBehavior],
];

export const cuedPurpose = (task: TaskWords) => RULES.find(([, holds]) => holds(task))?.[0] ?? 'unclear';

export const writesCode = (purpose: Purpose) => ['feature', 'fix', 'quality', 'unclear'].includes(purpose);

/**
 * True for a task that adds behaviour, which a scenario could describe. It goes by the cues alone, so that new
 * weights never change what an import makes of a plan.
 */
export const addsBehavior = (wording: TaskDescription) =>
  ['feature', 'fix', 'unclear'].includes(cuedPurpose(readTask(wording)));
