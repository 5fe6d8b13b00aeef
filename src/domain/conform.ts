// Normalises a file of answers, as a person or an agent typed it, so that it fits a valibot shape.
import { IntentError, nearMatches } from './errors.js';
import { isJsonObject, type JsonObject } from './json.js';
import { oneLine } from './text.js';

/** The parts of a valibot shape that say how it nests. */
interface Shape {
  type: string;
  entries?: Record<string, Shape>;
  wrapped?: Shape;
  item?: Shape;
  literal?: unknown;
  options?: readonly unknown[];
}

/** Normalises a key for comparison: lower case, no separators, and "behavior" for "behaviour". */
export const foldKey = (key: string) =>
  key
    .toLowerCase()
    .replace(/[\s_-]/g, '')
    .replace('behaviour', 'behavior');

export const badAnswers = (message: string, fix: string) => new IntentError('invalid_answers', message, fix);

function conformFields(value: JsonObject, entries: Record<string, Shape>, path: string): JsonObject {
  const known = Object.keys(entries);
  const result: JsonObject = {};
  for (const [typed, item] of Object.entries(value)) {
    const [key, shape] = Object.entries(entries).find(([name]) => foldKey(name) === foldKey(typed)) ?? [];
    if (!key || !shape) {
      const near = nearMatches(typed, known);
      const fix = near.length > 0 ? `Did you mean ${near.join(' or ')}?` : `Use one of: ${known.join(', ')}.`;
      throw badAnswers(`"${path}${oneLine(typed, 60)}" is not a known key of the answers.`, fix);
    }
    if (key in result) throw badAnswers(`"${path}${key}" is given twice.`, 'Keep one of the two.');
    if (item !== null && item !== undefined) result[key] = conform(item, shape, `${path}${key}.`);
  }
  return result;
}

/** Restores an unquoted list item such as `- Name: text`, which YAML reads as a map with one key. */
export function rejoin(value: unknown): unknown {
  const [only, ...others] = isJsonObject(value) ? Object.entries(value) : [];
  return only && others.length === 0 && typeof only[1] === 'string' ? `${only[0]}: ${only[1]}` : value;
}

/** A list without its blank items. Text gives one item a line, and any other value is the only item. */
export function asList(value: unknown): unknown[] {
  const items: unknown[] = typeof value === 'string' ? value.split(/\r?\n/) : [value].flat();
  return items.filter((item) => item !== null && !(typeof item === 'string' && item.trim() === ''));
}

function variantOf(value: JsonObject, options: readonly Shape[]): Shape | undefined {
  const kind = Object.entries(value).find(([key]) => foldKey(key) === 'kind')?.[1];
  return options.find((option) => option.entries?.kind?.literal === String(kind).toLowerCase());
}

/**
 * Normalises what a person wrote so that it fits a shape. It accepts keys in any letter case, a single item
 * in place of a list, and a number in place of text or the reverse. An unknown key is an error. Any other
 * mistake is left in place, for validation to report.
 */
export function conform(value: unknown, target: object, path = ''): unknown {
  const shape = target as Shape;
  if (shape.wrapped) return conform(value, shape.wrapped, path);
  if (shape.entries) return isJsonObject(value) ? conformFields(value, shape.entries, path) : value;
  const { item } = shape;
  if (item) {
    const items = item.type === 'string' ? asList(value).map(rejoin) : asList(value);
    return items.map((each, index) => conform(each, item, `${path}${index}.`));
  }
  if (shape.type === 'variant' && isJsonObject(value)) {
    const option = variantOf(value, shape.options as Shape[]);
    return option ? conform(value, option, path) : value;
  }
  if (typeof value === 'string' && ['picklist', 'literal'].includes(shape.type))
    return value.trim().toLowerCase();
  if (shape.type === 'number' && typeof value === 'string' && /^\d{1,9}(?:\.\d+)?$/.test(value.trim()))
    return Number(value);
  return shape.type === 'string' && ['number', 'boolean'].includes(typeof value) ? String(value) : value;
}
