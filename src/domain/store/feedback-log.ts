import * as v from 'valibot';
import { FEEDBACK_KINDS, type Rejection, Report, type Result, type Route } from '../shapes/feedback.js';
import type { Proof } from '../shapes/proof.js';
import type { Fold, RecordDraft } from './fold.js';

const RECENT_REPORTS = 5;
const RECENT_REJECTIONS = 3;

const ReportHead = v.pick(Report, [
  'v',
  'seq',
  'bead_id',
  'revision',
  'result',
  'verified',
  'proof',
  'after_success',
  'revealed',
  'checks_digest',
  'blocked_by',
  'warnings',
]);
const kinds = { ...FEEDBACK_KINDS, feedback: ReportHead };

export type FeedbackDraft = RecordDraft<typeof FEEDBACK_KINDS>;

/** The fields of a report that are needed to work out a bead's state. */
export interface ReportDigest {
  key: string;
  result: Result;
  /** The revision of the bead that was reported on, or that a person has approved since. */
  revision: number;
  /** True when its checks proved the work, or a person has approved it. */
  verified: boolean;
  proof?: Proof;
  approved_by?: string;
  checks_digest: string;
  blocker?: string;
  warnings?: string[];
}

export type RejectionDigest = Pick<Rejection, 'actor' | 'at' | 'reason' | 'blobs' | 'reverted'>;

/** What a feedback log says about one bead. */
export interface Track {
  last?: ReportDigest;
  /** Its latest success, once a later report has undone that. */
  undone?: ReportDigest;
  /** The ids of the hidden checks that have failed. */
  revealed?: string[];
  reports: number;
  failures: number;
  /** Where its latest reports start in the log, oldest first. */
  recent: number[];
  /** True when a release came after the last report. */
  released?: boolean;
  claim?: { actor: string; at: string; expires_at: string };
  waiver?: { revision: number; reason: string; actor: string };
  /** The latest rejections, oldest first, until work on the bead is verified again. */
  rejections?: RejectionDigest[];
  baseline?: { passing: string[]; suite: 'passed' | 'failed' | 'none' };
  /** The latest handoff between agents, until the next success. */
  route?: Pick<Route, 'actor' | 'decision' | 'note'>;
}

/** By upper-case bead id. */
export type Tracks = Record<string, Track>;

export const emptyTrack = (): Track => ({ reports: 0, failures: 0, recent: [] });

export const latestSuccess = ({ last, undone }: Track) => (last?.result === 'success' ? last : undone);

function applyReport(
  track: Track,
  key: string,
  offset: number,
  report: v.InferOutput<typeof ReportHead>,
): void {
  const { result, verified, proof, after_success, revealed, checks_digest, blocked_by, warnings } = report;
  track.reports += 1;
  track.failures += result === 'failed' ? 1 : 0;
  if (revealed) track.revealed = [...(track.revealed ?? []), ...revealed];
  const success = latestSuccess(track);
  // Ignore a report whose writer had not seen the bead's current success. It comes from another checkout, and
  // was merged in later.
  const stale =
    success === track.last && success && after_success !== undefined && after_success !== success.key;
  if (stale) return;
  const blocker = blocked_by?.type === 'bead' ? blocked_by.details : undefined;
  track.undone = result === 'success' ? undefined : success;
  track.last = { key, result, revision: report.revision, verified, proof, checks_digest, blocker, warnings };
  track.recent = [...track.recent.slice(1 - RECENT_REPORTS), offset];
  track.claim = undefined;
  track.released = undefined;
  if (result === 'success') track.route = undefined;
  if (result === 'success' && verified) track.rejections = undefined;
}

function applyRejection(track: Track, { report, actor, at, reason, blobs, reverted }: Rejection): void {
  const success = latestSuccess(track);
  // Ignore a rejection of anything but the latest success. It was merged in from a branch that did not have
  // the newer work.
  if (success && success.key !== report) return;
  // Drop an earlier rejection with the same reason, since a revert that follows a rejection may repeat it.
  const earlier = (track.rejections ?? []).filter((each) => each.reason !== reason);
  track.rejections = [...earlier.slice(1 - RECENT_REJECTIONS), { actor, at, reason, blobs, reverted }];
  track.last = undefined;
  track.undone = undefined;
}

export const feedbackFold: Fold<typeof kinds, Tracks> = {
  kinds,
  empty: () => ({}),
  apply(tracks, { kind, key, offset, record }) {
    const id = record.bead_id.toUpperCase();
    tracks[id] ??= emptyTrack();
    const track = tracks[id];
    switch (kind) {
      case 'feedback':
        applyReport(track, key, offset, record);
        break;
      case 'approval':
        if (track.last?.key !== record.report) break;
        track.last = { ...track.last, revision: record.revision, verified: true, approved_by: record.actor };
        track.rejections = undefined;
        break;
      case 'rejection':
        applyRejection(track, record);
        break;
      case 'claim':
        track.claim = { actor: record.actor, at: record.at, expires_at: record.expires_at };
        break;
      case 'baseline':
        // A later claim sees the work of earlier attempts, so it can only make the baseline stricter.
        track.baseline = {
          passing: track.baseline?.passing ?? record.passing,
          suite: track.baseline?.suite === 'passed' ? 'passed' : record.suite,
        };
        break;
      case 'release':
        track.claim = undefined;
        track.released = true;
        break;
      case 'waiver':
        track.waiver = { revision: record.revision, reason: record.reason, actor: record.actor };
        break;
      case 'route':
        track.route = { actor: record.actor, decision: record.decision, note: record.note };
    }
  },
};
