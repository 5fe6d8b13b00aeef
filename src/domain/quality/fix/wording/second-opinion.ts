// Corrects the purpose that the cues give, where the odds from all of a task's words speak against it. The odds
// are wrong for about one task in five, so on their word alone a task seldom gets a weaker check than a test.
import * as cues from '../cues/index.js';
import { cuedPurpose, type Purpose } from '../purpose.js';
import { namesItsTest, saysEnough } from '../signs/behavior.js';
import { readTask, type TaskDescription, type TaskWords } from '../task-words.js';
import { type Odds, oddsOf, type WeighedPurpose } from './odds.js';

/** The cues that leave no doubt of a purpose, whatever the task's other words suggest. */
const SURE_CUES: Partial<Record<Purpose, RegExp[]>> = {
  feature: [cues.WITH_ITS_TESTS, cues.ABOUT_USERS_DOCUMENTS],
  manual: [cues.BY_HAND],
  setup: [cues.CREATES_FOLDER],
};
/** The odds at which a purpose counts as likely. */
const LIKELY: [WeighedPurpose, number][] = [
  ['checkpoint', 0.5],
  ['manual', 0.6],
  ['quality', 0.6],
  ['tidying', 0.7],
  ['feature', 0.7],
  ['test', 0.7],
  ['docs', 0.7],
  ['setup', 0.7],
  ['declaration', 0.7],
];
/** The cues that are often wrong, each with the likely purposes that overrule it. */
const OVERRULED_BY: Partial<Record<Purpose, WeighedPurpose[]>> = {
  unclear: ['feature', 'test', 'quality', 'checkpoint', 'docs', 'setup'],
  inspection: ['manual', 'checkpoint'],
  quality: ['test'],
  setup: ['manual'],
  test: ['checkpoint', 'manual'],
  manual: ['test'],
  docs: ['quality'],
};
/** These purposes are checked by the files that a task names, so a feature is taken for one only if it names some. */
const CHECKED_BY_FILES: WeighedPurpose[] = ['setup', 'declaration', 'tidying'];
/** At these odds, a feature and a task of setting up may each be taken for the other, whatever files they name. */
const NEARLY_SURE = 0.9;
/** A task is not taken for a feature once a test is this likely to fail its correct work. */
const TOO_DOUBTFUL = 0.4;

/**
 * How likely it is that no test could fail without the work. About half of all tidying changes some behaviour,
 * and about half of all documentation lies in code. Settings, styles and types are left out, since the verdict
 * asks no test of work that edits no function.
 */
const doubtOfTest = (odds: Odds) =>
  odds.test + odds.checkpoint + odds.manual + odds.inspection + (odds.tidying + odds.docs) / 2;

function isDoubtfulFeature(odds: Odds): boolean {
  const isMostlyOther = Math.max(odds.setup, odds.declaration, odds.docs, odds.quality) > 0.5;
  return isMostlyOther || doubtOfTest(odds) >= TOO_DOUBTFUL;
}

function secondOpinion(cued: Purpose, odds: Odds, { files }: TaskWords): Purpose {
  const [likely] = LIKELY.find(([purpose, least]) => odds[purpose] >= least) ?? [];
  if (likely && OVERRULED_BY[cued]?.includes(likely)) return likely;
  if (cued === 'setup' && odds.feature >= NEARLY_SURE) return 'feature';
  if (!['feature', 'fix', 'unclear'].includes(cued)) return cued;
  if (odds.setup >= NEARLY_SURE) return 'setup';
  if (likely && CHECKED_BY_FILES.includes(likely) && files.length > 0) return likely;
  return isDoubtfulFeature(odds) ? 'unclear' : cued;
}

export function purposeOf(wording: TaskDescription): Purpose {
  const task = readTask(wording);
  const cued = cuedPurpose(task);
  if (SURE_CUES[cued]?.some((cue) => cue.test(task.words))) return cued;
  if (cued === 'feature' && namesItsTest(task)) return cued;
  const purpose = secondOpinion(cued, oddsOf(task), task);
  // A bare topic may well be a feature, but nobody could tell what to test of it.
  return cued === 'unclear' && purpose === 'feature' && !saysEnough(task) ? cued : purpose;
}
