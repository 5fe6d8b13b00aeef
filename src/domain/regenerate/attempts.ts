// Tells the next attempt what each earlier one changed and how far it got, so that it does not repeat them.
import type { Attempt, Failing } from '../shapes/feedback.js';
import { oneLine, same } from '../text.js';
import { evidenceOf, type FailureCase, type KeyedReport, type LessonSection } from './case.js';
import { newlyFailing } from './failing.js';
import type { PlacedHunk } from './investigation.js';
import { listed, present, quote, showFunction } from './wording.js';

const MOST_EDITS = 2;

type TriedAttempt = Attempt & { report: KeyedReport; edits?: PlacedHunk[] };

function changeOf({ edits, report }: TriedAttempt): string | undefined {
  const files = report.proof?.files ?? [];
  if (!edits) return files.length > 0 ? `had changed ${listed(files)}` : undefined;
  // Say "changed no code" only for a report that came from a verdict. For any other report the files were
  // examined later, when the work may already have been undone.
  if (edits.length === 0) return report.attempt && 'changed no code';
  const shown = edits
    .slice(0, MOST_EDITS)
    .map(
      (edit) => `${showFunction(edit)} ${edit.code ? `to ${quote(edit.code, 120)}` : 'by removing lines'}`,
    );
  const rest = edits.length - shown.length;
  return `changed ${shown.join(', and ')}${rest > 0 ? `, with ${rest} more hunks` : ''}`;
}

/**
 * Phrases that list the tests which an attempt fixed and broke. They say "no longer failed" and not "passed",
 * since the test may have been removed.
 */
function scoreOf(before: Failing | undefined, now: Failing | undefined): string[] {
  const won = newlyFailing(now, before);
  const lost = newlyFailing(before, now);
  return present(
    won.length > 0 && `no longer failed ${listed(won, 3)}`,
    lost.length > 0 && `newly failed ${listed(lost, 3)}`,
  );
}

/** Finds an attempt that repeats an earlier one, other than the attempt just before it. */
function repeatOf(tried: TriedAttempt, older: readonly TriedAttempt[]): string | undefined {
  const [previous] = older.slice(-1);
  const alike = (field: 'tree' | 'failing') =>
    tried[field] &&
    !same(tried[field], previous?.[field]) &&
    older.find((other) => same(other[field], tried[field]));
  const sameFiles = alike('tree');
  const sameFailures = Object.values(tried.failing ?? {}).flat().length > 0 && alike('failing');
  if (sameFiles) return `came back to the very files of revision ${sameFiles.report.revision}`;
  return sameFailures ? `came back to the failures of revision ${sameFailures.report.revision}` : undefined;
}

/**
 * A phrase that says how an earlier attempt ended: in the same failure as the latest one, or with which
 * message.
 */
function endingOf({ report }: TriedAttempt, { evidence }: FailureCase): string {
  const { message, signature } = evidenceOf(report);
  const said = report.reason && report.reason !== message ? ` (${oneLine(report.reason, 150)})` : '';
  return `ended ${signature === evidence.signature ? 'in the same failure' : `with ${quote(message || 'no reason', 150)}`}${said}`;
}

export function alreadyTried(failure: FailureCase): LessonSection {
  const { earlier, report, found } = failure;
  const all: TriedAttempt[] = [...earlier, report].map((each) => ({
    ...each.attempt,
    ...found.attempts?.[each.key],
    report: each,
  }));
  const items = all.flatMap((tried, index) => {
    const older = all.slice(0, index);
    const score = scoreOf(index === 0 ? tried.failing_before : older.at(-1)?.failing, tried.failing);
    const isLast = tried.report === report;
    const facts = present(
      changeOf(tried),
      ...score,
      repeatOf(tried, older),
      !isLast && endingOf(tried, failure),
    );
    return facts.length > 0 ? `Revision ${tried.report.revision} ${facts.join('; ')}.` : [];
  });
  return { heading: 'Already tried', items: earlier.length > 0 ? items : [] };
}
