import { IntentError } from '../domain/errors.js';
import { type Command, wordsOf } from './command.js';

/** A mistake in the command line. Its fix offers the near matches, and points to the command's help. */
export function usageError(message: string, command?: Command, nearMatches: string[] = []): IntentError {
  const suggestion = nearMatches.length > 0 ? `Did you mean ${nearMatches.join(' or ')}? ` : '';
  const help = command
    ? `Try \`intent ${command.examples[0]}\`, or see \`intent ${wordsOf(command).join(' ')} --help\`.`
    : 'See `intent --help`.';
  return new IntentError('usage', message, suggestion + help);
}
