import type { Evidence } from '../shapes/evidence.js';
import { digest } from '../text.js';

/** What differs between two runs of one failure. */
const NOISE = [
  /\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.,]*Z?|\b\d\d:\d\d:\d\d[\d.]*/g,
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b0x[\da-f]+|\b[\da-f]{16,}\b|\b1\d{12}\b/gi,
  /(?:\/(?:private\/)?(?:tmp|var\/folders)|\\Temp)[/\\][^\s'"]*/g,
  /(?<![\d.])\d[\d.]{0,12} ?(?:ms|s|seconds?)\b/g,
  /(?<=\.[a-z]{1,5})(?::\d+){1,2}|(?<=\.[a-z]{1,5})\(\d+,\d+\)|\b(?:line|pid|port)[ =:]{1,2}\d+/gi,
  /(?<=localhost|\d\.\d{1,3}|::1\]?):\d+/g,
];

/** A text without what differs between two runs. */
export const withoutNoise = (text = '') => NOISE.reduce((rest, noise) => rest.replace(noise, '#'), text);

/**
 * Adds the signature, a hash that identifies the failure across runs. Line numbers are left out of it, since
 * any edit above the fault changes them.
 */
export function withSignature(evidence: Omit<Evidence, 'signature'>): Evidence {
  const tests = evidence.tests.map(({ name, message, expected, actual }) =>
    [name, expected ?? message, actual].map(withoutNoise).join('\n'),
  );
  const parts = [evidence.kind, withoutNoise(evidence.location), tests.sort()];
  // With several failing tests, leave out the location and the message. Both come from the test that is
  // printed first, which can change from run to run.
  const signature = digest(
    tests.length > 1 ? [evidence.kind, tests] : [...parts, withoutNoise(evidence.message)],
  );
  const known = Object.entries(evidence).filter(([, value]) => value !== undefined);
  return { ...(Object.fromEntries(known) as typeof evidence), signature };
}
