import type { HttpStep } from '../shapes/check.js';
import { canonical } from '../text.js';

export interface HttpReply {
  status: number;
  headers: Headers;
  body: string;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  value !== null && typeof value === 'object' && !Array.isArray(value);

function jsonOf(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

/**
 * Describes the first difference between two JSON values. An actual object may have more fields than the
 * expected one, but a list must have the same length and order.
 */
function difference(expected: unknown, actual: unknown, path: string): string | undefined {
  const lists = Array.isArray(expected) && Array.isArray(actual) && expected.length === actual.length;
  if (lists || (isObject(expected) && isObject(actual))) {
    return Object.entries(expected)
      .map(([key, item]) =>
        difference(item, (actual as Record<string, unknown>)[key], path ? `${path}.${key}` : key),
      )
      .find(Boolean);
  }
  if (expected === actual) return undefined;
  return `${path || 'the JSON body'} is ${canonical(actual) ?? 'missing'}, expected ${canonical(expected)}`;
}

/** The first way in which a reply is not what was expected. */
export function mismatch(reply: HttpReply, expect: NonNullable<HttpStep['expect']> = {}): string | undefined {
  const { status, json, body_contains = [], headers = {} } = expect;
  if (status === undefined ? reply.status >= 400 : reply.status !== status)
    return `answered ${reply.status}, expected ${status ?? 'a status under 400'}`;
  for (const [name, value] of Object.entries(headers)) {
    const sent = reply.headers.get(name);
    if (sent !== value && sent?.split(';')[0] !== value)
      return `header ${name} is ${sent ?? 'missing'}, expected ${value}`;
  }
  const absent = body_contains.find((part) => !reply.body.includes(part));
  if (absent !== undefined) return `the body does not contain ${JSON.stringify(absent)}`;
  return json === undefined ? undefined : difference(json, jsonOf(reply.body), '');
}

/** The value at `header.NAME`, or at a dotted path into the JSON body. */
export function capture(reply: HttpReply, path: string): unknown {
  if (path.startsWith('header.')) return reply.headers.get(path.slice('header.'.length)) ?? undefined;
  const keys = path
    .replace(/^\$/, '')
    .split(/[.[\]]/)
    .filter(Boolean);
  return keys.reduce(
    (value, key) => (value as Record<string, unknown> | undefined)?.[key],
    jsonOf(reply.body),
  );
}
