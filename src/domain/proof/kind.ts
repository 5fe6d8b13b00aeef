import type { BeadContent } from '../shapes/bead.js';
import type { Kind } from '../shapes/spec.js';
import { isDocument } from './file-roles.js';

/**
 * Titles that imply a kind. Only unambiguous wordings are listed: "Rename a file" and "Extract the links" may
 * well be features.
 */
const KIND_BY_TITLE: [Kind, RegExp][] = [
  ['refactor', /^(?:refactor|restructure)\b/i],
  ['test', /^(?:(?:add|write|create)(?: \w+){0,2}|unit|contract|integration) tests? (?:for|of|to|that)\b/i],
  ['test', /^tests?:/i],
  ['docs', /^(?:docs?:|document\b)/i],
  ['chore', /^(?:chore\b|(?:bump|upgrade) )/i],
];

/**
 * The bead's kind. Where it states none, its title or its files may settle it, and otherwise it is a feature.
 */
export function kindOf(bead: Pick<BeadContent, 'kind' | 'title' | 'files'>): Kind {
  if (bead.kind) return bead.kind;
  if (bead.files.length > 0 && bead.files.every(isDocument)) return 'docs';
  const [kind = 'feature'] = KIND_BY_TITLE.find(([, pattern]) => pattern.test(bead.title)) ?? [];
  return kind;
}
