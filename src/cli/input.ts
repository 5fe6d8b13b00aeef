import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { errorCode } from '../adapters/errors.js';
import { decodeText, MB, readText, tooLarge } from '../adapters/files/read.js';
import { IntentError } from '../domain/errors.js';
import type { Args, Terminal } from './command.js';

export const beadRef = (args: Args) => ({ id: args.required('id'), session: args.text('session') });

export const agentChoice = (args: Args) => ({
  agent: args.text('agent'),
  agent_command: args.text('agent-command'),
});

export function parseJsonOption(name: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const fix = 'Put the JSON in single quotes, with double quotes inside.';
    throw new IntentError('bad_json', `--${name} is not JSON: ${(error as Error).message}`, fix);
  }
}

/** The bytes of a file, or of stdin for `-`. The file is opened on the first read. */
export async function* streamOf(path: string, terminal: Terminal): AsyncGenerator<Uint8Array> {
  try {
    yield* path === '-' ? terminal.stdin : createReadStream(resolve(terminal.cwd, path));
  } catch (error) {
    if (!['ENOENT', 'EISDIR', 'ENOTDIR'].includes(errorCode(error) ?? '')) throw error;
    throw new IntentError(
      'file_not_found',
      errorCode(error) === 'EISDIR' ? `${path} is a folder, not a file.` : `There is no file ${path}.`,
      'Check the path, or use - for stdin.',
    );
  }
}

const MAX_ANSWERS = 2 * MB;

export async function readStdin({ stdin }: Terminal, limit: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > limit) throw tooLarge('Standard input', limit);
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks), 'Standard input');
}

/** The value of an `--answers FILE|-` option. */
export async function loadAnswers(file: string, terminal: Terminal): Promise<unknown> {
  const { parseAnswers } = await import('../adapters/interview/answers-file.js');
  if (file === '-') return parseAnswers(await readStdin(terminal, MAX_ANSWERS), 'stdin');
  return parseAnswers(readText(resolve(terminal.cwd, file), MAX_ANSWERS), file);
}
