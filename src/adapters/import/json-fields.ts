import * as v from 'valibot';
import { foldKey } from '../../domain/conform.js';
import { Carried, type Task } from '../../domain/import/plan.js';
import { isJsonObject } from '../../domain/json.js';

/** The first of these fields that the value has, in any letter case, with or without `_`. */
export function field(value: unknown, ...names: string[]): unknown {
  if (!isJsonObject(value)) return undefined;
  for (const name of names) {
    const key = name in value ? name : Object.keys(value).find((each) => foldKey(each) === foldKey(name));
    if (key !== undefined && value[key] !== null) return value[key];
  }
  return undefined;
}

export const asText = (value: unknown) => (['string', 'number'].includes(typeof value) ? String(value) : '');
export const text = (value: unknown, ...names: string[]) => asText(field(value, ...names)).trim();

export function items(value: unknown, ...names: string[]): unknown[] {
  const found = field(value, ...names);
  if (Array.isArray(found)) return found;
  return found === undefined || found === '' ? [] : [found];
}

export const hasAny = (value: unknown, ...names: string[]) => field(value, ...names) !== undefined;

const PRIORITIES = [
  'critical urgent highest',
  'high must',
  'medium normal should',
  'low could',
  'lowest backlog',
];

/** Reads a priority given as a number, as `P1`, or as a word. 0 is the most urgent. */
export function priorityOf(value: unknown): number | undefined {
  const word = text(value, 'priority').toLowerCase();
  const rank = /^p?\d{1,6}$/.test(word)
    ? Number(word.replace('p', ''))
    : PRIORITIES.findIndex((words) => words.split(' ').includes(word));
  return rank < 0 ? undefined : rank;
}

const STATES: [Task['state'], string][] = [
  [undefined, 'open pending todo new ready notstarted blocked failed'],
  ['done', 'done completed complete closed passed'],
  ['started', 'inprogress started review hooked'],
  ['skipped', 'cancelled canceled deferred skipped'],
];

/** The state that a status word means. An unknown word is open, with a warning. */
export function stateOf(id: string, status: string, warnings: string[]): Task['state'] {
  const known = STATES.find(([, words]) => words.split(' ').includes(foldKey(status)));
  if (!known && status !== '')
    warnings.push(`${id} has the unknown status "${status.slice(0, 40)}", and is read as open.`);
  return known?.[0];
}

/** What `intent export` left in a task's metadata. */
export function carriedBy(id: string, value: unknown, warnings: string[]): Carried | undefined {
  const stored = field(field(value, 'metadata'), 'intent');
  if (stored === undefined) return undefined;
  const result = v.safeParse(Carried, stored);
  if (!result.success) warnings.push(`${id} has damaged intent metadata, so only its other fields are read.`);
  return result.success ? result.output : undefined;
}
