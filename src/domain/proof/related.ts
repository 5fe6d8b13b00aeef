import { withChecks } from '../checks/index.js';
import type { Revision } from '../shapes/bead.js';
import type { Check } from '../shapes/check.js';
import type { FinishedBead } from '../shapes/terms.js';
import { isTestFile, isUnder } from './file-roles.js';
import { pathsIn } from './recipes.js';

/**
 * These limits keep the cost of a verdict the same however large the plan is. The beads that they leave out
 * are still checked by `intent verify`.
 */
const MOST_RELATED = 25;
const MOST_RECENT = 2;

/** True when a check only runs test files that have just been run. */
function isCovered(check: Check, tested: ReadonlySet<string>): boolean {
  if (check.kind !== 'command' || Object.keys(check.expect).length > 0 || check.env) return false;
  const files = pathsIn(check).filter(isTestFile);
  return files.length > 0 && files.every((file) => tested.has(file));
}

/**
 * The finished beads that a change is most likely to break. Those are the beads that share a file with it, the
 * beads that it requires, and the latest ones, whose work may not have been there when the change was made.
 * Both lists are oldest first.
 */
export function relatedBeads(
  bead: Revision,
  finished: readonly FinishedBead[],
  paths: readonly string[],
): FinishedBead[] {
  const others = finished.filter(({ id }) => id !== bead.id);
  const changed = new Set(paths);
  const isChanged = (named: string) =>
    changed.has(named) || (named.endsWith('/') && paths.some((path) => isUnder(path, named)));
  const related = others.filter(({ id, files }) => bead.requires.includes(id) || files.some(isChanged));
  const chosen = new Set([...related.slice(-MOST_RELATED), ...others.slice(-MOST_RECENT)]);
  return others.filter((other) => chosen.has(other));
}

/** The checks of the related beads, as guards. */
export function relatedChecks(
  bead: Revision,
  finished: readonly FinishedBead[],
  change: { paths: readonly string[]; tested: ReadonlySet<string> },
): Check[] {
  const guards = relatedBeads(bead, finished, change.paths).flatMap(({ id, checks }) =>
    checks
      .filter((check) => check.role !== 'guard' && !isCovered(check, change.tested))
      .map((check): Check => ({ ...check, id: `${id}-${check.id}`, role: 'guard' })),
  );
  return withChecks([], guards);
}
