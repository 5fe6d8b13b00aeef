// Hands in an attempt with one harmful hunk, and sees whether the first suspect is that hunk.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findAttempt } from './attempt.js';
import { describeBug, moveToBase } from './base.js';
import { failAndRegenerate, planAndClaim } from './bead.js';
import { rankIn } from './places.js';

/** The notes are written last, so a killed search is made again. A fruitless one is kept as null. */
function keptAttempt(folder, project, clone, bug) {
  const stem = join(folder, `${project.name}-${bug.sha.slice(0, 8)}`);
  if (!existsSync(`${stem}.json`)) {
    moveToBase(clone, bug);
    const found = findAttempt(project, clone, bug);
    mkdirSync(folder, { recursive: true });
    if (found) writeFileSync(`${stem}.patch`, found.patch);
    writeFileSync(`${stem}.json`, JSON.stringify(found?.notes ?? null));
  }
  const notes = JSON.parse(readFileSync(`${stem}.json`, 'utf8'));
  return notes && { ...notes, patchFile: `${stem}.patch` };
}

export function plantedCase(settings, project, clone, commit) {
  const bug = describeBug(project, clone, commit);
  const attempt = keptAttempt(settings.attempts, project, clone, bug);
  if (!attempt) return { figures: { skipped: 'no mutation breaks a test' }, texts: {} };

  const { patchFile, log, ...planted } = attempt;
  moveToBase(clone, bug);
  const bead = planAndClaim(settings, project, clone, bug);
  clone.git('apply', '--whitespace=nowarn', patchFile);
  const { brief, figures } = failAndRegenerate(settings, clone, bead);

  const place = { file: planted.file, first: planted.line - 1, last: planted.line + 1 };
  return {
    texts: { 'brief.md': brief, log, diff: readFileSync(patchFile, 'utf8') },
    figures: { rank: rankIn(figures.suspects, [place]), ...figures, planted },
  };
}
