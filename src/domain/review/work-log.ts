// The fold of a feedback log for a review: who worked on each bead, for how long, at what cost, and what they
// said.
import * as v from 'valibot';
import { CHECKED_AGAIN, isFromImport, JUDGED_AFTER_PARTS } from '../beads/report.js';
import {
  AttemptRecord,
  Claim,
  type RecordedChange,
  Rejection,
  Release,
  Report,
  type Result,
} from '../shapes/feedback.js';
import type { Usage } from '../shapes/usage.js';
import type { Fold } from '../store/fold.js';
import { clip, oneLine } from '../text.js';

const LONGEST_NOTE = 3000;
/** The prefix of the `actor` in a report that a run made. The agent's name follows it. */
const BY_RUN = 'run:';

const ReportHead = v.pick(Report, [
  'v',
  'seq',
  'bead_id',
  'actor',
  'result',
  'reason',
  'executed_at',
  'duration_ms',
  'proof',
  'context',
  'error',
  'attempt',
  'change',
]);
type ReportHead = v.InferOutput<typeof ReportHead>;

const kinds = {
  feedback: ReportHead,
  attempt: AttemptRecord,
  claim: Claim,
  release: Release,
  rejection: Rejection,
};

/** One try at a bead, in a run or at a terminal. */
export interface PastAttempt {
  at: string;
  agent: string;
  /** `released` for one that ended with a question, or with a fault that was not the bead's. */
  result: Result | 'released';
  /** Why it did not succeed. */
  reason?: string;
  duration_ms?: number;
  usage?: Usage;
  /** When its run started, if it was part of one. */
  run?: string;
}

/** A report of work that was accepted. */
export interface Delivery {
  at: string;
  /**
   * For work that a run committed, that commit. For other work, the commit that was checked out at the time.
   */
  commit: string;
  /** True when a run committed it. */
  landed: boolean;
  files: string[];
  change?: RecordedChange;
}

export interface WorkHistory {
  /** When the first record about the bead was made. */
  began: string;
  attempts: PastAttempt[];
  /**
   * The closing words of each accepted attempt and of the latest attempt, oldest first. A revert clears them.
   */
  notes: { text: string; accepted: boolean }[];
  /** The accepted work since the last revert, oldest first. */
  deliveries: Delivery[];
  /** The snapshots of the latest attempt, if it was refused. */
  refused?: { base: string; tree: string };
  /** Its latest report, of any kind. */
  latest?: { key: string; commit: string; reason: string; imported: boolean };
  /** The latest rejection, however long ago. */
  rejection?: Pick<Rejection, 'actor' | 'at' | 'reason' | 'reverted'> & { key: string };
  claimed_at?: string;
  /** True between the record of a run's attempt and its report. */
  awaits_report?: boolean;
}

/** By upper-case bead id. */
export type WorkHistories = Record<string, WorkHistory>;

export const emptyHistory = (began = ''): WorkHistory => ({ began, attempts: [], notes: [], deliveries: [] });

function addNote(history: WorkHistory, text: string | undefined, accepted: boolean): void {
  if (!text) return;
  const added = { text: clip(text, LONGEST_NOTE), accepted };
  const kept = history.notes.filter((note) => note.accepted);
  const isRepeated = kept.some((note) => note.text === added.text);
  history.notes = isRepeated ? kept : [...kept, added];
}

function applyAttempt(history: WorkHistory, record: AttemptRecord): void {
  const { at, agent, result, duration_ms, usage, run, note } = record;
  history.attempts.push({ at, agent, result, duration_ms, usage, run });
  history.awaits_report = result !== 'released';
  addNote(history, note, result === 'success');
}

/**
 * Adds an attempt that has a report but no attempt record. It was made at a terminal, or in a run by an
 * earlier version of intent.
 */
function addReportedAttempt(history: WorkHistory, report: ReportHead): void {
  const { actor, result, reason, executed_at: at } = report;
  const byRun = actor.startsWith(BY_RUN);
  const sinceClaim = history.claimed_at && !byRun ? Date.parse(at) - Date.parse(history.claimed_at) : 0;
  const duration_ms = Math.max(sinceClaim || 0, report.duration_ms) || undefined;
  history.attempts.push({ at, agent: byRun ? actor.slice(BY_RUN.length) : actor, result, duration_ms });
  if (!byRun) addNote(history, reason, result === 'success');
}

function applyReport(history: WorkHistory, key: string, report: ReportHead): void {
  const { actor, result, reason, error, proof, context, change, attempt } = report;
  const { commit } = context;
  const why = oneLine(error?.message || reason);
  const imported = isFromImport(reason);
  history.latest = { key, commit, reason: why, imported };
  const isByIntent = imported || reason === CHECKED_AGAIN || reason === JUDGED_AFTER_PARTS;
  const isManual = proof?.findings[0]?.code === 'manual';
  if (isByIntent || isManual || result === 'skipped') return;

  if (!history.awaits_report) addReportedAttempt(history, report);
  history.awaits_report = undefined;
  history.claimed_at = undefined;
  history.refused = attempt?.base && attempt.tree ? { base: attempt.base, tree: attempt.tree } : undefined;
  if (result !== 'success') {
    (history.attempts.at(-1) as PastAttempt).reason = why;
    return;
  }
  const landed = actor.startsWith(BY_RUN) && commit !== '' && proof?.files.length !== 0;
  // Replace an earlier delivery that has the same base. Doubted work that is reported again is judged from
  // the same baseline, so the new change includes the old one.
  const isReplaced = (earlier: Delivery) => !earlier.landed && change && earlier.change?.base === change.base;
  const kept = history.deliveries.filter((earlier) => !isReplaced(earlier));
  history.deliveries = [
    ...kept,
    { at: report.executed_at, commit, landed, files: proof?.files ?? [], change },
  ];
}

export const workFold: Fold<typeof kinds, WorkHistories> = {
  kinds,
  empty: () => ({}),
  apply(histories, { kind, key, record }) {
    const at = kind === 'feedback' ? record.executed_at : record.at;
    const id = record.bead_id.toUpperCase();
    histories[id] ??= emptyHistory(at);
    const history = histories[id];
    switch (kind) {
      case 'feedback':
        applyReport(history, key, record);
        break;
      case 'attempt':
        applyAttempt(history, record);
        break;
      case 'claim':
        history.claimed_at ??= at;
        break;
      case 'release': {
        history.claimed_at = undefined;
        const last = history.attempts.at(-1);
        if (last?.result === 'released') last.reason ??= oneLine(record.reason);
        break;
      }
      case 'rejection':
        history.rejection = {
          key,
          actor: record.actor,
          at,
          reason: record.reason,
          reverted: record.reverted,
        };
        if (!record.reverted) break;
        history.deliveries = [];
        history.notes = [];
    }
  },
};
