import * as v from 'valibot';
import { IntentError, nearMatches } from '../errors.js';

/** The version of the files in `.intent/`. */
export const FORMAT_VERSION = 1;

export const Text = v.string();
export const Name = v.pipe(v.string(), v.minLength(1));
export const Texts = v.array(Text);
export const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
export const Positive = v.pipe(v.number(), v.integer(), v.minValue(1));
export const Seconds = v.pipe(v.number(), v.minValue(0.1), v.maxValue(86_400));
export const LogName = v.pipe(v.string(), v.regex(/^[0-9A-Z]{26}[.]log$/));
export const TextMap = v.record(v.string(), v.string());
export const Json = v.record(v.string(), v.unknown());

/** A list that a person may leave out. */
export const listOf = <S extends v.GenericSchema>(item: S) => v.optional(v.array(item), () => []);

/** What the store puts on every record: its format version and its place in the log's order. */
export const stamp = { v: Positive, seq: Positive };

/** One sentence for a validation issue, naming the field. */
export function describeIssue(issue: v.BaseIssue<unknown>, knownKeys: readonly string[] = []): string {
  const path = v.getDotPath(issue) ?? 'the value';
  if (issue.expected === 'never') {
    const [near] = nearMatches(String(issue.input), knownKeys);
    return `${path} is not a known field${near ? ` (did you mean ${near}?)` : ''}`;
  }
  // A number this large has already lost digits in parsing, so the message does not show it.
  if (issue.expected === 'string' && typeof issue.input === 'number' && issue.input > Number.MAX_SAFE_INTEGER)
    return `${path} needs quotes round it`;
  if (issue.received === 'undefined') return `${path} is missing`;
  return `${path} should be ${issue.expected ?? 'different'}, not ${issue.received.slice(0, 60)}`;
}

/** Every field name that a shape declares, at any depth. */
export function fieldNames(shape: unknown): string[] {
  if (shape === null || typeof shape !== 'object') return [];
  const { entries, wrapped, item, value, options } = shape as Record<string, unknown>;
  const own = (entries ?? {}) as Record<string, unknown>;
  const inner = [...Object.values(own), wrapped, item, value, ...(Array.isArray(options) ? options : [])];
  return [...new Set([...Object.keys(own), ...inner.flatMap(fieldNames)])];
}

/** Validates input from outside. `where` names its source in the error. */
export function parseShape<S extends v.GenericSchema>(
  shape: S,
  input: unknown,
  where: { code: string; source: string; fix: string },
): v.InferOutput<S> {
  const result = v.safeParse(shape, input);
  if (result.success) return result.output;
  const known = fieldNames(shape);
  const problems = result.issues.slice(0, 5).map((issue) => describeIssue(issue, known));
  throw new IntentError(where.code, `${where.source}: ${problems.join('; ')}.`, where.fix);
}
