import type { TestReport } from '../../domain/failure/no-tests.js';
import type { CheckEnvironment, CheckOf, CommandRun } from '../checks/environment.js';
import type { ProcessOptions } from '../process/run.js';
import { HookFolder, keepingPythonHooks, NODE_HOOK } from './hook-folder.js';
import { readReports } from './records.js';
import { removeAbandonedFolders } from './report-folders.js';
import { toResults } from './results.js';
import { type EndedCommand, withOwnXml, xmlReports } from './xml-reports.js';

interface TestRunOptions {
  /** True if the check expects something of the output, which a hook may then not change. */
  expectsOutput: boolean;
  onOutput: ProcessOptions['onOutput'];
}

const ABOUT_TESTS = /test|\bspec|jest|mocha|junit|\b(?:mvnw?|gradlew?)\b|\.xml\b/i;

async function gather(hooks: HookFolder, ended: EndedCommand): Promise<TestReport | undefined> {
  const hooked = await Promise.all((await readReports(hooks.path)).map(withOwnXml));
  const mayHaveXml = ABOUT_TESTS.test(ended.command) || ended.lines.some((line) => ABOUT_TESTS.test(line));
  const written = mayHaveXml ? await xmlReports(ended, hooked.length > 0) : [];
  const reports = [...hooked, ...written];
  if (reports.length === 0) return undefined;
  return {
    tests: toResults(reports, ended.root),
    runners: reports.map(({ runner }) => runner),
    scripts: reports.flatMap(({ scripts }) => scripts),
  };
}

/** True if Node would not load the hook, as when it may read only the project. */
function refusedHook({ exit, lines }: CommandRun): boolean {
  const isDenial = (line: string) => line.includes("permission: 'FileSystemRead'");
  const isMissing = (line: string) => line.includes('Cannot find module') && line.includes(NODE_HOOK);
  return exit !== 0 && lines.some((line) => isDenial(line) || isMissing(line));
}

/** Runs a command check, and asks each test runner that it starts for its results. */
export async function runWithReport(
  environment: CheckEnvironment,
  check: CheckOf<'command'>,
  { expectsOutput, onOutput }: TestRunOptions,
): Promise<{ run: CommandRun; report?: TestReport }> {
  const runPlainly = async () => ({ run: await environment.run(check.run, check, { onOutput }) });
  if (expectsOutput && !ABOUT_TESTS.test(check.run)) return runPlainly();
  const hooks = HookFolder.create(!expectsOutput);
  if (!hooks) return runPlainly();
  try {
    const began = Date.now();
    const command = keepingPythonHooks(check.run);
    const run = await environment.run(command, check, { onOutput, changeEnv: (env) => hooks.addTo(env) });
    // The results of a run that was cut short are dropped, since they would look like those of a whole run.
    if (run.timedOut || run.aborted) return { run };
    if (refusedHook(run)) return await runPlainly();
    const ended = {
      command: check.run,
      cwd: environment.cwd(check),
      root: environment.root,
      began,
      lines: run.lines,
    };
    const report = await gather(hooks, ended);
    if (report) removeAbandonedFolders();
    return { run, report };
  } finally {
    hooks.remove();
  }
}
