// A suite such as `eslint . && vitest run` runs no test while its linter fails, and would hide any regression.
// Its other steps are then run as they are written, since their filters and variables may keep the tests safe.
import { isStaticStep } from './static-checks.js';

type Scripts = Readonly<Record<string, unknown>>;

const CALLS_SCRIPT = /^(?:npm (?=t)|(?:pnpm|yarn) |(?:npm|pnpm|yarn|bun) run )([\w:-]+)$/;
/** Such a step may change the meaning of the steps around it, or be only a part of one. */
const ENTANGLED = /[;|&\n()`]|^(?:cd|export|set|source|\.) /;
const DEEPEST_CALL = 3;

const hasOpenQuote = (step: string) => /["']/.test(step.replace(/"[^"]*"|'[^']*'/g, ''));

/** The steps of a command, with those of the package's scripts in the place of the calls to them. */
function stepsOf(command: string, scripts: Scripts, depth = 0): string[] {
  return command.split('&&').flatMap((text) => {
    const step = text.trim();
    const name = CALLS_SCRIPT.exec(step)?.[1] ?? '';
    if (isStaticStep(step) || typeof scripts[name] !== 'string' || depth === DEEPEST_CALL) return step;
    const called = [scripts[`pre${name}`], scripts[name], scripts[`post${name}`]];
    return called.flatMap((script) =>
      typeof script === 'string' ? stepsOf(script, scripts, depth + 1) : [],
    );
  });
}

/**
 * A suite's command without its linters and its package manager. Undefined if it cannot be taken apart safely,
 * or if neither of those can be what stopped it.
 */
export function bareCommand(suite: string, scripts: Scripts, lacksProgram: boolean): string | undefined {
  const steps = stepsOf(suite, scripts);
  if (steps.some((step) => ENTANGLED.test(step) || hasOpenQuote(step))) return undefined;
  const kept = steps.filter((step) => !isStaticStep(step));
  const bare = kept.join(' && ');
  const mayHelp = kept.length < steps.length || (lacksProgram && bare !== suite);
  return mayHelp && kept.length > 0 ? bare : undefined;
}
