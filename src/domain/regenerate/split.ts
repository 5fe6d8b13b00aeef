import { criterionOf, describeAction } from '../checks/index.js';
import { scoreBead } from '../quality/index.js';
import { blankPart } from '../replan/parts.js';
import type { Revision, Strategy } from '../shapes/bead.js';
import type { Check } from '../shapes/check.js';
import { code, oneLine } from '../text.js';
import type { Addition, FailureCase } from './case.js';
import type { SplitCandidate } from './investigation.js';
import { ITS_PARTS } from './marks.js';
import { isFlaky } from './premortem.js';
import { filesOf } from './session-index.js';
import { includes } from './strategy.js';
import { named } from './wording.js';

export const MOST_PARTS = 5;

/** The kinds of failure in which one cause fails every check, so that a split would not help. */
const INDIVISIBLE = ['compile_error', 'connection_refused', 'regression', 'conflict', 'tampered', 'unproven'];

/**
 * Whether to split the bead. The pre-mortem strategy splits at the second failure in a row, or at the first
 * if the report says that the bead is too complex. Otherwise `auto` splits at the third.
 */
export function isTimeToSplit(failure: FailureCase, strategy: Strategy): boolean {
  const { bead, around, earlier, report, evidence, type, isAuto } = failure;
  if (report.result !== 'failed' || bead.part_of || around.wasSplit(bead.id)) return false;
  if (INDIVISIBLE.includes(evidence.kind) || isFlaky(failure)) return false;
  if (includes(strategy, 'premortem_driven')) return earlier.length >= 1 || type === 'complex';
  return isAuto && earlier.length >= 2;
}

/**
 * Makes a part of each of the bead's own failing checks, since a person wrote each as a separate requirement.
 */
function partsByCheck({ bead, failedChecks, found }: FailureCase): SplitCandidate[] {
  const failed = failedChecks.length > 0 ? failedChecks : (found.fresh?.checks ?? []);
  return bead.checks
    .filter(({ id, role }) => role !== 'guard' && failed.some((result) => result.id === id))
    .map((check) => ({
      label: describeAction(check),
      checks: [check],
      files: filesOf({ files: [], checks: [check] }),
    }));
}

/** Keeps the number of parts within the limit, by putting the extra ones into the last. */
function limited(parts: readonly SplitCandidate[]): SplitCandidate[] {
  const rest = parts.slice(MOST_PARTS - 1);
  const [first] = rest;
  if (!first || rest.length === 1) return [...parts];
  const checks = rest.flatMap((part) => part.checks);
  return [
    ...parts.slice(0, MOST_PARTS - 1),
    { label: first.label, checks, files: rest.flatMap(({ files }) => files) },
  ];
}

/** Makes a check the main one of a part. A hidden check is shown from now on, since it has failed. */
const asMain = ({ hidden, ...check }: Check): Check => ({ ...check, role: 'main' });

function beadFor(
  { bead }: FailureCase,
  part: SplitCandidate,
  position: string,
): Omit<Revision, 'revision' | 'id'> {
  const checks = part.checks.map(asMain);
  const involved = bead.files.filter((file) => part.files.includes(file));
  const more = checks.length > 1 ? ` and ${checks.length - 1} more` : '';
  const title = `Make ${code(oneLine(part.label, 100))}${more} pass`;
  return {
    ...blankPart(bead, title, position),
    checks,
    done_when: checks.map(criterionOf),
    files: involved.length > 0 ? involved : bead.files,
    origin: { kind: 'regenerate', strategy: 'premortem_driven', reason: `part ${position} of ${bead.id}` },
    part_of: bead.id,
  };
}

/** Makes a bead of each part. Each requires the one before it, since they share files. */
export function split(failure: FailureCase): Addition {
  const { around, found } = failure;
  const byCheck = partsByCheck(failure);
  const parts = limited(byCheck.length > 1 ? byCheck : (found.parts ?? []));
  const drafts = parts.map((part, index) => beadFor(failure, part, `${index + 1} of ${parts.length}`));
  const isStartable = drafts
    .map(scoreBead)
    .every(({ runnable, overall }) => runnable && overall >= around.state.threshold);
  if (drafts.length < 2 || !isStartable) return {};
  const made: Omit<Revision, 'revision'>[] = [];
  for (const draft of drafts)
    made.push(
      around.create({ ...draft, requires: [...draft.requires, ...made.slice(-1).map(({ id }) => id)] }),
    );
  const item = `It is split into ${made.map(named).join(', ')}. When the last of them is completed, its own checks are judged.`;
  return { sections: [{ heading: ITS_PARTS, items: [item] }], requires: made.map(({ id }) => id) };
}
