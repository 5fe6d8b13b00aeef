import { withChecks } from '../checks/index.js';
import { BeadContent } from '../shapes/bead.js';
import { canonical, same } from '../text.js';

export const CONTENT_FIELDS = Object.keys(BeadContent.entries) as (keyof BeadContent)[];

function build(value: (field: keyof BeadContent) => unknown): object {
  const content: Record<string, unknown> = {};
  for (const field of CONTENT_FIELDS) {
    const item = value(field);
    if (item !== undefined) content[field] = item;
  }
  return content;
}

export function contentOf(bead: BeadContent): BeadContent {
  return build((field) => bead[field]) as BeadContent;
}

export function changedFields(before: BeadContent, after: BeadContent): (keyof BeadContent)[] {
  return CONTENT_FIELDS.filter((field) => !same(before[field], after[field]));
}

function mergeLists(base: unknown[], ours: unknown[], theirs: unknown[]): unknown[] {
  const inBase = new Set(base.map(canonical));
  const inOurs = new Set(ours.map(canonical));
  const inTheirs = new Set(theirs.map(canonical));
  const kept = theirs.filter((item) => inOurs.has(canonical(item)) || !inBase.has(canonical(item)));
  const added = ours.filter((item) => !inBase.has(canonical(item)) && !inTheirs.has(canonical(item)));
  return [...kept, ...added];
}

/**
 * Applies the change from `base` to `theirs` on top of `ours`. Lists merge item by item;
 * where both sides changed any other field, `theirs` wins.
 */
export function mergeContent(base: BeadContent, ours: BeadContent, theirs: BeadContent): BeadContent {
  const merged = build((field) => {
    const was = base[field];
    const mine = ours[field];
    const next = theirs[field];
    if (same(was, next)) return mine;
    const lists = Array.isArray(was) && Array.isArray(mine) && Array.isArray(next);
    return lists ? mergeLists(was, mine, next) : next;
  }) as BeadContent;
  return { ...merged, checks: withChecks([], merged.checks) };
}
