// Ranks the functions that may have caused a failure. The base score comes from coverage. It is then weighted
// by the stack, by what the attempt changed and by the words of the task.
import type { SourceText } from '../failure/source.js';
import { significantWords } from '../proof/bead-words.js';
import { identifiersIn } from '../proof/change.js';
import { isNamesake } from '../proof/file-roles.js';
import type { Frame } from '../shapes/evidence.js';
import type { QuotedSuspect } from './investigation.js';
import { isProductCode, type ScoredSpot } from './spectrum.js';

export const MOST_SUSPECTS = 5;

/** What each further signal multiplies a function's score by. */
const WEIGHT = {
  changed: 2,
  onStack: 1.3,
  /** The function's name appears in the task or in the failure's message. */
  named: 1.3,
  /** All the words of its name are among those of the task and the tests' titles. */
  worded: 1.4,
  /** Its file is named after the failing test's. */
  namesake: 1.3,
  /**
   * The function's most suspicious lines only raise an error on purpose, so the fault is more likely in a
   * caller.
   */
  raises: 0.75,
  /**
   * The function only formats a value, as `__repr__` does, and the test runner calls it to print the failure.
   */
  prints: 0.1,
};
/** A suspect that scores less than this share of the best is left out. */
const WEAKEST = 0.2;

const RAISES = /^(?:if .*[):] *\{? *)?(?:throw|raise|panic)\b/;
const PRINTS = /^(?:__repr__|GoString)$|inspect\.custom/;

export interface SuspectClues {
  /** The stacks of the failing tests. */
  frames: readonly Frame[];
  /** The lines that the attempt changed, by file. */
  changed: ReadonlyMap<string, ReadonlySet<number>>;
  /** The bead's prose, and the titles of the failing tests. */
  task: string;
  /** What the failing tests say. */
  messages: string;
  testFiles: readonly string[];
  totals: { failing: number; passing: number };
}

interface SuspectCandidate {
  name: string;
  /** Where the function starts. Missing for the code outside any. */
  start: number | undefined;
  source: SourceText;
  /** Best first. */
  spots: ScoredSpot[];
}

function byFunction(
  spots: readonly ScoredSpot[],
  sources: ReadonlyMap<string, SourceText>,
): SuspectCandidate[] {
  const candidates = new Map<string, SuspectCandidate>();
  for (const spot of spots) {
    const source = sources.get(spot.file);
    if (!source?.holdsCode(spot.line) || source.isImport(spot.line)) continue;
    const { name = '', line: start } = source.functionAt(spot.line) ?? {};
    const key = `${spot.file}:${start}:${name}`;
    if (!candidates.has(key)) candidates.set(key, { name, start, source, spots: [] });
    candidates.get(key)?.spots.push(spot);
  }
  return [...candidates.values()];
}

function runBy({ failing, passing, branch }: ScoredSpot, { totals }: SuspectClues): string {
  const run = branch === undefined ? 'run' : 'a branch is run';
  const failures = totals.failing === 1 ? 'the failure' : `${failing} of ${totals.failing} failures`;
  if (totals.passing === 0) return `${run} by ${failures}`;
  return passing === 0
    ? `${run} only by ${failures}`
    : `${run} by ${failures} and ${passing} of ${totals.passing} passes`;
}

class Ranking {
  private readonly words: ReadonlySet<string>;
  private readonly identifiers: ReadonlySet<string>;

  constructor(private readonly signals: SuspectClues) {
    this.words = new Set(significantWords(signals.task));
    this.identifiers = new Set(identifiersIn(`${signals.task}\n${signals.messages}`));
  }

  private isChanged = ({ file, line }: ScoredSpot) => this.signals.changed.get(file)?.has(line) ?? false;

  private isOnStack = ({ file, line }: ScoredSpot) =>
    this.signals.frames.some((frame) => frame.file === file && frame.line === line);

  scoreOf({ name, source, spots }: SuspectCandidate): number {
    const [best] = spots as [ScoredSpot];
    const own = significantWords(name);
    const share = own.filter((word) => this.words.has(word)).length / Math.max(1, own.length);
    const holds: Record<keyof typeof WEIGHT, boolean | number> = {
      changed: spots.some(this.isChanged),
      onStack: spots.some(this.isOnStack),
      named: this.identifiers.has(name.split('.').at(-1) ?? ''),
      worded: share,
      namesake: this.signals.testFiles.some((test) => isNamesake(test, best.file)),
      raises: spots.every(({ score, line }) => score < best.score || RAISES.test(source.codeAt(line))),
      prints: PRINTS.test(name) && share === 0,
    };
    const factors = Object.entries(WEIGHT).map(
      ([signal, weight]) => weight ** Number(holds[signal as keyof typeof WEIGHT]),
    );
    return factors.reduce((product, factor) => product * factor, best.score);
  }

  /**
   * Names the line that the attempt changed or that the stack goes through, or else the most suspicious line
   * of the function.
   */
  suspectOf({ name, start, source, spots }: SuspectCandidate): QuotedSuspect {
    const [best] = spots as [ScoredSpot];
    const top = spots.filter(({ score }) => score === best.score).sort((a, b) => a.line - b.line);
    const changed = top.find(this.isChanged) ?? spots.find(this.isChanged);
    const spot =
      top.find(this.isChanged) ??
      spots.find(this.isOnStack) ??
      top.find(({ line }) => line !== start) ??
      best;
    const reasons = [
      runBy(spot, this.signals),
      this.isOnStack(spot) && 'on the stack',
      changed && `the attempt changed ${changed.line === spot.line ? 'it' : `line ${changed.line}`}`,
    ];
    const { file, line } = spot;
    return { file, line, function: name, why: reasons.filter(Boolean).join('; '), code: source.codeAt(line) };
  }
}

/** One suspect for each function, best first. `sources` holds the files that are worth reading. */
export function rankSuspects(
  spots: readonly ScoredSpot[],
  sources: ReadonlyMap<string, SourceText>,
  signals: SuspectClues,
): QuotedSuspect[] {
  const ranking = new Ranking(signals);
  const scored = byFunction(spots, sources).map((candidate) => ({
    candidate,
    score: ranking.scoreOf(candidate),
  }));
  const ranked = scored.sort((a, b) => b.score - a.score).slice(0, MOST_SUSPECTS);
  const floor = WEAKEST * (ranked[0]?.score ?? 0);
  return ranked.filter(({ score }) => score >= floor).map(({ candidate }) => ranking.suspectOf(candidate));
}

/**
 * The suspects from the stack alone, for when there is no coverage. Code that raises an error on purpose
 * comes after its callers.
 */
export function suspectsOnStack(frames: readonly Frame[]): QuotedSuspect[] {
  const own = frames.filter(({ file }) => isProductCode(file));
  const raises = ({ code = '' }: Frame) => RAISES.test(code);
  return [...own.filter((frame) => !raises(frame)), ...own.filter(raises)]
    .slice(0, MOST_SUSPECTS)
    .map(({ file, line, function: name = '' }) => ({ file, line, function: name, why: 'on the stack' }));
}
