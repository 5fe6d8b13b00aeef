import { hash } from 'node:crypto';

/** Cuts text to `max` characters, and marks the cut. */
export function clip(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

export function oneLine(text: string, max = 200): string {
  return clip(text.replace(/\s+/g, ' ').trim(), max);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** How often each item occurs, in the order in which the items first appear. */
export function tally<T>(items: Iterable<T>): Map<T, number> {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** Lower-case words joined by `-`, in any script. Empty if the text has no letter or digit. */
export function slug(text: string, max = 48): string {
  const words =
    text
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return [...words.join('-')].slice(0, max).join('').replace(/-$/, '');
}

/** JSON with sorted keys, so that equal values give equal text. */
export function canonical(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) =>
    item !== null && typeof item === 'object' && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
}

export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, at) => same(item, b[at]));
  return JSON.stringify(a) === JSON.stringify(b) || canonical(a) === canonical(b);
}

/** A short, stable name for a value. */
export function digest(value: unknown): string {
  return hash('sha256', canonical(value)).slice(0, 12);
}

const longestTicks = (text: string) =>
  (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);

/** A fenced block of Markdown that stays code whatever the text holds. */
export function block(text: string): string {
  const fence = '`'.repeat(Math.max(3, longestTicks(text) + 1));
  return `\n${fence}\n${text}\n${fence}\n`;
}

/** Markdown code that stays code whatever the text holds: a span for one line, else a fenced block. */
export function code(text: string): string {
  if (text.includes('\n')) return block(text);
  if (text === '') return '(nothing)';
  const longest = longestTicks(text);
  const tick = '`'.repeat(longest + 1);
  const pad = longest > 0 ? ' ' : '';
  return tick + pad + text + pad + tick;
}

/** The items that fit in a budget, taken in order. One that is too large for what is left is passed over. */
export function withinBudget<T>(items: readonly T[], budget: number, sizeOf: (item: T) => number): T[] {
  let left = budget;
  return items.filter((item) => {
    const size = sizeOf(item);
    if (size > left) return false;
    left -= size;
    return true;
  });
}

/** The first `most` items, and a count of the others, as in "a, b and 3 more". */
export function shortList(items: readonly string[], most: number, show = (item: string) => item): string {
  const shown = items.slice(0, most).map((item) => show(item));
  const rest = items.length - shown.length;
  return rest > 0 ? `${shown.join(', ')} and ${rest} more` : shown.join(', ');
}

export function duration(ms: number): string {
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  return ms < 5_400_000 ? `${Math.round(ms / 60_000)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}
