import type { BeadContent } from '../shapes/bead.js';
import { clarityFindings } from './clarity.js';
import { completenessFindings } from './completeness.js';
import type { Finding } from './finding.js';
import { testability } from './testability.js';

export type { Finding };

export interface Quality {
  completeness: number;
  testability: number;
  clarity: number;
  overall: number;
  /** False when no check can fail. Such a bead never passes, whatever the threshold. */
  runnable: boolean;
  findings: Finding[];
}

const remaining = (findings: Finding[]) =>
  Math.max(0, 100 - findings.reduce((sum, { points }) => sum + points, 0));

/**
 * Scores a bead for the gate. Points come from checks, paths and literal values, never from the amount of
 * text.
 */
export function scoreBead(bead: BeadContent): Quality {
  const tested = testability(bead);
  const missing = completenessFindings(bead, tested.strength);
  const unclear = clarityFindings(bead);
  const scores = {
    completeness: remaining(missing),
    testability: remaining(tested.findings),
    clarity: remaining(unclear),
  };
  return {
    ...scores,
    overall: Math.floor((2 * scores.completeness + 3 * scores.testability + 2 * scores.clarity) / 7),
    runnable: tested.strength !== 'none' && tested.strength !== 'hollow',
    findings: [...tested.findings, ...unclear, ...missing],
  };
}
