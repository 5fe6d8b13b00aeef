import { unique } from '../../domain/text.js';

/** A quoted text, an escaped character, an operator, a redirection's `>&`, or any one character. */
const TOKEN = /'[^']*'|"(?:\\.|[^"\\])*"|\\.|&&|\|\||[<>]&|<<|./gs;
const SEPARATORS = ['&&', '||', '|', ';', '\n'];
/** After one of these, only a whole shell parser could say where a step ends. */
const NESTING = ['(', '`', '{', '<<', '&', '#', '"', "'"];
const REDIRECTIONS = /(?:\s+\d?(?:>>|[<>]&?)\s*[\w./-]+)+$/;

/** The commands that a pipeline or a list is made of. Gives none for a command that is more than that. */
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
 * The commands with each of their steps. A tool asks about each step of a pipeline on its own, so it must
 * allow all of these.
 */
export function withSteps(commands: readonly string[]): string[] {
  return unique(commands.flatMap((command) => [command.trim(), ...stepsOf(command)]));
}

/**
 * Leaves out commands that hold a wildcard. In a tool whose rules cannot escape one, it would allow other
 * commands too.
 */
export function withoutWildcards(commands: readonly string[]): string[] {
  return commands.filter((command) => !/[*?]/.test(command));
}
