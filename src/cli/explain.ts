import yargs, { type Argv } from 'yargs';
import { type IntentError, nearMatches } from '../domain/errors.js';
import { unique } from '../domain/text.js';
import type { Reading } from './call.js';
import { type Command, positionalsOf, wordsOf } from './command.js';
import { completions } from './completion.js';
import { disambiguate, GLOBAL_FLAGS, withoutEscapes } from './disambiguate.js';
import { COMMANDS, commandsUnder, findCommand, GROUPS, optionNamesOf, wordsAfter } from './table/index.js';
import { usageError } from './usage-error.js';

const USAGE = `intent <command> [options]

Cut a plan into checked tasks for coding agents, and verify their work.`;

const EPILOGUE = `Start with \`intent interview --light\` or \`intent import PATH\`, then \`intent next --claim\`.
\`intent COMMAND --help\` gives options and examples.`;

const PARSER_CONFIGURATION = {
  'parse-numbers': false,
  'parse-positional-numbers': false,
  'dot-notation': false,
  'nargs-eats-options': true,
  'camel-case-expansion': false,
};

function declareCommand(parser: Argv, command: Command): void {
  for (const { name } of positionalsOf(command)) parser.positional(name, { type: 'string' });
  for (const [name, { type, describe, required }] of Object.entries(command.options ?? {})) {
    const syntax = type === 'boolean' ? { type } : { type: 'string' as const, nargs: 1 };
    parser.option(name, {
      ...syntax,
      describe: type === 'list' ? `${describe} (repeatable)` : describe,
      demandOption: required,
    });
  }
  for (const example of command.examples) parser.example(`intent ${example}`, '');
}

function declareGroup(parser: Argv, path: string[]): void {
  for (const { examples } of commandsUnder(path)) parser.example(`intent ${examples[0]}`, '');
  parser.demandCommand(1, `\`intent ${path.join(' ')}\` needs one of: ${wordsAfter(path).join(', ')}.`);
}

/** Registers the commands whose words start with `parent`, each under its next word. */
function register(parser: Argv, parent: string[], onRead: (reading: Reading) => void): void {
  for (const word of wordsAfter(parent)) {
    const path = [...parent, word];
    const command = commandsUnder(path).find((each) => wordsOf(each).length === path.length);
    const usage = command ? command.usage.split(' ').slice(parent.length).join(' ') : word;
    const description = command?.describe ?? GROUPS[path.join(' ')] ?? '';
    const builder = (inner: Argv) => {
      register(inner, path, onRead);
      if (command) declareCommand(inner, command);
      else declareGroup(inner, path);
    };
    parser.command(usage, description, builder, (values) => {
      if (command) onRead({ command, values: withPlainPositionals(command, values) });
    });
  }
}

function withPlainPositionals(command: Command, values: Reading['values']): Reading['values'] {
  const plain = { ...values };
  for (const { name } of positionalsOf(command)) {
    const given = values[name];
    if (given !== undefined) plain[name] = [given].flat().map(String).map(withoutEscapes);
  }
  return plain;
}

function createParser(onRead: (reading: Reading) => void): Argv {
  const parser = yargs()
    .scriptName('intent')
    .locale('en')
    .usage(USAGE)
    .parserConfiguration(PARSER_CONFIGURATION)
    .option('json', { type: 'boolean', describe: 'Print one JSON document' })
    .version(INTENT_VERSION)
    .alias('h', 'help')
    .strict()
    .epilogue(EPILOGUE)
    .wrap(Math.min(process.stdout.columns ?? 110, 120));
  register(parser, [], onRead);
  parser.command('completion', 'Print a completion script for bash or zsh', {}, () => {
    parser.showCompletionScript();
  });
  return parser;
}

/**
 * The command that yargs will choose. It chooses before it knows the command's own options, so this also
 * parses with only the global flags.
 */
function commandIn(argv: string[]): Command | undefined {
  const parser = yargs().help(false).version(false).parserConfiguration(PARSER_CONFIGURATION);
  const positionals = parser.boolean(GLOBAL_FLAGS).parseSync(argv)._;
  return findCommand(positionals.map(String));
}

/** Adds near matches to yargs' message. */
function explain(argv: string[], message: string): IntentError {
  const words = argv.filter((word) => !word.startsWith('-'));
  const command = commandIn(argv) ?? findCommand(words);
  if (command) {
    const known = optionNamesOf(command);
    const typed = argv.flatMap((word) => /^--([^=]+)/.exec(word)?.[1] ?? []);
    const unknown = typed.filter((name) => !known.includes(name));
    const near = unknown.flatMap((name) => nearMatches(name, known)[0] ?? []).map((name) => `--${name}`);
    return usageError(`${message.replace(/\.$/, '')}.`, command, near);
  }
  const depth = GROUPS[words[0] ?? ''] ? 2 : 1;
  if (words.length < depth) return usageError(message);
  const typed = words.slice(0, depth).join(' ');
  const names = unique([...COMMANDS.map((each) => wordsOf(each).slice(0, depth).join(' ')), 'completion']);
  return usageError(`There is no command "${typed}".`, undefined, nearMatches(typed, names));
}

/**
 * Reads any command line. For help, the version and completion it gives the text to print, and for a mistake it
 * throws a usage error.
 */
export async function readWithYargs(argv: string[]): Promise<Reading | string> {
  if (argv[0] === '--get-yargs-completions') return completions(argv.slice(1)).join('\n');
  const asksNothing = argv.every((word) => word === '--json');
  const words = asksNothing ? ['--help'] : disambiguate(argv, commandIn(argv));
  let reading: Reading | undefined;
  const parser = createParser((result) => {
    reading = result;
  });
  const { error, output } = await new Promise<{ error?: Error | null; output: string }>((resolve) => {
    void parser.parse(words, {}, (failure, _values, text) => resolve({ error: failure, output: text }));
  });
  if (error) throw explain(argv, withoutEscapes(error.message));
  return reading ?? output;
}
