import { stripVTControlCharacters } from 'node:util';
import { passedNoTest, type TestReport } from '../../domain/failure/no-tests.js';
import { runWithReport } from '../test-reports/index.js';
import { testSource } from '../test-reports/source.js';
import {
  type CheckEnvironment,
  type CheckOf,
  type CommandRun,
  ending,
  type Observation,
  unfinished,
} from './environment.js';

export type CheckCommand = CheckOf<'command'>;

const plain = (text: string) => stripVTControlCharacters(text).replaceAll('\r\n', '\n');

/** Searches a stream for texts chunk by chunk, since the middle of a long output is not kept for later. */
function finder(texts: readonly string[] = []) {
  const missing = new Set(texts.map(plain).filter(Boolean));
  const reach = 2 * Math.max(0, ...texts.map((text) => text.length)) + 100;
  let window = '';
  const see = (chunk: string) => {
    if (missing.size === 0) return;
    window = window.slice(-reach) + chunk;
    const seen = plain(window);
    for (const text of missing) if (seen.includes(text)) missing.delete(text);
  };
  return { missing, see };
}

type OutputMatchers = Record<'stdout' | 'stderr', ReturnType<typeof finder>>;

function expectsOutput({ expect }: CheckCommand): boolean {
  return [expect.stdout, expect.stdout_contains, expect.stderr_contains].some((text) => text !== undefined);
}

function unmetExpectation(
  check: CheckCommand,
  run: CommandRun,
  wanted: OutputMatchers,
): Observation | undefined {
  const { exit = 0, stdout } = check.expect;
  const failed = { passed: false, lines: run.lines, process: run };
  const printed = plain(run.stdout).trim();
  const onlyExit = !expectsOutput(check);
  if (run.exit !== exit) {
    const message = `${ending(run)}, expected exit ${exit}`;
    const actual = onlyExit || !printed ? `exit ${run.exit}` : `exit ${run.exit}, after printing ${printed}`;
    if (run.exit === 0) return { ...failed, kind: 'wrong_value', expected: `exit ${exit}`, actual, message };
    const otherwise = onlyExit && exit === 0 ? 'unknown' : 'wrong_value';
    const killed = [134, 137, 139].includes(run.exit ?? 0);
    return {
      ...failed,
      otherwise: killed ? 'crash' : otherwise,
      expected: stdout ?? `exit ${exit}`,
      actual,
      message,
    };
  }
  if (stdout !== undefined && printed !== plain(stdout).trim()) {
    const message = `printed ${JSON.stringify(printed)}, expected ${JSON.stringify(stdout)}`;
    return { ...failed, kind: 'wrong_value', expected: stdout, actual: printed, message };
  }
  for (const stream of ['stdout', 'stderr'] as const) {
    const [text] = wanted[stream].missing;
    if (text === undefined) continue;
    const message = `wrote no ${JSON.stringify(text)} to ${stream}`;
    const actual = plain(run[stream]).trim();
    return { ...failed, kind: 'wrong_value', expected: `${stream} containing ${text}`, actual, message };
  }
  return undefined;
}

/** A test run that exits 0 is still no pass if no test passed. */
function emptyRun(
  environment: CheckEnvironment,
  check: CheckCommand,
  run: CommandRun,
  report?: TestReport,
): Observation | undefined {
  if (expectsOutput(check) || run.exit !== 0) return undefined;
  const sourceOf = (file: string) => testSource(environment.cwd(check), file);
  if (!passedNoTest(report, run.lines, check.run, sourceOf)) return undefined;
  const failed = { passed: false, lines: run.lines, process: run };
  if (report?.tests.some(({ outcome }) => outcome === 'failed')) {
    const message = 'exited 0, though no test passed';
    return { ...failed, expected: 'at least one test passes', actual: 'no test passed', message };
  }
  const message = 'ran no tests';
  return {
    ...failed,
    kind: 'broken_check',
    expected: 'at least one test runs',
    actual: 'no tests ran',
    message,
  };
}

/** Runs the command that these checks share once, and compares the result with what each check expects. */
export async function runAlike(
  environment: CheckEnvironment,
  checks: readonly [CheckCommand, ...CheckCommand[]],
): Promise<Map<CheckCommand, Observation>> {
  const watchers = checks.map((check) => {
    const { stdout_contains, stderr_contains } = check.expect;
    return { check, wanted: { stdout: finder(stdout_contains), stderr: finder(stderr_contains) } };
  });
  const { run, report } = await runWithReport(environment, checks[0], {
    expectsOutput: checks.some(expectsOutput),
    onOutput(chunk, stream) {
      for (const { wanted } of watchers) wanted[stream].see(chunk);
    },
  });
  const observe = (check: CheckCommand, wanted: OutputMatchers): Observation => {
    const failure =
      unfinished(run, check) ??
      unmetExpectation(check, run, wanted) ??
      emptyRun(environment, check, run, report);
    const observation = failure ?? { passed: true, process: run };
    return report ? { ...observation, tests: report.tests, runner: report.runners[0] } : observation;
  };
  return new Map(watchers.map(({ check, wanted }) => [check, observe(check, wanted)]));
}

export async function runCommand(environment: CheckEnvironment, check: CheckCommand): Promise<Observation> {
  const observations = await runAlike(environment, [check]);
  return observations.get(check) as Observation;
}
