// Corrects the purpose that the cues give, where the odds from all of a task's words speak against it.
import type { Purpose } from '../purpose.js';
import type { Odds, WeighedPurpose } from './odds.js';

/** A task is not taken for a feature once a test is this likely to fail its correct work. */
const TOO_DOUBTFUL = 0.4;

/** The odds at which a purpose counts as likely. */
const LIKELY: [WeighedPurpose, number][] = [
  ['checkpoint', 0.5],
  ['inspection', 0.5],
  ['manual', 0.6],
  ['quality', 0.6],
  ['tidying', 0.6],
  ['feature', 0.7],
  ['test', 0.7],
  ['docs', 0.7],
  ['setup', 0.7],
  ['declaration', 0.7],
];
/** The cues that are often wrong, each with the likely purposes that overrule it. The other cues stand. */
const OVERRULED_BY: Partial<Record<Purpose, WeighedPurpose[]>> = {
  inspection: ['manual', 'checkpoint'],
  quality: ['test', 'docs'],
  setup: ['test', 'docs', 'manual'],
};
/** A word such as "Configure" is taken to open a feature only at these odds. */
const NEARLY_SURE = 0.9;

/**
 * How likely it is that no test could fail without the work. About half of all tidying changes some behaviour,
 * and about half of all documentation lies in code. Settings, styles and types are left out, since the verdict asks no test of work that edits no function.
 */
const doubtOfTest = (odds: Odds) =>
  odds.test + odds.checkpoint + odds.manual + odds.inspection + (odds.tidying + odds.docs) / 2;

export function secondOpinion(cued: Purpose, odds: Odds): Purpose {
  const [likely] = LIKELY.find(([purpose, least]) => odds[purpose] >= least) ?? [];
  // With no cue for it, work that sounds like a person's is as often an agent's.
  if (cued === 'unclear') return likely && likely !== 'manual' ? likely : cued;
  if (cued === 'feature' || cued === 'fix') {
    if (likely && likely !== 'feature') return likely;
    return doubtOfTest(odds) < TOO_DOUBTFUL ? cued : 'unclear';
  }
  if (cued === 'setup' && odds.feature >= NEARLY_SURE) return 'feature';
  return likely && OVERRULED_BY[cued]?.includes(likely) ? likely : cued;
}
