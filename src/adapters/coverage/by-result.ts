// Pairs the tests that the collectors saw with the results that the runner reported.
import type { TestCoverage } from '../../domain/coverage/index.js';
import type { TestResult } from '../../domain/shapes/test-result.js';
import { toResults } from '../test-reports/results.js';
import type { RecordedCoverage, RecordedTest, SpotGroup } from './records.js';

function spotsOf(pieces: readonly SpotGroup[]): number[] {
  const spots = new Set<number>();
  for (const piece of new Set(pieces)) for (const index of piece()) spots.add(index);
  return [...spots].sort((a, b) => a - b);
}

/** A result's id without the ` #2` suffix that tells tests of the same name apart. */
const sharedId = ({ id, name }: TestResult) => (id.endsWith(name) ? id : id.replace(/(?: #\d+)+$/, ''));

function grouped<T>(entries: readonly (readonly [string, T])[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const [id, item] of entries) groups.set(id, [...(groups.get(id) ?? []), item]);
  return groups;
}

/** The keys of the recorded tests, under the id that a result of each would have. */
function keysById(tests: readonly RecordedTest[], root: string): Map<string, string[]> {
  const records = tests.map((test) => ({ ...test, outcome: 'passed' as const }));
  const named = toResults([{ runner: 'coverage', cwd: root, records, scripts: [] }], root);
  return grouped(named.map((result, at) => [sharedId(result), tests[at]?.key ?? '']));
}

function keyOfEach(results: readonly TestResult[], recorded: RecordedCoverage, root: string) {
  const keys = keysById(recorded.tests, root);
  const paired = new Map<TestResult, string | undefined>();
  for (const [id, repeats] of grouped(results.map((result) => [sharedId(result), result]))) {
    const seen = keys.get(id) ?? [];
    // A skipped test may or may not have been recorded. If there are as many records as results, assume that
    // it was. Otherwise leave the skipped results out of the pairing.
    const started = repeats.filter(({ outcome }) => seen.length === repeats.length || outcome !== 'skipped');
    started.forEach((result, at) => paired.set(result, seen[at]));
  }
  return paired;
}

export function byResult(
  recorded: RecordedCoverage,
  results: readonly TestResult[],
  root: string,
): TestCoverage[] {
  const { inside, outside } = recorded;
  if (results.length === 0) return [{ ran: spotsOf([outside, ...inside.values()].flat()) }];
  const keys = keyOfEach(results, recorded, root);
  return results.flatMap((result) => {
    const pieces = result.load_error ? outside : inside.get(keys.get(result) ?? '');
    return pieces && result.outcome !== 'skipped' ? [{ test: result.id, ran: spotsOf(pieces) }] : [];
  });
}
