import { lstatSync, readFileSync, type Stats, statSync } from 'node:fs';
import { EXIT, IntentError } from '../../domain/errors.js';

export const MB = 1024 * 1024;

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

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

const DISK_REFUSALS: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would pass the size limit of this disk or shell',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  EIO: 'the disk reported an I/O error',
};

/** Turns a refusal by the disk into exit 74, and leaves any other error as it is. */
export function asDiskError(error: unknown, path?: string): unknown {
  const cause = DISK_REFUSALS[errorCode(error) ?? ''];
  if (!cause) return error;
  return new IntentError(
    'disk_refused',
    `Cannot use ${path ?? (error as NodeJS.ErrnoException).path ?? 'a file'}: ${cause}. Nothing changed.`,
    'Free some space or fix the permissions, then run the command again.',
    EXIT.disk,
  );
}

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

/** Any thrown value as an error that a surface can show. What nobody expected is a bug, exit 70. */
export function asProblem(thrown: unknown): IntentError {
  const error = asDiskError(thrown);
  if (error instanceof IntentError) return error;
  const message = `intent hit a bug: ${error instanceof Error ? error.message : String(error)}`;
  return new IntentError(
    'internal_error',
    message,
    'Run it again with INTENT_DEBUG=1, and report the trace.',
    EXIT.bug,
  );
}
