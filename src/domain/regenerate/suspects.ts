// Ranks the functions that a failure runs. Coverage leads, and the stack, the attempt and the task's words add to it.
import type { Source } from '../failure/source.js';
import { tellingWords } from '../proof/bead-words.js';
import type { Frame } from '../shapes/evidence.js';
import { plural } from '../text.js';
import type { QuotedSuspect } from './investigation.js';
import { isProductCode, type ScoredSpot } from './spectrum.js';

export const MOST_SUSPECTS = 5;

/** What each further signal multiplies a function's score by. */
const WEIGHT = { stack: 1.5, changed: 2, words: 1, raises: 0.5 };

const RAISES = /^(?:if .*[):] *\{? *)?(?:throw|raise|panic)\b/;

export interface Signals {
  /** The stack of the failure, innermost first. */
  frames: readonly Frame[];
  /** The lines that the attempt changed, by file. */
  changed: ReadonlyMap<string, ReadonlySet<number>>;
  /** What the bead and the failing tests say. */
  words: string;
  totals: { failing: number; passing: number };
}

interface Candidate {
  name: string;
  source: Source;
  /** Best first. */
  spots: ScoredSpot[];
}

function byFunction(spots: readonly ScoredSpot[], sources: ReadonlyMap<string, Source>): Candidate[] {
  const candidates = new Map<string, Candidate>();
  for (const spot of spots) {
    const source = sources.get(spot.file);
    if (!source?.holdsCode(spot.line)) continue;
    const outline = source.functionAt(spot.line);
    const key = `${spot.file}:${outline?.start}`;
    if (!candidates.has(key)) candidates.set(key, { name: outline?.name ?? '', source, spots: [] });
    candidates.get(key)?.spots.push(spot);
  }
  return [...candidates.values()];
}

function runBy({ failing, passing, branch }: ScoredSpot, { totals }: Signals): string {
  const what = branch === undefined ? 'this line' : 'one branch of this line';
  const failures = totals.failing === 1 ? 'the failure runs' : `${failing} of ${totals.failing} failures run`;
  if (totals.passing === 0) return `${failures} ${what}`;
  if (passing === 0) return `${failures} ${what}, and no passing test does`;
  return `${failures} ${what}, and ${passing} of ${plural(totals.passing, 'passing test')}`;
}

function judged({ name, source, spots }: Candidate, signals: Signals, words: ReadonlySet<string>) {
  const [best] = spots as [ScoredSpot];
  const edited = spots.find(({ file, line }) => signals.changed.get(file)?.has(line));
  const depth = signals.frames.findIndex((frame) =>
    spots.some(({ file, line }) => file === frame.file && line === frame.line),
  );
  const named = tellingWords(name);
  const share = named.filter((word) => words.has(word)).length / Math.max(1, named.length);
  const onlyRaises = spots.every((spot) => spot.score < best.score || RAISES.test(source.codeAt(spot.line)));
  const factors = [
    depth >= 0 ? WEIGHT.stack : 1,
    edited ? WEIGHT.changed : 1,
    1 + share * WEIGHT.words,
    onlyRaises ? WEIGHT.raises : 1,
  ];
  const spot = edited?.score === best.score ? edited : best;
  const reasons = [
    runBy(spot, signals),
    depth >= 0 && 'the function is on the stack',
    edited && `the attempt changed ${edited === spot ? 'it' : `line ${edited.line}`}`,
  ];
  const { file, line } = spot;
  return {
    score: factors.reduce((product, factor) => product * factor, best.score),
    suspect: {
      file,
      line,
      function: name,
      why: reasons.filter(Boolean).join('; '),
      code: source.codeAt(line),
    },
  };
}

/** One suspect for each function, best first. `sources` holds the files that are worth reading. */
export function rankSuspects(
  spots: readonly ScoredSpot[],
  sources: ReadonlyMap<string, Source>,
  signals: Signals,
): QuotedSuspect[] {
  const words = new Set(tellingWords(signals.words));
  return byFunction(spots, sources)
    .map((candidate) => judged(candidate, signals, words))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_SUSPECTS)
    .map(({ suspect }) => suspect);
}

/** The suspects where nothing was measured. Code that raises on purpose comes after its callers. */
export function suspectsOnStack(frames: readonly Frame[]): QuotedSuspect[] {
  const own = frames.filter(({ file }) => isProductCode(file));
  const raises = ({ code = '' }: Frame) => RAISES.test(code);
  return [...own.filter((frame) => !raises(frame)), ...own.filter(raises)]
    .slice(0, MOST_SUSPECTS)
    .map(({ file, line, function: name = '' }) => ({
      file,
      line,
      function: name,
      why: 'it is on the stack',
    }));
}
