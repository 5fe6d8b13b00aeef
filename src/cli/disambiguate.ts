// Left to itself, yargs reads `--dry-run=1` as false, drops the words after `--`, and loses a positional
// that is `-`, `help`, `true` or `false`. This rewrites a command line so that it can do none of these.
import { BOOLEAN_WORDS, type Command, positionalsOf, wordsOf } from './command.js';
import { findCommand } from './table/index.js';
import { usageError } from './usage-error.js';

/** The flags that every command takes. `h` is short for `help`. */
export const GLOBAL_FLAGS = ['json', 'version', 'help', 'h'];

/** yargs reads every value but `true` as false. For these values that is right, so they are accepted. */
const FALSE_VALUES = ['false', 'no', 'off', '0'];

/** yargs takes a word that starts with this for a plain positional. No real argument can hold a NUL. */
const ESCAPE = '\0';

export const withoutEscapes = (text: string) => text.replaceAll(ESCAPE, '');

interface ArgumentToken {
  /** A `literal` is a word that can only be a positional: `-`, or one that follows `--`. */
  kind: 'option' | 'value' | 'positional' | 'literal';
  word: string;
}

function takesValue(name: string, command?: Command): boolean {
  const type = command?.options?.[name]?.type;
  return type !== undefined && type !== 'boolean';
}

function isFlag(name: string, command?: Command): boolean {
  return GLOBAL_FLAGS.includes(name) || command?.options?.[name]?.type === 'boolean';
}

function tokenize(argv: string[], command?: Command): ArgumentToken[] {
  const tokens: ArgumentToken[] = [];
  let awaitsValue = false;
  let optionsEnded = false;
  for (const word of argv) {
    if (awaitsValue) {
      tokens.push({ kind: 'value', word });
      awaitsValue = false;
    } else if (optionsEnded || word === '-') {
      tokens.push({ kind: 'literal', word });
    } else if (word === '--') {
      optionsEnded = true;
    } else if (word.startsWith('-')) {
      tokens.push({ kind: 'option', word });
      awaitsValue = word.startsWith('--') && takesValue(word.slice(2), command);
    } else {
      tokens.push({ kind: 'positional', word });
    }
  }
  return tokens;
}

/** Refuses an option that yargs would set to false without understanding it. */
function assertUnderstood(word: string, command?: Command): void {
  const negated = /^--no-([^=]+)$/.exec(word)?.[1];
  if (negated && !isFlag(negated, command)) throw usageError(`Unknown argument: no-${negated}.`, command);

  const [, name = '', value = ''] = /^--?([^=]+)=(.*)$/s.exec(word) ?? [];
  const isUnderstood = value === 'true' || FALSE_VALUES.includes(value.toLowerCase());
  if (isFlag(name, command) && !isUnderstood) {
    throw usageError(`--${name} stands alone, or takes true or false, not "${value}".`, command);
  }
}

/** The positionals that the line can still fill. yargs also takes one as an option, as in `status --session demo`. */
function freePlaces(tokens: ArgumentToken[], command: Command) {
  const options = tokens.filter(({ kind }) => kind === 'option').map(({ word }) => word.split('=')[0]);
  return positionalsOf(command).filter(({ name }) => !options.includes(`--${name}`));
}

function countPositionals(tokens: ArgumentToken[], command: Command): number {
  const given = tokens.filter(({ kind }) => kind === 'positional' || kind === 'literal');
  return given.length - wordsOf(command).length;
}

/** `true` or `false` after a flag is that flag's value, unless a required positional would then be missing. */
function withFlagValues(tokens: ArgumentToken[], command: Command): ArgumentToken[] {
  const read = tokens.map((token, index): ArgumentToken => {
    const before = tokens[index - 1];
    const followsFlag = before?.kind === 'option' && isFlag(before.word.slice(2), command);
    const isValue = followsFlag && token.kind === 'positional' && BOOLEAN_WORDS.includes(token.word);
    return isValue ? { ...token, kind: 'value' } : token;
  });
  const required = freePlaces(tokens, command).filter((place) => place.required);
  return countPositionals(read, command) < required.length ? tokens : read;
}

/**
 * True if words such as `help`, `true` and `false` are to be read as names. A closing `help` usually asks for
 * help, but it is a name if the line starts with its command and the command has a place for every
 * positional.
 */
function positionalsAreNames(argv: string[], tokens: ArgumentToken[], command: Command): boolean {
  if (findCommand(argv) !== command) return false;
  return countPositionals(tokens, command) <= freePlaces(tokens, command).length;
}

/** The words to hand to yargs. Pass the positionals and messages that it gives back through `withoutEscapes`. */
export function disambiguate(argv: string[], command?: Command): string[] {
  const typed = tokenize(argv, command);
  const tokens = command ? withFlagValues(typed, command) : typed;
  const escapesNames = command && positionalsAreNames(argv, tokens, command);
  return tokens.map(({ kind, word }) => {
    // yargs would take the rest of `-h1` for the value of `-h`.
    if (kind === 'option' && /^-h[^=]/.test(word)) return '--help';
    if (kind === 'option') assertUnderstood(word, command);
    const isName = kind === 'positional' && escapesNames && [...BOOLEAN_WORDS, 'help'].includes(word);
    return kind === 'literal' || isName ? ESCAPE + word : word;
  });
}
