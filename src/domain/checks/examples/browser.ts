// Reads examples such as `open /account, click "Delete account" -> see "Are you sure?"`.
import {
  ARIA_ROLES,
  type BrowserExpect,
  type BrowserStep,
  isLook,
  type Target,
} from '../../shapes/browser.js';
import type { CheckDraft } from '../../shapes/check.js';
import { unwrap, words } from './outline.js';

const STARTS_VISIT = /^open +["']?(?:\/|https?:\/\/)/i;
const ADDRESS = /^(?:\/|https?:\/\/)/i;
const JOINING_WORD = /^(?:then|and)$/i;

export const isVisit = (input: string) => STARTS_VISIT.test(input);

const quoted = (word = '') => unwrap(word, '"\'');

/** The words of each step. A comma, a semicolon, `then` or `and` ends a step. */
function phrasesOf(text: string): string[][] {
  const phrases: string[][] = [[]];
  for (const word of words(text)) {
    const bare = word.replace(/[,;]$/, '');
    const isJoint = JOINING_WORD.test(bare);
    if (bare !== '' && !isJoint) phrases.at(-1)?.push(bare);
    if (isJoint || bare !== word) phrases.push([]);
  }
  return phrases.filter((phrase) => phrase.length > 0);
}

/** Reads `"Save"`, `button "Save"`, `label "Email"`, `text "Saved"`, or a role alone. */
function readTarget(phrase: readonly string[]): Target | undefined {
  const [first = '', second] = phrase;
  if (phrase.length > 2) return undefined;
  const by = first.toLowerCase();
  const role = ARIA_ROLES.find((known) => known === by);
  if (second === undefined && role) return { by: role };
  const name = quoted(second ?? first);
  if (!name?.trim()) return undefined;
  if (second === undefined) return { name };
  if (role) return { by: role, name };
  return by === 'label' || by === 'text' ? { by, name } : undefined;
}

function onlyArgument(phrase: readonly string[]): string | undefined {
  return phrase.length === 1 ? (quoted(phrase[0]) ?? phrase[0]) : undefined;
}

function readFill(phrase: readonly string[]): BrowserStep | undefined {
  const target = readTarget(phrase.slice(0, -2));
  const value = quoted(phrase.at(-1));
  const isWhole = target && value !== undefined && phrase.at(-2)?.toLowerCase() === 'with';
  return isWhole ? { action: 'fill', target, value } : undefined;
}

function readStep([verb = '', ...rest]: readonly string[]): BrowserStep | undefined {
  const action = verb.toLowerCase();
  switch (action) {
    case 'open': {
      const path = onlyArgument(rest);
      return path && ADDRESS.test(path) ? { action, path } : undefined;
    }
    case 'press': {
      const key = onlyArgument(rest);
      return key ? { action, key } : undefined;
    }
    case 'fill':
      return readFill(rest);
    case 'click':
    case 'see': {
      const target = readTarget(rest);
      return target && { action, target };
    }
    case 'not': {
      const target = rest[0]?.toLowerCase() === 'see' ? readTarget(rest.slice(1)) : undefined;
      return target && { action: 'not_see', target };
    }
    default:
      return undefined;
  }
}

function readOutcome(text: string): BrowserExpect | undefined {
  const expect: BrowserExpect = {};
  const phrases = phrasesOf(text.replace(/\.$/, ''));
  const first = phrases[0]?.join(' ') ?? '';
  if (/^[1-5]\d\d$/.test(first)) {
    expect.status = Number(first);
    phrases.shift();
  }
  for (const phrase of phrases) {
    const step = readStep(phrase);
    if (!step || !isLook(step)) return undefined;
    expect[step.action] = [...(expect[step.action] ?? []), step.target];
  }
  return phrases.length > 0 ? expect : undefined;
}

/** The check that the two sides of an example describe, or undefined if any part of them is prose. */
export function browserCheck(input: string, output: string): CheckDraft | undefined {
  if (!isVisit(input)) return undefined;
  const steps = phrasesOf(input).map(readStep);
  const expect = readOutcome(output);
  if (!expect || !steps.every((step) => step !== undefined)) return undefined;
  return { kind: 'browser', steps, expect };
}
