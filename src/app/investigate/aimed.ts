// Checks that are aimed at some tests. Each starts as a command that works here does, and is tried before it is kept.
import type { CheckRun } from '../../adapters/checks/result.js';
import { toCheck, withChecks } from '../../domain/checks.js';
import { runnerIn } from '../../domain/own-runner.js';
import { failsAlike, isFailed, runsTests } from '../../domain/proof/standings.js';
import { type Case, recurs } from '../../domain/regenerate/case.js';
import type { Part } from '../../domain/regenerate/investigation.js';
import { MOST_PARTS } from '../../domain/regenerate/split.js';
import type { Check, Role } from '../../domain/shapes/check.js';
import type { FailedTest } from '../../domain/shapes/evidence.js';
import type { TestResult } from '../../domain/shapes/test-result.js';
import { testCommand, type TestTarget } from '../../domain/test-command.js';
import { oneLine, unique } from '../../domain/text.js';
import type { Localiser } from './localise.js';
import type { Scene } from './scene.js';

const MOST_PINS = 3;
/** A part within one file has a check for each of its tests. */
const MOST_TESTS_APART = 3;

/** What starts the runner: as these runs did, or else as the project's own script does. */
function startsFrom({ around }: Case, runs: readonly CheckRun[], runner: string) {
  const { codebase } = around.spec;
  const working = runs.filter((run) => run.runner === runner && runsTests(run.check) && !run.check.cwd);
  const own = working.flatMap(({ check }) => {
    const start = check.kind === 'command' && runnerIn(check.run, runner, codebase.package_manager);
    return start ? { start, env: check.env, timeout_s: check.timeout_s } : [];
  });
  const usual = codebase.test_runner === runner ? codebase.runner_command : undefined;
  return [...own.slice(0, 1), { start: usual, env: working[0]?.check.env, timeout_s: undefined }];
}

interface Aim {
  runner: string;
  target: TestTarget;
  role: Role;
  /** The failures that the check may show, as a run of their whole file gave them. Without them, it may show any. */
  among?: readonly TestResult[];
}

/** A test that needs those before it fails in another way when it runs alone, and would do so after any fix. */
function failsAsItShould(run: CheckRun, among: Aim['among']): boolean {
  const failed = run.tests?.filter(isFailed) ?? [];
  const isKnown = (test: TestResult) => among?.some((other) => failsAlike(test, other)) ?? true;
  return failed.length > 0 && failed.every(isKnown);
}

/** Gives the run of the first check for this aim that fails as it should. */
async function tryAimed(
  scene: Scene,
  failure: Case,
  runs: readonly CheckRun[],
  aim: Aim,
): Promise<CheckRun | undefined> {
  const source = aim.target.file && (await scene.sourceOf(aim.target.file))?.text;
  for (const { start, ...place } of startsFrom(failure, runs, aim.runner)) {
    const codebase = { ...failure.around.spec.codebase, test_runner: aim.runner, runner_command: start };
    const run = testCommand(codebase, { ...aim.target, source });
    if (!run) continue;
    const check = toCheck({ kind: 'command', run, expect: {}, ...place }, aim.role);
    const [tried] = await scene.run('Trying a new check', [check]);
    if (tried && failsAsItShould(tried, aim.among)) return tried;
  }
  return undefined;
}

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
  const isCovered = (test: FailedTest) =>
    own.some(({ tests = [] }) =>
      recurs(
        only(test),
        tests.map(({ name }) => name),
      ),
    );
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

/** Tests of one file are apart if coverage points to different functions, or if an earlier attempt had only some of them failing. */
async function reasonOf(failure: Case, test: TestResult, localiser: Localiser | undefined): Promise<string> {
  const trace = localiser?.spectrum.failing.find(({ id }) => id === test.id);
  const [best] = (trace && (await localiser?.suspectsFor([trace]))) ?? [];
  const history = failure.earlier.map(
    ({ attempt }) => attempt?.failing?.includes(oneLine(test.name)) ?? true,
  );
  return JSON.stringify([best?.file, best?.function, history]);
}

async function groupsOf(failure: Case, failed: readonly TestResult[], localiser: Localiser | undefined) {
  const byFile = unique(failed.map(({ file }) => file)).length > 1;
  const groups = new Map<string | undefined, TestResult[]>();
  for (const test of failed) {
    const key = byFile ? test.file : await reasonOf(failure, test, localiser);
    groups.set(key, [...(groups.get(key) ?? []), test]);
  }
  return { byFile, groups: [...groups.values()] };
}

/** The failing tests of one check as parts. None unless each part gets checks that fail with its own tests alone. */
export async function partsOf(
  scene: Scene,
  failure: Case,
  run: CheckRun,
  localiser?: Localiser,
): Promise<Part[]> {
  const failed = run.tests?.filter(isFailed) ?? [];
  if (!run.runner || run.check.role === 'guard' || failed.some(({ file }) => !file)) return [];
  const { byFile, groups } = await groupsOf(failure, failed, localiser);
  const isTooMany =
    groups.length > MOST_PARTS || (!byFile && groups.some((tests) => tests.length > MOST_TESTS_APART));
  if (groups.length < 2 || isTooMany) return [];
  const parts: Part[] = [];
  for (const tests of groups) {
    const [first] = tests as [TestResult];
    const checks: Check[] = [];
    for (const target of byFile ? [{ file: first.file }] : tests) {
      const tried = await tryAimed(scene, failure, [run], {
        runner: run.runner,
        target,
        role: 'main',
        among: tests,
      });
      if (!tried) return [];
      checks.push(tried.check);
    }
    const files = tests.flatMap(({ file = '', frames = [] }) => [file, ...frames.map((frame) => frame.file)]);
    parts.push({ label: (byFile && first.file) || first.name, checks: withChecks([], checks), files });
  }
  return parts;
}
