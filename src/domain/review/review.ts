// What a review says of each bead, and of all of them.
import { totalUsage } from '../agents/usage.js';
import { currentReport, type SessionState, statusOf } from '../beads/state.js';
import type { Revision } from '../shapes/bead.js';
import type { Usage } from '../shapes/usage.js';
import { unique } from '../text.js';
import type { Attention } from './attention.js';
import { commitOf, type LocatedWork } from './commits.js';
import type { ReviewedBead } from './reviewed-bead.js';
import type { PastAttempt, WorkHistory } from './work-log.js';

export interface RunTotals {
  started_at: string;
  attempts: number;
  /** From its start to the end of its last attempt. */
  duration_ms: number;
  usage: Usage;
}

export interface Review {
  sessions: { name: string; goal: string }[];
  since?: string;
  /** What needs a person, most pressing first. */
  attention: Attention[];
  beads: ReviewedBead[];
  /** Oldest first. */
  runs: RunTotals[];
  /** The time of all attempts, added up. */
  duration_ms: number;
  usage: Usage;
  warnings: string[];
}

export const timeOf = (attempts: readonly { duration_ms?: number }[]) =>
  attempts.reduce((sum, { duration_ms = 0 }) => sum + duration_ms, 0);

export function reviewedBead(
  state: SessionState,
  bead: Revision,
  history: WorkHistory,
  placed: readonly LocatedWork[],
): ReviewedBead {
  const status = statusOf(state, bead);
  const last = currentReport(state, bead.id);
  const completed = status === 'completed' ? last : undefined;
  const proof = (completed || last?.result === 'failed' ? last?.proof : undefined) ?? null;
  const commits = unique(placed.flatMap((delivery) => commitOf(delivery) ?? []));
  const { attempts } = history;
  return {
    id: bead.id,
    session: state.name,
    title: bead.title,
    status,
    verified: completed?.verified ?? false,
    approved_by: completed?.approved_by,
    imported: history.latest?.imported || undefined,
    report: completed?.key,
    proof,
    commit: commits.at(-1) ?? null,
    commits,
    files: unique([...placed.flatMap(({ files }) => files), ...(proof?.files ?? [])]),
    attempts,
    notes: history.notes.map(({ text }) => text),
    rejection: history.rejection,
    duration_ms: timeOf(attempts),
    usage: totalUsage(attempts.map(({ usage }) => usage)),
  };
}

export function runsOf(beads: readonly ReviewedBead[]): RunTotals[] {
  const runs = new Map<string, PastAttempt[]>();
  for (const attempt of beads.flatMap(({ attempts }) => attempts)) {
    if (attempt.run === undefined) continue;
    const known = runs.get(attempt.run);
    if (known) known.push(attempt);
    else runs.set(attempt.run, [attempt]);
  }
  const totals = [...runs].map(([started_at, attempts]) => {
    const end = attempts.reduce((latest, { at }) => (at > latest ? at : latest), started_at);
    return {
      started_at,
      attempts: attempts.length,
      duration_ms: Date.parse(end) - Date.parse(started_at) || 0,
      usage: totalUsage(attempts.map(({ usage }) => usage)),
    };
  });
  return totals.sort((a, b) => (a.started_at < b.started_at ? -1 : 1));
}
