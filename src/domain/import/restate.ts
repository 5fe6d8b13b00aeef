// Keeps the checks that were read from a plan's words in step with those words.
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

/** The examples that a bead's words state, as its checks would hold them. */
function examplesOf(bead: BeadContent, imports: string[] | undefined): CheckDraft[] {
  return statedExamples(wordingOf(bead)).map((check) => withImports(check, imports));
}

/** A command that was accepted stays so, and is held to what the plan now says of it. */
function restatedCommand(check: Check, before: BeadContent, after: BeadContent): Check {
  const run = after.suggested_commands?.find((each) => isFromCommand(check, each));
  if (run === undefined || checkDigest(acceptedCheck(wordingOf(before), run)) !== checkDigest(check))
    return check;
  const next = acceptedCheck(wordingOf(after), run);
  return checkDigest(next) === checkDigest(check) ? check : toCheck(next, check.role);
}

/** `after`, with the examples of its new words in the place of those that its old words gave. */
export function withRestatedChecks(before: BeadContent, after: BeadContent): BeadContent {
  if (!after.source || after.checks.length === 0) return after;
  const imports = importsOfCalls(after.checks);
  const old = new Set(examplesOf(before, imports).map(checkDigest));
  const taken = after.checks.filter((check) => old.has(checkDigest(check)));
  // If the old words gave a check of this kind, the project is known to be able to run that kind.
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
