// Corrects the purpose that the cues give, where the odds from all of a task's words speak against it.
import type { Purpose } from '../purpose.js';
import type { Odds, WeighedPurpose } from './odds.js';

/** A task is not taken for a feature once a test is this likely to fail its correct work. */
const TOO_DOUBTFUL = 0.4;

/** The odds that a purpose needs in order to settle a task that the cues leave open. */
const LIKELY: [WeighedPurpose, number][] = [
  ['feature', 0.8],
  ['checkpoint', 0.5],
  ['inspection', 0.5],
  ['test', 0.7],
  ['manual', 0.6],
  ['quality', 0.6],
  ['tidying', 0.6],
  ['docs', 0.7],
  ['setup', 0.7],
  ['declaration', 0.7],
];
/** A word such as "Configure" is overruled only if a feature is this likely. */
const NEARLY_SURE = 0.9;

/**
 * How likely it is that no test could fail without the work. About half of all tidying changes some behaviour,
 * and about half of all documentation lies in code. Settings, styles and types are left out, since the verdict asks no test of work that edits no function.
 */
const doubtOfTest = (odds: Odds) =>
  odds.test + odds.checkpoint + odds.manual + odds.inspection + (odds.tidying + odds.docs) / 2;

export function secondOpinion(cued: Purpose, odds: Odds): Purpose {
  const [likely] = LIKELY.find(([purpose, least]) => odds[purpose] >= least) ?? [];
  switch (cued) {
    case 'feature':
    case 'fix':
      if (likely && likely !== 'feature') return likely;
      return doubtOfTest(odds) < TOO_DOUBTFUL ? cued : 'unclear';
    case 'unclear':
      return likely ?? cued;
    case 'inspection':
      return likely === 'manual' || likely === 'checkpoint' ? likely : cued;
    case 'setup':
      return odds.feature >= NEARLY_SURE ? 'feature' : cued;
    default:
      return cued;
  }
}
