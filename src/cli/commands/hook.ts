import { MB } from '../../adapters/files/read.js';
import {
  badHookInput,
  blockAnswer,
  contextAnswer,
  type HookEvent,
  readHookEvent,
} from '../../domain/hooks/dialects.js';
import type { Handler, Outcome, Terminal } from '../command.js';
import { readStdin } from '../input.js';

/** The input can hold a whole prompt and answer. */
const LARGEST_INPUT = 32 * MB;
const INPUT_WAIT_MS = 5000;

async function eventOf(terminal: Terminal): Promise<HookEvent> {
  const timer = setTimeout(() => terminal.stdin.destroy(badHookInput('did not come')), INPUT_WAIT_MS);
  try {
    return readHookEvent(await readStdin(terminal, LARGEST_INPUT));
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Prints the hook's answer, if it has one. Every agent program takes an empty stdout to mean that there is
 * none.
 */
function answering(answer: object | undefined): Outcome {
  return { data: answer ?? {}, raw: true, text: () => (answer ? `${JSON.stringify(answer)}\n` : '') };
}

export const start: Handler = async (_args, terminal) => {
  const event = await eventOf(terminal);
  const { primeConversation } = await import('../../app/hooks/start.js');
  const primer = await primeConversation(terminal, event);
  return answering(primer === undefined ? undefined : contextAnswer(event, primer));
};

export const stop: Handler = async (_args, terminal) => {
  const event = await eventOf(terminal);
  const { reasonToGoOn } = await import('../../app/hooks/stop.js');
  const reason = await reasonToGoOn(terminal, event);
  return answering(reason === undefined ? undefined : blockAnswer(event, reason));
};
