import { reviewBead, reviewWork } from '../app/review/index.js';
import type { BeadRef } from '../app/store/session.js';
import { describeUsage } from '../domain/agents/usage.js';
import type { Context } from '../domain/context.js';
import { reviewMarkdown } from '../domain/review/markdown.js';
import { effortOf, groupsOf, placeOf, summaryOf } from '../domain/review/wording.js';
import { duration } from '../domain/text.js';

const MOST_IN_A_GROUP = 50;

/** The work on one bead, with its time and cost in the words that `intent review` uses. */
export async function workView(ctx: Context, ref: BeadRef) {
  const work = await reviewBead(ctx, ref);
  return {
    ...work,
    effort: effortOf(work.attempts, work),
    attempts: work.attempts.map((attempt) => ({
      ...attempt,
      time: attempt.duration_ms ? duration(attempt.duration_ms) : '',
      cost: describeUsage(attempt.usage),
    })),
  };
}

/** What needs a person in one session or in all, and the description for a pull request. */
export async function reviewView(ctx: Context, session?: string) {
  const review = await reviewWork(ctx, { session });
  return {
    summary: summaryOf(review),
    groups: groupsOf(review.attention).map(({ heading, items }) => ({
      heading,
      items: items.slice(0, MOST_IN_A_GROUP).map((item) => ({ ...item, place: placeOf(item) })),
      more: Math.max(0, items.length - MOST_IN_A_GROUP),
    })),
    markdown: reviewMarkdown(review),
    warnings: review.warnings,
  };
}

export type WorkView = Awaited<ReturnType<typeof workView>>;
export type ReviewView = Awaited<ReturnType<typeof reviewView>>;
