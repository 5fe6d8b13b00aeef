import type { GraphShape } from './geometry.js';

/**
 * A deeper graph is laid out in bands. dagre recurses along a chain, and adds a point to a link for each
 * level that it crosses, so a deep graph is too costly for it.
 */
const LEVELS_IN_A_BAND = 20;

function neighbours({ keys, links }: GraphShape): Map<string, string[]> {
  const next = new Map(keys.map((key) => [key, [] as string[]]));
  for (const [from, to] of links) next.get(from)?.push(to);
  return next;
}

/** One shape for each number that `groupOf` gives, with the links that stay inside it. */
function split({ keys, links }: GraphShape, groupOf: (key: string) => number): GraphShape[] {
  const groups: GraphShape[] = [];
  for (const key of keys) {
    const group = groups[groupOf(key)] ?? { keys: [], links: [] };
    group.keys.push(key);
    groups[groupOf(key)] = group;
  }
  for (const link of links)
    if (groupOf(link[0]) === groupOf(link[1])) groups[groupOf(link[0])]?.links.push(link);
  return groups.filter(Boolean);
}

/** The parts that no link joins, the largest first. Laid out together, they would make one very tall column. */
export function partsOf(shape: GraphShape): GraphShape[] {
  const back = shape.links.map(([from, to]): [string, string] => [to, from]);
  const joined = neighbours({ ...shape, links: [...shape.links, ...back] });
  const parts = new Map<string, number>();
  for (const [part, start] of shape.keys.entries()) {
    const reached = new Set(parts.has(start) ? [] : [start]);
    for (const key of reached) {
      parts.set(key, part);
      for (const other of joined.get(key) ?? []) reached.add(other);
    }
  }
  return split(shape, (key) => parts.get(key) ?? 0).sort((a, b) => b.keys.length - a.keys.length);
}

/** Cuts a deep graph by level into bands, from left to right. */
export function bandsOf(shape: GraphShape): GraphShape[] {
  const next = neighbours(shape);
  const unmet = new Map<string, number>();
  for (const [, to] of shape.links) unmet.set(to, (unmet.get(to) ?? 0) + 1);
  const levels = new Map(shape.keys.filter((key) => !unmet.has(key)).map((key) => [key, 0]));
  for (const [key, level] of levels) {
    for (const to of next.get(key) ?? []) {
      unmet.set(to, (unmet.get(to) ?? 0) - 1);
      if (unmet.get(to) === 0) levels.set(to, level + 1);
    }
  }
  return split(shape, (key) => Math.floor((levels.get(key) ?? 0) / LEVELS_IN_A_BAND));
}
