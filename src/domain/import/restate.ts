// Updates the checks that were derived from a plan's text when that text changes.
import {
  checkDigest,
  criterionOf,
  importsOfCalls,
  toCheck,
  withChecks,
  withImports,
} from '../checks/index.js';
import { statedCriteria } from '../quality/testability.js';
import type { BeadContent } from '../shapes/bead.js';
import type { Check, CheckDraft } from '../shapes/check.js';
import { acceptedCheck } from './commands.js';
import { isFromCommand, statedExamples } from './stated.js';

const wordingOf = (bead: BeadContent) => ({
  ...bead,
  description: bead.what,
  done_when: statedCriteria(bead),
});

/** The examples that a bead's text states, as checks. */
function examplesOf(bead: BeadContent, imports: string[] | undefined): CheckDraft[] {
  return statedExamples(wordingOf(bead)).map((check) => withImports(check, imports));
}

/**
 * If the check comes from accepting a suggested command, updates it to expect what the new text says of that
 * command. The command does not have to be accepted again.
 */
function restatedCommand(check: Check, before: BeadContent, after: BeadContent): Check {
  const run = after.suggested_commands?.find((each) => isFromCommand(check, each));
  if (run === undefined || checkDigest(acceptedCheck(wordingOf(before), run)) !== checkDigest(check))
    return check;
  const next = acceptedCheck(wordingOf(after), run);
  return checkDigest(next) === checkDigest(check) ? check : toCheck(next, check.role);
}

/**
 * Gives `after` with the checks that came from the examples in the old text replaced by those from the new
 * text.
 */
export function withRestatedChecks(before: BeadContent, after: BeadContent): BeadContent {
  if (!after.source || after.checks.length === 0) return after;
  const imports = importsOfCalls(after.checks);
  const old = new Set(examplesOf(before, imports).map(checkDigest));
  const taken = after.checks.filter((check) => old.has(checkDigest(check)));
  // Take only the kinds of check that the old text gave too, since the project is known to be able to run
  // those.
  const stated = examplesOf(after, imports).filter(({ kind }) => taken.some((check) => check.kind === kind));
  const current = new Set(stated.map(checkDigest));
  const kept = after.checks.filter((check) => !taken.includes(check) || current.has(checkDigest(check)));
  const removedByHand = (check: CheckDraft) => old.has(checkDigest(check));
  const added = stated.filter((check) => !removedByHand(check)).map((check) => toCheck(check));
  const checks = withChecks(
    kept.map((check) => restatedCommand(check, before, after)),
    added,
  );
  const lines = new Set(checks.map(criterionOf));
  const stale = new Set(after.checks.map(criterionOf).filter((line) => !lines.has(line)));
  return { ...after, checks, done_when: after.done_when.filter((line) => !stale.has(line)) };
}
