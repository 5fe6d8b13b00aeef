import { IntentError } from '../../domain/errors.js';
import { FORMAT_VERSION } from '../../domain/shapes/common.js';

export const HEADER = `package intent\n\nversion: ${FORMAT_VERSION}\n`;

export function newerFormat(path: string, version: number): IntentError {
  return new IntentError(
    'newer_format',
    `${path} has format version ${version}, and this intent knows only version ${FORMAT_VERSION}. Nothing changed.`,
    'Upgrade intent.',
  );
}
