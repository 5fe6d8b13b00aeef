// Regenerates the bead of one real bug, and judges the brief against the real fix.
import { describeBug, moveToBase } from './base.js';
import { failAndRegenerate, handInFix, planAndClaim } from './bead.js';
import { failingTitles } from './failing-titles.js';
import { namesFile, wrongOrders } from './mentions.js';
import { placesOf, rankIn } from './places.js';

const CHECK_SECONDS = 120;

export function realCase(settings, project, clone, commit) {
  const bug = describeBug(project, clone, commit);
  moveToBase(clone, bug);
  const { passed, log } = clone.run(bug.check, CHECK_SECONDS);
  if (passed) throw new Error('The check passes without the fix.');

  const bead = planAndClaim(settings, project, clone, bug);
  const { brief, figures } = failAndRegenerate(settings, clone, bead);
  const verdict = handInFix(settings, clone, bead, bug);

  const namesSource = (text) => bug.sources.some((path) => namesFile(clone, text, path));
  const places = placesOf(clone, bug);
  const [title] = failingTitles(project.runner, log);
  const diff = clone.git('diff', `${bug.sha}^`, bug.sha, '--', ...bug.sources);
  return {
    texts: { 'brief.md': brief, log, diff },
    figures: {
      file_in_brief: namesSource(brief),
      file_in_log: namesSource(log),
      rank: rankIn(figures.suspects, places),
      wrong_orders: wrongOrders(clone, brief, bug.sources),
      title,
      title_in_brief: title !== undefined && brief.includes(title),
      ...verdict,
      ...figures,
      places,
    },
  };
}
