import { waitingOn } from '../beads/state.js';
import { oneLine, plural } from '../text.js';
import type { FailureCase, LessonSection } from './case.js';
import { missingOf } from './missing.js';
import { listed, present } from './wording.js';

export const isFlaky = ({ found: { recurrence } }: Pick<FailureCase, 'found'>) =>
  recurrence !== undefined && recurrence.failures > 0 && recurrence.failures < recurrence.runs;

function recurrenceOf(failure: FailureCase): string | undefined {
  const { found, report, result } = failure;
  const { runs = 0, failures = 0, onSameFiles = false } = found.recurrence ?? {};
  if (isFlaky(failure)) return `It is flaky: on the same files it failed in ${failures} of ${runs} runs.`;
  if (runs === 0 && report.after_success && !result)
    return "The bead's checks passed before this report, so they do not show what it reports.";
  if (runs === 0 || failures > 0) return undefined;
  if (!result) return "The bead's checks do not show the reported failure when they are run here.";
  const seen = `It did not come again in ${plural(runs, 'run')} in a copy`;
  return onSameFiles
    ? `${seen} of the same files. A guess: it is flaky, or its cause is in the environment and not in the code.`
    : `${seen} of the files as they are here.`;
}

/** What the failure needs from outside the project's code, if it names such a thing. */
function outsideNeed(failure: FailureCase): string | undefined {
  const { evidence, found } = failure;
  if (found.unset?.length) return `${listed(found.unset)} ${found.unset.length === 1 ? 'is' : 'are'} not set`;
  // Make no guess if the checks failed in another way when intent ran them, since that may not be the
  // reported failure.
  if (found.fresh && found.fresh.evidence.kind !== evidence.kind) return undefined;
  if (evidence.kind === 'connection_refused' && evidence.subject !== '$PORT')
    return 'a server is not running';
  if (evidence.kind === 'broken_check' && /not found|not recognized/.test(evidence.message))
    return 'a program is not installed';
  return missingOf(failure)?.what === 'package' ? 'a package is not installed' : undefined;
}

/** The tests that failed before the work too, if other tests fail only now. */
function oldFailures({ evidence, report, found }: FailureCase): string[] {
  const before = found.failedBefore ?? Object.values(report.attempt?.failing_before ?? {}).flat();
  const old = evidence.tests.map(({ name }) => name).filter((name) => before.includes(oneLine(name)));
  return found.failedBefore || old.length < evidence.tests.length ? old : [];
}

function baseOf(failure: FailureCase): string | undefined {
  const { withoutChange } = failure.found;
  if (!withoutChange) {
    const old = oldFailures(failure);
    return old.length > 0 ? `${listed(old)} already failed before the work.` : undefined;
  }
  const { isBase, hasChange } = withoutChange;
  const seen = hasChange
    ? "it fails in the same way with the attempt's change to the code undone"
    : 'the code under test is unchanged';
  const lead = isBase ? 'It was already broken at the base:' : 'Its test is new or edited, and';
  const need = outsideNeed(failure);
  return `${lead} ${seen}.${need ? ` A guess: the cause is the environment, where ${need}.` : ''}`;
}

/**
 * Says whether the failure is flaky, older than the work, or caused by the environment. `isAsked` is true
 * where the pre-mortem was the strategy, and then it also says what was ruled out.
 */
export function causeOutsideWork(failure: FailureCase, isAsked: boolean): LessonSection {
  const { around, bead, found, earlier, report } = failure;
  const waiting = waitingOn(around.state, bead);
  const { runs = 0, failures = 0 } = found.recurrence ?? {};
  const items = present(
    recurrenceOf(failure),
    isAsked && runs > 1 && failures === runs && `It is steady: it failed in ${runs} of ${runs} runs.`,
    !isFlaky(failure) && baseOf(failure),
    waiting.length > 0 && `It was tried before ${waiting.slice(0, 5).join(', ')} was finished.`,
  );
  const isFirst =
    isAsked && !failure.isAuto && items.length === 0 && earlier.length === 0 && report.result === 'failed';
  return {
    heading: 'What kind of trouble it is',
    items: isFirst ? ['This is its first failure in a row.'] : items,
  };
}
