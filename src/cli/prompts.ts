import { confirm, isCancel, log, text } from '@clack/prompts';
import { IntentError } from '../domain/errors.js';
import { escapeControls } from './output.js';

/** Prompts are not results, so they stay off stdout. */
export const screen = { output: process.stderr };

function unlessCancelled<T>(answer: T): Exclude<T, symbol> {
  if (!isCancel(answer)) return answer as Exclude<T, symbol>;
  throw new IntentError(
    'interview_paused',
    'Stopped. Your answers so far are saved.',
    'Run the same command to go on.',
  );
}

export async function line(message: string, placeholder: string, required = false): Promise<string> {
  const validate = (value = '') =>
    required && value.trim() === '' ? 'This one needs an answer.' : undefined;
  return unlessCancelled(
    await text({ ...screen, message: escapeControls(message), placeholder, validate }),
  ).trim();
}

export const agree = async (message: string) => unlessCancelled(await confirm({ ...screen, message }));

export const warn = (message: string) => log.warn(escapeControls(message), screen);
