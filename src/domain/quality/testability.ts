import { criterionOf } from '../checks/index.js';
import type { BeadContent } from '../shapes/bead.js';
import { type Finding, isConcrete, isPath } from './finding.js';
import { type Strength, strengthOf, STRENGTHS } from './strength.js';

/** Criteria that say more than "the check passes". */
export function statedCriteria(bead: BeadContent): string[] {
  const restated = new Set(bead.checks.map(criterionOf));
  return bead.done_when.filter((criterion) => !restated.has(criterion));
}

export const ownCriteria = (bead: BeadContent) => statedCriteria(bead).filter(isConcrete);

const EXAMPLE = {
  question: 'Which command, call or request shows that it works, and what exactly does it give?',
  fix: `--example 'COMMAND -> OUTPUT'`,
};
const OWN_TEST = {
  question: 'Which test file or test name covers only this bead?',
  fix: `--check 'TEST COMMAND'`,
};

function verdict(
  bead: BeadContent,
  strength: Strength,
): [score: number, problem: string, typeof EXAMPLE] | undefined {
  switch (strength) {
    case 'specific':
      return undefined;
    case 'aimed':
      return [88, 'The check runs a test but states no expected value of its own.', EXAMPLE];
    case 'exists':
      return [85, 'The check shows only that a file exists or has changed.', EXAMPLE];
    case 'broad':
      return bead.files.some(isPath) && ownCriteria(bead).length > 0
        ? [75, 'The check is not aimed at this bead, so it can pass without the work.', OWN_TEST]
        : [
            50,
            'The check is not aimed at this bead, and no named files and concrete criteria back it.',
            OWN_TEST,
          ];
    case 'hollow':
      return [0, 'The check cannot fail, so it proves nothing.', EXAMPLE];
    case 'none':
      return [ownCriteria(bead).length > 0 ? 40 : 20, 'There is no check to run.', EXAMPLE];
  }
}

/** Scores the strongest check. Guards protect other work, so they prove nothing about this bead. */
export function testability(bead: BeadContent): { strength: Strength; findings: Finding[] } {
  const ranks = bead.checks
    .filter(({ role }) => role !== 'guard')
    .map((check) => STRENGTHS.indexOf(strengthOf(check)));
  const strongest = STRENGTHS[Math.max(0, ...ranks)] ?? 'none';
  // A checkpoint exists to run the whole suite, so for it a broad check counts as aimed.
  const strength = bead.checkpoint && strongest === 'broad' ? 'aimed' : strongest;
  const found = verdict(bead, strength);
  if (!found) return { strength, findings: [] };
  const [score, problem, remedy] = found;
  return {
    strength,
    findings: [{ dimension: 'testability', field: 'checks', problem, ...remedy, points: 100 - score }],
  };
}
