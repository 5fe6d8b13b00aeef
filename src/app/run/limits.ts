import { IntentError } from '../../domain/errors.js';

export const MAX_PARALLEL = 1000;

export function assertWithin(name: string, value: number | undefined, most: number, whole = true): void {
  if (value === undefined || (value > 0 && value <= most && (!whole || Number.isInteger(value)))) return;
  const fix = `Give a ${whole ? 'whole ' : ''}number above 0, up to ${most}.`;
  throw new IntentError('bad_limit', `--${name} cannot be ${value}.`, fix);
}
