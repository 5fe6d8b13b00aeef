import { describeAction } from '../checks/index.js';
import type { Revision } from '../shapes/bead.js';

export interface FieldChange {
  field: 'checks' | 'requires' | 'must_not' | 'edge_cases';
  added: string[];
  removed: string[];
}

const FIELDS = ['checks', 'requires', 'must_not', 'edge_cases'] as const;

const linesOf = (bead: Revision, field: FieldChange['field']) =>
  field === 'checks' ? bead.checks.map((check) => `${describeAction(check)} (${check.role})`) : bead[field];

/** What a regeneration did to the fields that it may touch. */
export function changesBetween(before: Revision, after: Revision): FieldChange[] {
  return FIELDS.map((field) => {
    const was = linesOf(before, field);
    const now = linesOf(after, field);
    return {
      field,
      added: now.filter((line) => !was.includes(line)),
      removed: was.filter((line) => !now.includes(line)),
    };
  }).filter(({ added, removed }) => added.length + removed.length > 0);
}
