// A suite such as `eslint . && vitest run` runs no test while its first step fails, so it would hide any
// regression. The project's runner is then started directly.
import { defaultRunnerCommand } from '../checks/test-command.js';
import { ROOT } from '../packages/folders.js';
import type { Check } from '../shapes/check.js';
import type { Codebase } from '../shapes/spec.js';

/** The check that runs a suite's tests with no script around them. Undefined if the runner is not known. */
export function bareSuite(suite: Check, codebase: Codebase): Check | undefined {
  if (suite.kind !== 'command') return undefined;
  const folder = suite.cwd ?? ROOT;
  const home = folder === ROOT ? codebase : codebase.packages?.find(({ path }) => path === folder);
  const start = home?.runner_command ?? defaultRunnerCommand(home?.test_runner ?? '');
  if (!start) return undefined;
  // A check finds the project's programs on its PATH, and `npx` would download one that is missing.
  const runner = start.replace(/^npx /, '');
  const run = home?.test_runner === 'go' ? `${runner} ./...` : runner;
  return [start, run].includes(suite.run) ? undefined : { ...suite, id: `${suite.id}:runner`, run };
}
