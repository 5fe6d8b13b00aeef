import { checksDigest } from '../checks/index.js';
import type { Revision } from '../shapes/bead.js';
import type { Report } from '../shapes/feedback.js';
import type { FeedbackDraft } from '../store/feedback-log.js';

export type ReportContent = Pick<Report, 'result'> &
  Partial<
    Pick<
      Report,
      | 'reason'
      | 'duration_ms'
      | 'verified'
      | 'proof'
      | 'checks'
      | 'error'
      | 'evidence'
      | 'attempt'
      | 'change'
      | 'log'
      | 'blocked_by'
      | 'warnings'
    >
  >;

/** The reasons of the reports that intent writes by itself. */
export const CHECKED_AGAIN = 'Checked again by `intent verify`.';
export const JUDGED_AFTER_PARTS = 'Judged when its last part was completed.';
export const markedInImport = (state: string, format: string) => `Marked ${state} in the ${format} import.`;

export const isFromImport = (reason: string) => /^Marked \w+ in the .+ import\.$/.test(reason);

export interface Reporter {
  actor: string;
  now: Date;
  commit: string;
}

/** The fields that every record about a bead starts with. */
export const recordHeader = (bead: Revision, actor: string, now: Date) => ({
  bead_id: bead.id,
  revision: bead.revision,
  actor,
  at: now.toISOString(),
});

/**
 * Makes the record of a report. The bead's goal and title are copied into it, so that it still makes sense
 * after the spec has changed.
 */
export function draftReport(
  bead: Revision,
  findings: ReportContent,
  { actor, now, commit }: Reporter,
): FeedbackDraft {
  const { reason = '', duration_ms = 0, verified = false, checks = [], ...rest } = findings;
  const failed = new Set(checks.filter(({ passed }) => !passed).map(({ id }) => id));
  const revealed = bead.checks.filter(({ id, hidden }) => hidden && failed.has(id)).map(({ id }) => id);
  return {
    kind: 'feedback',
    record: {
      bead_id: bead.id,
      revision: bead.revision,
      actor,
      executed_at: now.toISOString(),
      checks_digest: checksDigest(bead.checks),
      context: { goal: bead.goal, behavior: bead.title, ...bead.codebase, commit },
      reason,
      duration_ms,
      verified,
      checks,
      ...rest,
      revealed: revealed.length > 0 ? revealed : undefined,
    },
  };
}
