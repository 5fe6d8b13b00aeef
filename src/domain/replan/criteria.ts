// Tracks the criteria that are added to a bead after it was made. Work that was finished before a criterion
// was added has not been shown to meet it.
import { criterionOf } from '../checks/index.js';
import { doubt, listOf, proofOf, remarksOf } from '../proof/remarks.js';
import type { BeadContent, Revision } from '../shapes/bead.js';
import type { Proof } from '../shapes/proof.js';

/** A criterion that a bead did not have at first, and the revision that brought it. */
export interface LateCriterion {
  text: string;
  revision: number;
}

const criteriaOf = ({ done_when, must_return }: BeadContent) => [...done_when, ...must_return];

/** A criterion without its letter case, spacing and closing full stop, which do not make it a new one. */
const normalised = (text: string) => text.toLowerCase().replace(/\s+/g, ' ').trim().replace(/\.$/, '');

/**
 * The late criteria of the revision `after`, given the `earlier` ones of the revision `before`. A criterion
 * that only restates a check is left out.
 */
export function lateCriteria(before: Revision, after: Revision, earlier: readonly LateCriterion[] = []) {
  const stated = criteriaOf(after);
  const known = new Set(criteriaOf(before).map(normalised));
  const present = new Set(stated.map(normalised));
  const kept = earlier.filter(({ text }) => present.has(normalised(text)));
  const fresh = stated.filter((text) => !known.has(normalised(text)));
  if (fresh.length === 0) return kept;
  const restated = [...after.checks.map(criterionOf), after.output_example];
  const added = fresh.filter((text) => !restated.includes(text));
  return [...kept, ...added.map((text) => ({ text, revision: after.revision }))];
}

function newCriteriaMessage(criteria: readonly string[]): string {
  const quoted = listOf(criteria.map((text) => `"${text}"`));
  const noun = criteria.length === 1 ? 'criterion' : 'criteria';
  return `It was finished before it gained the ${noun} ${quoted}. Do that, give it a check if one can show it, and report success again.`;
}

/**
 * Downgrades the proof of finished work to a doubt, because the bead has gained criteria since its verdict.
 */
export function doubtedFor(criteria: readonly string[], proof: Proof | undefined): Proof {
  const remarks = [doubt('new_criterion', newCriteriaMessage(criteria)), ...(proof ? remarksOf(proof) : [])];
  return proofOf(remarks, proof?.files ?? []);
}
