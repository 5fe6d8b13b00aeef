import { describeAction } from '../checks/index.js';
import { isFailed } from '../proof/check-summaries.js';
import type { CheckSummary } from '../shapes/check-summary.js';
import type { Check } from '../shapes/check.js';
import type { Failing } from '../shapes/feedback.js';
import { oneLine, unique } from '../text.js';

const MOST_FAILING = 100;

/**
 * The names of a check's failing tests, or its command if it failed as a whole. Undefined if the run did not
 * reach every test, since the list would then be incomplete.
 */
function namesIn(check: Check, summary: CheckSummary | undefined): Failing[string] | undefined {
  if (!summary || summary.timed_out || check.hidden) return undefined;
  const failed = summary.tests?.filter(isFailed) ?? [];
  if (failed.length > MOST_FAILING || failed.some(({ load_error }) => load_error)) return undefined;
  if (failed.length > 0) return failed.map(({ name }) => name);
  return summary.passed ? [] : describeAction(check);
}

/** What fails in each check. `mask` hides the secrets that a test's parameters may put into its name. */
export function failingIn(
  runs: readonly { check: Check; summary: CheckSummary | undefined }[],
  mask: (text: string) => string,
): Failing {
  const entries = runs.flatMap(({ check, summary }) => {
    const names = namesIn(check, summary);
    const fit = (name: string) => oneLine(mask(name));
    return names ? [[check.id, Array.isArray(names) ? names.map(fit) : fit(names)] as const] : [];
  });
  return Object.fromEntries(entries);
}

/** What fails in `now` and not in `before`. Only the checks that have a result in both are compared. */
export function newlyFailing(before: Failing = {}, now: Failing = {}): string[] {
  const names = Object.entries(now).flatMap(([id, failed]) => {
    const earlier = Object.hasOwn(before, id) ? before[id] : undefined;
    // A check that failed as a whole cannot be compared test by test.
    if (!Array.isArray(earlier)) return [];
    if (Array.isArray(failed)) return failed.filter((name) => !earlier.includes(name));
    return earlier.length === 0 ? [failed] : [];
  });
  return unique(names);
}
