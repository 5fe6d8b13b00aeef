import { reviewWork } from '../../app/review/index.js';
import { runSession, type RunSummary } from '../../app/run/index.js';
import type { RunRequest } from '../../app/run/request.js';
import { describeUsage } from '../../domain/agents/usage.js';
import { skippedWarnings } from '../../domain/beads/skipped.js';
import { EXIT, IntentError } from '../../domain/errors.js';
import type { Attention } from '../../domain/review/attention.js';
import { BUDGET_CODES } from '../../domain/run/budget.js';
import { duration, plural } from '../../domain/text.js';
import type { Handler, Outcome, Terminal } from '../command.js';
import { agentChoice } from '../input.js';
import { beadTable } from '../render.js';
import { shortReview } from '../review-text.js';
import { namingIn } from './review.js';

/**
 * The codes with which a run stops before its work is done, and exits 1. Any other code means that the work
 * could not be tried.
 */
const UNFINISHED = [
  'time_limit',
  'rules_changed',
  'tests_changed',
  'branch_changed',
  'run_replaced',
  ...BUDGET_CODES,
];

/** The exit codes of the errors that refuse a run before it starts. */
const REFUSALS: number[] = [EXIT.usage, EXIT.locked];

/**
 * The short review of a run. If it cannot be made, this gives a note in its place, so that the run's own
 * result is still shown.
 */
async function reviewOf(
  terminal: Terminal,
  session: string,
): Promise<{ text: string; attention?: Attention[] }> {
  try {
    const review = await reviewWork(terminal, { session });
    return { text: shortReview(review, namingIn(terminal)), attention: review.attention };
  } catch (error) {
    return { text: `! There is no review: ${(error as Error).message}` };
  }
}

async function runAndReview(terminal: Terminal, request: RunRequest) {
  try {
    return {
      summary: await runSession(terminal, request),
      review: await reviewOf(terminal, request.session),
    };
  } catch (error) {
    const isRefusal = error instanceof IntentError && REFUSALS.includes(error.exit);
    if (!isRefusal) terminal.print((await reviewOf(terminal, request.session)).text);
    throw error;
  }
}

function totalsLine({ attempts, duration_ms, usage }: RunSummary): string {
  const failed = attempts.filter(({ result }) => result === 'failed').length;
  const used = describeUsage(usage);
  const cost = used === '' ? '' : ` It used ${used}.`;
  return `This run: ${plural(attempts.length, 'attempt')}, ${failed} failed, in ${duration(duration_ms)}.${cost}`;
}

function summaryText(summary: RunSummary, review: string): string {
  const { beads, attempts, left, transcripts } = summary;
  const live = beads.filter(({ retired }) => !retired);
  const statusText = [
    beadTable(live),
    ...left.map(({ bead_id, why }) => `! ${bead_id} ${why}`),
    ...skippedWarnings(live).map((warning) => `! ${warning}`),
  ];
  const totals = [
    review,
    totalsLine(summary),
    ...(attempts.length > 0 ? [`Transcripts: ${transcripts}`] : []),
  ];
  return `${statusText.join('\n')}\n\n${totals.join('\n')}`;
}

function failureOf({ problem, left }: RunSummary): Outcome['failure'] {
  if (problem)
    return { ...problem, exit: UNFINISHED.includes(problem.code) ? EXIT.failed : EXIT.unavailable };
  const first = left.find(({ fix }) => fix) ?? left[0];
  return (
    first && {
      code: 'run_stalled',
      message: `Nothing more can move: ${first.bead_id} ${first.why}${left.length > 1 ? ` (${left.length} beads are open)` : ''}.`,
      fix: `${first.fix ? `Try \`${first.fix}\`` : 'Deal with that'}, then run the same command.`,
      exit: EXIT.failed,
    }
  );
}

export const run: Handler = async (args, terminal) => {
  const { summary, review } = await runAndReview(terminal, {
    session: args.required('session'),
    ...agentChoice(args),
    parallel: args.number('parallel'),
    queue: args.text('queue'),
    max_attempts: args.number('max-attempts'),
    timeout_s: args.number('timeout'),
    max_minutes: args.number('max-minutes'),
    max_cost: args.number('max-cost'),
    max_tokens: args.number('max-tokens'),
    wait: args.flag('wait'),
  });
  return {
    data: { ...summary, attention: review.attention },
    text: () => summaryText(summary, review.text),
    failure: failureOf(summary),
  };
};
