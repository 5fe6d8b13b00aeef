import { lstatSync, readFileSync, type Stats, statSync } from 'node:fs';
import { IntentError } from '../../domain/errors.js';
import { asDiskError, errorCode } from '../errors.js';

export const MB = 1024 * 1024;

/** What is at a path, without following a link. Undefined if nothing is. */
export function statsOf(path: string | Buffer): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** The options of `rmSync` that remove a folder whole, if it is there. */
export const WHOLE = { recursive: true, force: true, maxRetries: 3 };

export function decodeText(bytes: Uint8Array, source: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new IntentError('not_utf8', `${source} is not UTF-8 text.`, 'Save it as UTF-8 and try again.');
  }
}

export function tooLarge(source: string, limit: number): IntentError {
  return new IntentError(
    'too_large',
    `${source} is over the limit of ${limit / MB} MB.`,
    'Split it into smaller parts.',
  );
}

/** A file's bytes, or undefined if there is no such file. */
export function readIfPresent(path: string, limit: number): Buffer | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isDirectory()) throw new IntentError('not_a_file', `${path} is a folder.`, 'Name a file.');
    if (stats.size > limit) throw tooLarge(path, limit);
    return readFileSync(path);
  } catch (error) {
    throw asDiskError(error, path);
  }
}

/** The text of a file that a user named. */
export function readText(path: string, limit: number): string {
  const bytes = readIfPresent(path, limit);
  if (!bytes) throw new IntentError('file_not_found', `There is no file ${path}.`, 'Check the path.');
  return decodeText(bytes, path);
}
