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

/** What a tool has to allow, word for word, for these commands to run: it asks about each step on its own. */
export function withSteps(commands: readonly string[]): string[] {
  return unique(commands.flatMap((command) => [command.trim(), ...stepsOf(command)]));
}

/** For a tool whose rules cannot escape a wildcard, and so would allow more than the one command. */
export function withoutWildcards(commands: readonly string[]): string[] {
  return commands.filter((command) => !/[*?]/.test(command));
}
