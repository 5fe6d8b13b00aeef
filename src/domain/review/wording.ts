// The phrases that the text and the Markdown of a review share.
import { describeUsage } from '../agents/usage.js';
import type { Usage } from '../shapes/usage.js';
import { duration, plural, tally } from '../text.js';
import { ATTENTION, type Attention } from './attention.js';
import type { Review } from './review.js';
import type { ReviewedBead } from './reviewed-bead.js';
import type { PastAttempt } from './work-log.js';

export const shortCommit = (commit: string) => commit.slice(0, 7);

/** One word for where a bead stands. */
export function statusWordOf({ status, verified, approved_by, imported, proof }: ReviewedBead): string {
  if (status !== 'completed') return status.replace('_', ' ');
  if (approved_by) return 'approved';
  if (verified) return proof?.level ?? 'verified';
  if (imported) return 'done before the import';
  return proof ? 'doubted' : 'unverified';
}

function counted(words: readonly string[]): string {
  return [...tally(words)].map(([word, count]) => `${count} ${word}`).join(', ');
}

/** Such as "6 of 8 completed (5 proven, 1 doubted), 2 blocked." */
export function progressOf(beads: readonly ReviewedBead[]): string {
  const live = beads.filter(({ status }) => status !== 'retired');
  const completed = live.filter(({ status }) => status === 'completed');
  const others = live.filter(({ status }) => status !== 'completed');
  const how = completed.length > 0 ? ` (${counted(completed.map(statusWordOf))})` : '';
  const rest = others.length > 0 ? `, ${counted(others.map(statusWordOf))}` : '';
  return `${completed.length} of ${live.length} completed${how}${rest}.`;
}

/** The tokens and the cost, with a note if some attempts did not report theirs. */
function usageOf(attempts: readonly PastAttempt[], total: Usage): string {
  const described = describeUsage(total);
  if (described === '') return '';
  const figure = total.cost_usd === undefined ? undefined : 'cost_usd';
  const silent = attempts.filter(({ usage }) => (figure ? usage?.[figure] : usage) === undefined).length;
  return silent === 0
    ? described
    : `${described} (no ${figure ? 'cost' : 'figure'} from ${plural(silent, 'attempt')})`;
}

/** Such as "3 attempts, 4 min, 12,400 tokens, $0.31". Empty with no attempt. */
export function effortOf(
  attempts: readonly PastAttempt[],
  totals: Pick<Review, 'duration_ms' | 'usage'>,
): string {
  if (attempts.length === 0) return '';
  const time = totals.duration_ms > 0 ? duration(totals.duration_ms) : '';
  return [plural(attempts.length, 'attempt'), time, usageOf(attempts, totals.usage)]
    .filter(Boolean)
    .join(', ');
}

/** The progress and the effort of a whole review, as sentences. */
export function summaryOf(review: Review): string {
  if (review.beads.length === 0)
    return review.since === undefined ? 'There are no beads yet.' : 'The branch has no work on a bead.';
  const attempts = review.beads.flatMap((bead) => bead.attempts);
  const effort = effortOf(attempts, review);
  return [progressOf(review.beads), effort && `${effort}.`].filter(Boolean).join(' ');
}

/** What needs a person, under its headings. */
export function groupsOf(attention: readonly Attention[]): { heading: string; items: Attention[] }[] {
  return Object.entries(ATTENTION)
    .map(([kind, heading]) => ({ heading, items: attention.filter((item) => item.kind === kind) }))
    .filter(({ items }) => items.length > 0);
}

/** The place of a finding, unless its message names that already. */
export function placeOf({
  file,
  line,
  message,
}: Pick<Attention, 'file' | 'line' | 'message'>): string | undefined {
  if (!file) return undefined;
  const place = line ? `${file}:${line}` : file;
  return message.includes(place) ? undefined : place;
}

/** Gives a function that lists a completed bead's findings, except those that are already in `attention`. */
export function otherFindings(attention: readonly Attention[]): (bead: ReviewedBead) => string[] {
  const listed = new Set(
    attention.map(({ session, bead_id, message }) => `${session}/${bead_id} ${message}`),
  );
  return ({ session, id, status, proof }) =>
    (status === 'completed' ? (proof?.findings ?? []) : [])
      .map(({ message }) => message)
      .filter((message) => !listed.has(`${session}/${id} ${message}`));
}
