import type { Spot } from '../coverage/index.js';
import { isTestFile, isTooling } from '../proof/file-roles.js';

/** What one test ran, or one check that has no tests. */
export interface Trace {
  id?: string | undefined;
  name: string;
  file?: string | undefined;
  failed: boolean;
  spots: readonly Spot[];
}

export interface ScoredSpot extends Spot {
  /** How many failing tests run it. `passing` is the same count for passing tests. */
  failing: number;
  passing: number;
  /** Ochiai's measure: 1 where all the failing tests run it and no passing one does. */
  score: number;
}

export const isProductCode = (file: string) => !isTestFile(file) && !isTooling(file);

function counts(traces: readonly Trace[]): Map<Spot, number> {
  const found = new Map<Spot, number>();
  for (const { spots } of traces) for (const spot of spots) found.set(spot, (found.get(spot) ?? 0) + 1);
  return found;
}

/**
 * Compares the coverage of failing tests with that of passing ones. Spots are compared by identity, so equal
 * spots must be the same object.
 */
export class Spectrum {
  readonly failing: Trace[];
  readonly passing: Trace[];
  private readonly inPassing: Map<Spot, number>;

  constructor(traces: readonly Trace[]) {
    const measured = traces.filter(({ spots }) => spots.length > 0);
    this.failing = measured.filter(({ failed }) => failed);
    this.passing = measured.filter(({ failed }) => !failed);
    this.inPassing = counts(this.passing);
  }

  /** The spots that these failing tests run, the most suspicious first. */
  scored(failing: readonly Trace[] = this.failing): ScoredSpot[] {
    const spots = [...counts(failing)].map(([spot, count]) => {
      const passing = this.inPassing.get(spot) ?? 0;
      return {
        ...spot,
        failing: count,
        passing,
        score: count / Math.sqrt(failing.length * (count + passing)),
      };
    });
    return spots.sort((a, b) => b.score - a.score);
  }

  /** The passing test whose spots overlap most with those of a failing one, if they share at least half. */
  nearestTo(failing: Trace): Trace | undefined {
    const own = new Set(failing.spots);
    let best: { trace?: Trace; overlap: number } = { overlap: 0.5 };
    for (const trace of this.passing) {
      const shared = trace.spots.filter((spot) => own.has(spot)).length;
      const overlap = shared / (own.size + trace.spots.length - shared);
      if (overlap > best.overlap || (overlap === best.overlap && !best.trace)) best = { trace, overlap };
    }
    return best.trace;
  }
}
