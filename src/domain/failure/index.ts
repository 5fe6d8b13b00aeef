import { maskSecrets } from '../secrets.js';
import type { Evidence } from '../shapes/evidence.js';
import { clip, oneLine, unique } from '../text.js';
import { diagnose, exceptionIn } from './diagnose.js';
import { placesIn, showPlace } from './places.js';
import { withSignature } from './signature.js';

const relativeOnly = (path: string) =>
  /^(?:[/\\]|\.\.|\w+:)|\s|^[\d.]+$|\.(?:com|org|net|io)$/.test(path) ? undefined : path.replace(/^\.\//, '');

/**
 * The kind of failure that a sentence by a person or an agent describes, for text that holds no tool's
 * wording.
 */
function kindInProse(text: string): Evidence['kind'] {
  if (/\btime(?:d |-)?out\b|\bhangs?\b/i.test(text)) return 'timeout';
  if (/\bexpected\b.{1,300}\b(?:got|received|but|actual)\b/i.test(text)) return 'wrong_value';
  return /\bcrash|\bsegfault|\bpanic/i.test(text) ? 'crash' : 'unknown';
}

/** Evidence from a bare `--error-message` or `--reason`. */
export function evidenceFromMessage(text: string): Evidence {
  const masked = maskSecrets(clip(text, 20_000));
  const lines = masked.split(/\r?\n/, 200).map((line) => clip(line, 1000));
  const found = diagnose(lines);
  const places = placesIn(lines, relativeOnly);
  const message = oneLine(masked, 400);
  return withSignature({
    kind: found?.kind ?? kindInProse(message),
    message,
    exception: exceptionIn(message),
    location: places[0] && showPlace(places[0]),
    subject: found?.subject,
    tests: [],
    files: unique(places.map(({ file }) => file)).slice(0, 10),
  });
}

const TYPE_OF_KIND: Record<Evidence['kind'], string> = {
  wrong_value: 'assertion',
  missing_module: 'dependency',
  compile_error: 'crash',
  connection_refused: 'network',
  timeout: 'timeout',
  crash: 'crash',
  broken_check: 'unclear',
  regression: 'regression',
  conflict: 'integration',
  tampered: 'validation',
  unproven: 'validation',
  unknown: 'unknown',
};

/** The `error.type` of a report that gives none. */
export function errorTypeOf({ kind, message }: Evidence): string {
  if (kind === 'crash' || kind === 'unknown') {
    if (/out of memory|MemoryError|ENOSPC|EMFILE|No space left/i.test(message)) return 'resource';
  }
  if (kind === 'wrong_value' || kind === 'unknown') {
    if (/\b(?:answered|got|status|HTTP) 40[13]\b|\bUnauthori[sz]ed\b|\bForbidden\b/i.test(message))
      return 'auth';
  }
  return TYPE_OF_KIND[kind];
}
