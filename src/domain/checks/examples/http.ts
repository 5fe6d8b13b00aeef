import type { CheckDraft, HttpStep } from '../../shapes/check.js';
import { outline, splitAtArrow, unwrap, words } from './outline.js';

const REQUEST = String.raw`(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS) +(?:/|https?://)`;
const STARTS_REQUEST = new RegExp(`^${REQUEST}`, 'i');
const NEXT_REQUEST = new RegExp(String.raw`(?:[,;]? then|;| &&|\n) {0,8}(?=${REQUEST})`, 'gi');

export const isRequest = (input: string) => STARTS_REQUEST.test(input);

interface Parts {
  headers: [string, string][];
  capture: [string, string][];
  json: unknown[];
  quoted: string[];
  other: string[];
}

const isJson = (word: string) => /^[[{]/.test(word);

/** Sorts the words after a path or a status. Undefined if JSON or a header in them is broken. */
function readParts(all: string[]): Parts | undefined {
  const parts: Parts = { headers: [], capture: [], json: [], quoted: [], other: [] };
  for (let at = 0; at < all.length; at++) {
    const [word = '', next = ''] = all.slice(at, at + 2);
    const quoted = unwrap(word, '"\'');
    if (word === '-H') {
      const [, name, value] = /^([\w-]+):(.*)$/.exec(unwrap(next, '"\'') ?? '') ?? [];
      if (name === undefined || value === undefined) return undefined;
      parts.headers.push([name, value.trim()]);
      at++;
    } else if (/^[A-Z][\w-]*:$/.test(word) && next !== '' && !isJson(next)) {
      const length = /^(?:Bearer|Basic|Token)$/i.test(next) ? 2 : 1;
      parts.headers.push([word.slice(0, -1), all.slice(at + 1, at + 1 + length).join(' ')]);
      at += length;
    } else if (word === 'save' && /^\w+=\S+$/.test(next)) {
      parts.capture.push([next.slice(0, next.indexOf('=')), next.slice(next.indexOf('=') + 1)]);
      at++;
    } else if (isJson(quoted ?? word)) {
      try {
        parts.json.push(JSON.parse(quoted ?? word));
      } catch {
        return undefined;
      }
    } else if (quoted !== undefined) parts.quoted.push(quoted);
    else if (!/^(?:with|and|header|body|-d)$/.test(word)) parts.other.push(word);
  }
  return parts;
}

const mapOf = (name: string, pairs: [string, string][]) =>
  pairs.length > 0 ? { [name]: Object.fromEntries(pairs) } : {};

function readReply(text: string): HttpStep['expect'] {
  const status = /^(?:HTTP |status )?([1-5]\d\d)(?![\w.])[,:]?/i.exec(text);
  const parts = readParts(words(text.slice(status?.[0].length ?? 0)));
  if (!parts || parts.json.length > 1 || parts.capture.length > 0) return undefined;
  if (!status && (parts.other.length > 0 || parts.json.length + parts.quoted.length === 0)) return undefined;
  return {
    ...(status && { status: Number(status[1]) }),
    ...(parts.json.length > 0 && { json: parts.json[0] }),
    ...(parts.quoted.length > 0 && { body_contains: parts.quoted }),
    ...mapOf('headers', parts.headers),
  };
}

function readStep(text: string): HttpStep | undefined {
  const [request, reply] = splitAtArrow(text) ?? [text];
  const [method = '', path = '', ...rest] = words(request);
  const parts = readParts(rest);
  const expect = reply === undefined ? undefined : readReply(reply);
  const isTemplate = /\/[:{<]\w/.test(path);
  if (!parts || !path || isTemplate || parts.other.length > 0 || (reply !== undefined && !expect))
    return undefined;
  const bodies = [...parts.json, ...parts.quoted];
  if (bodies.length > 1) return undefined;
  return {
    method: method.toUpperCase(),
    path,
    ...mapOf('headers', parts.headers),
    ...(bodies.length > 0 && { body: bodies[0] }),
    ...mapOf('capture', parts.capture),
    ...(expect && { expect }),
  };
}

/**
 * Adds the captures that an example leaves implicit. If a step uses a `${name}` that no earlier step saves,
 * the step just before it saves the field of that name from its reply.
 */
function captureUsedNames(steps: HttpStep[]): void {
  const saved = new Set<string>();
  steps.forEach((step, index) => {
    const before = steps[index - 1];
    for (const [, name = ''] of JSON.stringify(step).matchAll(/\$\{(\w+)\}/g)) {
      if (before && !saved.has(name)) before.capture = { ...before.capture, [name]: name };
      saved.add(name);
    }
    for (const name of Object.keys(step.capture ?? {})) saved.add(name);
  });
}

export function httpCheck(input: string, output: string): CheckDraft | undefined {
  const text = `${input} -> ${output}`;
  const joints = [...outline(text).matchAll(NEXT_REQUEST)];
  const starts = [0, ...joints.map((joint) => joint.index + joint[0].length)];
  const steps = starts.map((start, index) => readStep(text.slice(start, joints[index]?.index)));
  if (!steps.every((step) => step !== undefined)) return undefined;
  captureUsedNames(steps);
  const last = steps.pop();
  if (!last?.expect) return undefined;
  const { expect, ...request } = last;
  return { kind: 'http', steps: [...steps, request], expect };
}
