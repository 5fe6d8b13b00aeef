// Refuses an oversize plan by counting pattern matches, which is much quicker than parsing it.
import { MAX_BEHAVIORS } from '../../domain/beads/generate.js';
import { IntentError } from '../../domain/errors.js';

interface Limit {
  what: string;
  pattern: RegExp;
  most: number;
}

const TEXT_LIMITS: Limit[] = [
  { what: 'tasks', pattern: /^(?:(?:[-*+] )?\[[ xX]?\]|\d{1,9}[.)] )/gm, most: MAX_BEHAVIORS },
  { what: 'tasks', pattern: /^[ \t]{0,8}Scenario(?: Outline)?:/gm, most: MAX_BEHAVIORS },
  { what: 'headings', pattern: /^#{2,6} /gm, most: MAX_BEHAVIORS },
  { what: 'table rows', pattern: /^\|/gm, most: MAX_BEHAVIORS },
  { what: 'checkboxes', pattern: /^[ \t]{0,200}[-*+] \[[ xX]?\]/gm, most: 60_000 },
  { what: 'lines', pattern: /^[ \t]{0,200}\S/gm, most: 200_000 },
];

const JSON_LIMITS: Limit[] = [
  { what: 'tasks', pattern: /"title" ?:/g, most: MAX_BEHAVIORS },
  { what: 'tasks', pattern: /"description" ?:/g, most: 2 * MAX_BEHAVIORS },
];

function exceeds(text: string, { pattern, most }: Limit): boolean {
  const matches = text.matchAll(pattern);
  for (let count = 0; count <= most; count++) if (matches.next().done) return false;
  return true;
}

export function assertSmallEnough(text: string, isJson: boolean, source: string): void {
  const passed = (isJson ? JSON_LIMITS : TEXT_LIMITS).find((limit) => exceeds(text, limit));
  if (!passed) return;
  const message = `${source} has over ${passed.most} ${passed.what}.`;
  throw new IntentError('too_large', message, 'Split it into smaller plans.');
}
