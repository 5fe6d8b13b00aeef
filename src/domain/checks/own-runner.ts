// Works out how a test runner is started here, from a command that is known to work. That is more reliable
// than a guess from the project's lock file.
import type { Check } from '../shapes/check.js';
import { runnerCommand } from './runner-command.js';

/** The start of a command, up to the word that starts the runner. */
const STARTS: Record<string, RegExp> = {
  pytest: /^[^;&|]*?\bpy\.?test(?= |$)/,
  unittest: /^[^;&|]*? -m unittest(?= |$)/,
  go: /^[^;&|]*?\bgo test(?= |$)/,
  cargo: /^[^;&|]*?\bcargo test(?= |$)/,
};

/** The command, cut down to one that runs whichever test is added to its end. */
export function runnerIn(command: string, runner: string, manager = 'npm'): string | undefined {
  const start = STARTS[runner];
  return start ? start.exec(command)?.[0] : runnerCommand(runner, command, manager);
}

/** The Python that these checks run in, such as `.venv/bin/python` for `.venv/bin/pytest`. */
export function pythonOf(checks: readonly Check[]): string | undefined {
  for (const check of checks) {
    const start =
      check.kind === 'command' && /^[^;&|]*?\b(?:python[\d.]*|pytest)(?= |$)/.exec(check.run)?.[0];
    if (start) return start.replace(/^pytest$/, 'python3').replace(/pytest$/, 'python');
  }
  return undefined;
}
