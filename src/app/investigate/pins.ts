import type { CheckRun } from '../../adapters/checks/result.js';
import { type Case, recurs } from '../../domain/regenerate/case.js';
import type { Check } from '../../domain/shapes/check.js';
import type { FailedTest } from '../../domain/shapes/evidence.js';
import { tryAimed } from './aimed.js';
import type { Scene } from './scene.js';

const MOST_PINS = 3;

/**
 * Checks for the tests of a reported log that no check asks to pass. While the bead's own checks fail, such a
 * test may be no part of its task, and a check of it could refuse the right fix.
 */
export async function pinsFor(scene: Scene, failure: Case, runs: readonly CheckRun[]): Promise<Check[]> {
  const { evidence, around, bead, result } = failure;
  const own = runs.filter(({ check }) => check.role !== 'guard');
  if (result || evidence.kind === 'regression' || own.some(({ passed }) => !passed)) return [];
  const runner = runs.find((run) => run.runner)?.runner ?? evidence.tool ?? '';
  const only = (test: FailedTest) => ({ ...evidence, tests: [test] });
  const covered = own.flatMap(({ tests = [] }) => tests.map(({ name }) => name));
  const isCovered = (test: FailedTest) => recurs(only(test), covered);
  const isAnothers = ({ file = '' }: FailedTest) =>
    !bead.files.includes(file) && around.ownersOf('open', [file], bead).length > 0;
  const wanted = evidence.tests.filter(
    (test) => test.name && test.file && !isCovered(test) && !isAnothers(test),
  );
  const pins: Check[] = [];
  for (const test of wanted.slice(0, MOST_PINS)) {
    const aim = { runner, role: 'edge' } as const;
    const whole = await tryAimed(scene, failure, runs, { ...aim, target: { file: test.file } });
    const among = whole?.tests?.filter(({ name }) => wanted.some((each) => recurs(only(each), [name])));
    const tried = among && (await tryAimed(scene, failure, runs, { ...aim, target: test, among }));
    if (tried) pins.push({ ...tried.check, id: tried.check.id.replace(/^c-/, 'pin-') });
  }
  return pins;
}
