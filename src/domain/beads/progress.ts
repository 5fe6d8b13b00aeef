import { STRATEGIES, type Strategy } from '../shapes/bead.js';
import type { FEEDBACK_KINDS, Result } from '../shapes/feedback.js';
import { type BEAD_KINDS, beadFold } from '../store/bead-log.js';
import { decisionFold } from '../store/decision-log.js';
import { feedbackFold } from '../store/feedback-log.js';
import type { LogEntry } from '../store/fold.js';
import { revisionOf, type SessionState, statusOf, trackOf } from './state.js';

type BeadEntry = LogEntry<typeof BEAD_KINDS>;
type FeedbackEntry = LogEntry<typeof FEEDBACK_KINDS>;

/** One session's logs, each in its own order. */
export interface SessionRecords {
  state: SessionState;
  revisions: BeadEntry[];
  feedback: FeedbackEntry[];
}

interface Counts {
  total: number;
  completed: number;
  /** Failed attempts so far. */
  failures: number;
}

export interface TimelinePoint extends Counts {
  /** Milliseconds since the epoch. */
  at: number;
}

/** How the first attempt after each regeneration went. */
export interface StrategyOutcome {
  strategy: Strategy;
  passed: number;
  failed: number;
  untried: number;
  blocked: number;
}

const MOST_POINTS = 240;
const COUNTED = ['total', 'completed', 'failures'] as const;
const NOTHING: Counts = { total: 0, completed: 0, failures: 0 };

/**
 * Gives each entry of a log its time. An entry is never dated before the previous one of the same bead, so
 * that sorting by time keeps their order even if the writers' clocks disagreed.
 */
function timed(entries: (BeadEntry | FeedbackEntry)[]) {
  const latest = new Map<string, number>();
  return entries.map((entry) => {
    const id = entry.kind === 'bead' ? entry.record.id : entry.record.bead_id;
    const stated = Date.parse(entry.kind === 'feedback' ? entry.record.executed_at : entry.record.at);
    const at = Math.max(stated || 0, latest.get(id) ?? 0);
    latest.set(id, at);
    return { id, at, entry };
  });
}

function countsOf(state: SessionState, id: string): Counts {
  const bead = revisionOf(state, id);
  if (!bead) return NOTHING;
  const status = statusOf(state, bead);
  return {
    total: Number(status !== 'retired'),
    completed: Number(status === 'completed'),
    failures: trackOf(state, id).failures,
  };
}

/**
 * Replays the logs a record at a time, and gives the change in the counts at each step. Replaying makes the
 * counts match what `intent status` would have shown at that moment.
 */
function changesIn({ state, revisions, feedback }: SessionRecords): TimelinePoint[] {
  const past: SessionState = {
    ...state,
    heads: beadFold.empty(),
    tracks: feedbackFold.empty(),
    decisions: decisionFold.empty(),
  };
  const counted = new Map<string, Counts>();
  const partsOf = new Map<string, Set<string>>();
  const changes: TimelinePoint[] = [];
  const steps = [...timed(revisions), ...timed(feedback)].sort((a, b) => a.at - b.at);
  for (const { id, at, entry } of steps) {
    if (entry.kind === 'bead') beadFold.apply(past.heads, entry);
    else feedbackFold.apply(past.tracks, entry);
    const parent = revisionOf(past, id)?.part_of;
    if (parent) partsOf.set(parent, new Set(partsOf.get(parent)).add(id));
    // When a split bead is finished its open parts are retired, so they are counted again too.
    for (const touched of [id, ...(partsOf.get(id) ?? [])]) {
      const before = counted.get(touched) ?? NOTHING;
      const after = countsOf(past, touched);
      counted.set(touched, after);
      const change = { ...NOTHING, at };
      for (const name of COUNTED) change[name] = after[name] - before[name];
      const isReport = entry.kind === 'feedback';
      if (isReport || COUNTED.some((name) => change[name] !== 0)) changes.push(change);
    }
  }
  return changes;
}

/** The running counts, thinned to what a plot can show. */
export function timeline(sessions: SessionRecords[]): TimelinePoint[] {
  const changes = sessions.flatMap(changesIn).sort((a, b) => a.at - b.at);
  const sums = { ...NOTHING };
  const byTime = new Map<number, TimelinePoint>();
  for (const change of changes) {
    for (const name of COUNTED) sums[name] += change[name];
    // A record whose time cannot be read adds to the counts, but gets no point of its own.
    if (change.at > 0) byTime.set(change.at, { at: change.at, ...sums });
  }
  const every = Math.ceil(byTime.size / MOST_POINTS);
  return [...byTime.values()].filter((_, index) => index % every === 0 || index === byTime.size - 1);
}

type RevisionResult = 'passed' | 'failed' | 'blocked';

/** The results that end an attempt. A skip is left out, since nobody attempted the bead. */
const ENDINGS: Partial<Record<Result, RevisionResult>> = {
  success: 'passed',
  failed: 'failed',
  blocked: 'blocked',
};

/**
 * For each lesson, how the first attempt that was given it ended. The map's key is that of the failed report
 * from which the lesson was made.
 */
function firstEndings({ revisions, feedback }: SessionRecords): Map<string, RevisionResult> {
  const lessons = new Map(revisions.map(({ record }) => [`${record.id} ${record.revision}`, record.lesson]));
  const endings = new Map<string, RevisionResult>();
  for (const { kind, record } of feedback) {
    if (kind !== 'feedback') continue;
    const answered = lessons.get(`${record.bead_id} ${record.revision}`)?.report;
    const ending = ENDINGS[record.result];
    if (answered && ending && !endings.has(answered)) endings.set(answered, ending);
  }
  return endings;
}

export function strategyOutcomes(sessions: SessionRecords[]): StrategyOutcome[] {
  const outcomes = STRATEGIES.map((strategy) => ({ strategy, passed: 0, failed: 0, untried: 0, blocked: 0 }));
  for (const session of sessions) {
    const endings = firstEndings(session);
    const lessons = session.revisions.flatMap(({ record }) => record.lesson ?? []);
    // Later revisions repeat a lesson. To count each lesson once, it is keyed by the report that it was made
    // from.
    const used = new Map(lessons.map(({ report, strategy }) => [report, strategy]));
    for (const [report, strategy] of used) {
      const outcome = outcomes.find((one) => one.strategy === strategy);
      if (outcome) outcome[endings.get(report) ?? 'untried'] += 1;
    }
  }
  return outcomes;
}
