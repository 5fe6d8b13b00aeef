import { unique } from '../../domain/text.js';

/** A quoted text, an escaped character, an operator, a redirection's `>&`, or any one character. */
const TOKEN = /'[^']*'|"(?:\\.|[^"\\])*"|\\.|&&|\|\||[<>]&|<<|./gs;
const SEPARATORS = ['&&', '||', '|', ';', '\n'];
/** After one of these, only a whole shell parser could say where a step ends. */
const NESTING = ['(', '`', '{', '<<', '&', '#', '"', "'"];
const REDIRECTIONS = /(?:\s+\d?(?:>>|[<>]&?)\s*[\w./-]+)+$/;

/** Splits a pipeline or a list into its commands. Returns none if it uses any syntax in `NESTING`. */
function stepsOf(command: string): string[] {
  const steps: string[] = [];
  let step = '';
  for (const token of `${command}\n`.match(TOKEN) ?? []) {
    if (NESTING.includes(token) && !(token === '{' && step.endsWith('$'))) return [];
    if (SEPARATORS.includes(token)) {
      steps.push(step.trim());
      step = '';
    } else step += token;
  }
  return steps.flatMap((each) => [each, each.replace(REDIRECTIONS, '')]).filter(Boolean);
}

/**
 * Returns the commands together with their steps. An agent program asks permission for each step of a
 * pipeline separately, so every step needs a rule that allows it.
 */
export function withSteps(commands: readonly string[]): string[] {
  return unique(commands.flatMap((command) => [command.trim(), ...stepsOf(command)]));
}

/**
 * Leaves out commands that hold a wildcard. Some agent programs cannot escape a wildcard in a permission
 * rule, so the rule would allow other commands too.
 */
export function withoutWildcards(commands: readonly string[]): string[] {
  return commands.filter((command) => !/[*?]/.test(command));
}
