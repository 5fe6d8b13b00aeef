// Builds checks that run only selected tests. Each check starts the test runner in the same way as a command
// that is known to work here, and is tried before it is kept.
import type { CheckRun } from '../../../adapters/checks/result.js';
import { toCheck } from '../../../domain/checks/index.js';
import { runnerIn } from '../../../domain/checks/own-runner.js';
import { testCommand, type TestTarget } from '../../../domain/checks/test-command.js';
import { holds, ROOT, seenFrom } from '../../../domain/packages/folders.js';
import { failsAlike, isFailed, runsTests } from '../../../domain/proof/check-summaries.js';
import { plainPath } from '../../../domain/proof/file-roles.js';
import type { FailureCase } from '../../../domain/regenerate/case.js';
import type { Role } from '../../../domain/shapes/check.js';
import type { TestResult } from '../../../domain/shapes/test-result.js';
import type { FailedProject } from './failed-project.js';

/**
 * The ways to start the test runner, best first: as one of these runs did, or as the project's own script
 * does.
 */
function startsFrom(
  { around }: FailureCase,
  runs: readonly CheckRun[],
  { runner, target: { file } }: TestSelection,
) {
  const { codebase } = around.spec;
  const working = runs.filter(
    ({ check, runner: used }) =>
      used === runner && runsTests(check) && (!check.cwd || holds(plainPath(check.cwd), file ?? '')),
  );
  const own = working.flatMap(({ check }) => {
    const start = check.kind === 'command' && runnerIn(check.run, runner, codebase.package_manager);
    return start ? { start, cwd: check.cwd, env: check.env, timeout_s: check.timeout_s } : [];
  });
  const usual = codebase.test_runner === runner ? codebase.runner_command : undefined;
  return [
    ...own.slice(0, 1),
    { start: usual, cwd: undefined, env: working[0]?.check.env, timeout_s: undefined },
  ];
}

interface TestSelection {
  runner: string;
  target: TestTarget;
  role: Role;
  /**
   * The failures that the new check may show, as they appeared when their whole file ran. If this is left
   * out, any failure is accepted.
   */
  among?: readonly TestResult[];
}

/**
 * True if some tests fail, and each fails as it did when its whole file ran. A test that depends on earlier
 * tests fails differently when it runs alone, and would go on failing after any fix.
 */
function failsAsItShould(run: CheckRun, among: TestSelection['among']): boolean {
  const failed = run.tests?.filter(isFailed) ?? [];
  const isKnown = (test: TestResult) => among?.some((other) => failsAlike(test, other)) ?? true;
  return failed.length > 0 && failed.every(isKnown);
}

/** Tries each way of running just the selected tests, and returns the first run that fails as expected. */
export async function tryAimed(
  project: FailedProject,
  failure: FailureCase,
  runs: readonly CheckRun[],
  aim: TestSelection,
): Promise<CheckRun | undefined> {
  const source = aim.target.file && (await project.sourceOf(aim.target.file))?.text;
  for (const { start, ...place } of startsFrom(failure, runs, aim)) {
    const codebase = { ...failure.around.spec.codebase, test_runner: aim.runner, runner_command: start };
    const file = aim.target.file && seenFrom(plainPath(place.cwd ?? ROOT), aim.target.file);
    const run = testCommand(codebase, { ...aim.target, file, source });
    if (!run) continue;
    const check = toCheck({ kind: 'command', run, expect: {}, ...place }, aim.role);
    const [tried] = await project.run('Trying a new check', [check]);
    if (tried && failsAsItShould(tried, aim.among)) return tried;
  }
  return undefined;
}
