import { parseArgs, type ParseArgsConfig } from 'node:util';
import { type Call, callOf, printingCall, type Reading } from './call.js';
import { BOOLEAN_WORDS, type Command, positionalsOf, wordsOf } from './command.js';
import { findCommand } from './table/index.js';

/** Undefined if `parseArgs` refuses the words. */
function parseStrictly(command: Command, args: string[]) {
  const options: ParseArgsConfig['options'] = { json: { type: 'boolean' } };
  for (const [name, { type }] of Object.entries(command.options ?? {})) {
    options[name] = type === 'boolean' ? { type } : { type: 'string', multiple: true };
  }
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch {
    return undefined;
  }
}

/**
 * Reads a complete line that starts with its command and spells each option as the table does. Gives undefined
 * for any other line. test/cli/parse.test.js shows that yargs reads these lines in the same way.
 */
export function readPlainLine(argv: string[]): Reading | undefined {
  const command = findCommand(argv);
  if (!command) return undefined;
  const parsed = parseStrictly(command, argv.slice(wordsOf(command).length));
  const positionals = positionalsOf(command);
  if (!parsed || parsed.positionals.length > positionals.length) return undefined;
  // Such a word may be the value of the flag before it.
  if (parsed.positionals.some((word) => BOOLEAN_WORDS.includes(word))) return undefined;

  const values: Reading['values'] = { ...parsed.values };
  for (const [index, { name, required }] of positionals.entries()) {
    values[name] = parsed.positionals[index];
    if (required && values[name] === undefined) return undefined;
  }
  const options = Object.entries(command.options ?? {});
  const lacksOption = options.some(([name, { required }]) => required && values[name] === undefined);
  return lacksOption ? undefined : { command, values };
}

/** Gives `--agent` an empty value where it has none. The empty value stands for the default agent. */
function withDefaultAgent(argv: string[]): string[] {
  return argv.flatMap((word, index) => {
    const next = argv[index + 1];
    const standsAlone = next === undefined || next.startsWith('--');
    return word === '--agent' && standsAlone ? [word, ''] : [word];
  });
}

/** yargs takes longer to load than `bead-status` takes to run, so it sees only the lines that need it. */
export async function parseCommandLine(typed: string[]): Promise<Call> {
  const argv = withDefaultAgent(typed);
  const plainReading = readPlainLine(argv);
  if (plainReading) return callOf(plainReading);
  const { readWithYargs } = await import('./explain.js');
  const reading = await readWithYargs(argv);
  return typeof reading === 'string' ? printingCall(reading) : callOf(reading);
}
