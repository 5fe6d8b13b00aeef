// Proposals for a task that only sums up others.
import { beadsNamedBy, lentChecks } from '../../checks/index.js';
import type { Revision } from '../../shapes/bead.js';
import type { CheckDraft } from '../../shapes/check.js';
import { unique } from '../../text.js';
import { testability } from '../testability.js';
import { type Proposal, testsOfBeads } from './proposal.js';

const MOST_CHECKS = 30;

/**
 * The bead's main checks other than file checks, without their ids, so that another bead can run them too.
 */
export function runsOf(bead: Revision): CheckDraft[] {
  const own = lentChecks(bead).filter(({ kind, role }) => kind !== 'file' && role === 'main');
  return own.map(({ id, ...check }) => check);
}

/** Makes one check of all those that run other beads' tests. */
function withTestsJoined(checks: readonly CheckDraft[]): CheckDraft[] {
  const ids = unique(beadsNamedBy(checks));
  return [...testsOfBeads(ids), ...checks.filter(({ kind }) => kind !== 'tests')];
}

/**
 * A parent is done when its children are, so it runs their checks together. It waits for all of them, so the
 * tests of those that have any are enough.
 */
export function proposeForParent(children: readonly Revision[]): Proposal | undefined {
  const checked = children.filter((child) =>
    ['aimed', 'specific', 'exists'].includes(testability(child).strength),
  );
  const files = checked.flatMap(({ checks }) => checks.filter((check) => check.kind === 'file'));
  const present = files.map(({ path, expect: { changed, ...expect } }): CheckDraft => ({
    kind: 'file',
    path,
    expect,
  }));
  const runs = withTestsJoined(checked.flatMap(runsOf));
  const checks = (runs.length > 0 ? runs : present).slice(0, MOST_CHECKS);
  const isWhole = children.every((child) => checked.includes(child) || child.kind === 'manual');
  const hasTestedPart = checked.some((child) => child.kind === 'feature' && runsOf(child).length > 0);
  if (checks.length === 0 || !(isWhole || hasTestedPart)) return undefined;
  return {
    edit: { kind: 'chore', checkpoint: true, checks, clear: ['files'] },
    reason: "its children's checks pass together",
  };
}
