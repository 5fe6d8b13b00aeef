// Turns what Node throws into errors that a surface can show.
import { EXIT, IntentError } from '../domain/errors.js';

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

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

/**
 * Converts any thrown value to an error that a surface can show. An unexpected one is a bug, with exit 70.
 */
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
