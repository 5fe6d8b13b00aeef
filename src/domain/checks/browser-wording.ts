// Describes a browser check in the syntax of an example, so that a person can paste any part of the
// description into a new example.
import type { BrowserExpect, BrowserStep, Target } from '../shapes/browser.js';

const quote = (text: string) => `"${text.replace(/["\\]/g, '\\$&')}"`;

/** A path or a key needs quotes only where it could be taken for the end of its step. */
function argument(text: string): string {
  const isPlain = /^[\w/][\w/:.?=&#%+~@-]*$/.test(text) && !/^(?:then|and)$|:$/i.test(text);
  return isPlain ? text : quote(text);
}

export function describeTarget({ by, name }: Target): string {
  if (name === undefined) return by ?? '';
  return by ? `${by} ${quote(name)}` : quote(name);
}

export function describeStep(step: BrowserStep): string {
  switch (step.action) {
    case 'open':
      return `open ${argument(step.path)}`;
    case 'press':
      return `press ${argument(step.key)}`;
    case 'fill':
      return `fill ${describeTarget(step.target)} with ${quote(step.value)}`;
    case 'click':
    case 'see':
      return `${step.action} ${describeTarget(step.target)}`;
    case 'not_see':
      return `not see ${describeTarget(step.target)}`;
  }
}

export function describeSight({ status, see = [], not_see = [] }: BrowserExpect): string {
  const parts = [
    ...(status === undefined ? [] : [`answers ${status}`]),
    ...see.map((target) => `shows ${describeTarget(target)}`),
    ...not_see.map((target) => `does not show ${describeTarget(target)}`),
  ];
  return `${parts.join(' and ') || 'shows a page'} in a browser`;
}
