import { unique } from '../../domain/text.js';
import { type Command, wordsOf } from '../command.js';
import { beadCommands } from './beads.js';
import { chatCommands } from './chat.js';
import { decisionCommands } from './decisions.js';
import { loopCommands } from './loop.js';
import { planningCommands } from './planning.js';
import { repairCommands } from './repair.js';
import { reviewCommands } from './review.js';
import { runCommands } from './run.js';
import { surfaceCommands } from './surfaces.js';

export const COMMANDS: Command[] = [
  ...planningCommands,
  ...loopCommands,
  ...beadCommands,
  ...reviewCommands,
  ...repairCommands,
  ...runCommands,
  ...decisionCommands,
  ...surfaceCommands,
  ...chatCommands,
];

/** First words that only lead to other commands. */
export const GROUPS: Record<string, string> = {
  bead: 'Show, change or review one bead',
  chat: 'Follow and steer the work from Slack or Discord',
  decision: 'Ask a person a typed question, or answer one',
  hook: 'Answer an agent program as a conversation starts or a turn ends',
};

/** The command with the most words that the line starts with. */
export function findCommand(argv: string[]): Command | undefined {
  return COMMANDS.filter((command) => wordsOf(command).every((word, index) => argv[index] === word))
    .sort((a, b) => wordsOf(b).length - wordsOf(a).length)
    .at(0);
}

/** The commands whose words start with `path`. */
export function commandsUnder(path: string[]): Command[] {
  return COMMANDS.filter((command) => path.every((word, index) => wordsOf(command)[index] === word));
}

/** The words that can follow `path` in the name of a command. */
export function wordsAfter(path: string[]): string[] {
  return unique(commandsUnder(path).flatMap((command) => wordsOf(command)[path.length] ?? []));
}

/** The options to offer for a command, or for a line that has none yet. */
export function optionNamesOf(command?: Command): string[] {
  return [...Object.keys(command?.options ?? {}), 'json', 'help'];
}
