import type { BeadContent } from '../shapes/bead.js';

const COMMON = new Set(
  `the and for with that this from into when then than not are was has have its use add make should must
   each all any new get set return returns give gives test tests function value error case default`.split(
    /\s+/,
  ),
);

/**
 * The significant words of a text, in lower case, with `parseDate` and `parse_date` split into their words.
 */
export function significantWords(text: string): string[] {
  const words =
    text
      .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
      .toLowerCase()
      .match(/[\p{L}\p{N}]{3,}/gu) ?? [];
  return words.filter((word) => !COMMON.has(word)).map((word) => word.replace(/(?<=\w{3})s$/, ''));
}

/** The bead's criteria and edge cases, except those that are examples. */
export const criteriaOf = (bead: BeadContent) =>
  [...bead.done_when, ...bead.edge_cases].filter((text) => !/^`|->/.test(text));

/** What the bead asks for, in its own prose. */
export const proseOf = (bead: BeadContent) => [bead.title, bead.what, ...criteriaOf(bead)].join('\n');
