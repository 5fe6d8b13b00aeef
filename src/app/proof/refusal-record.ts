// Adds the details that regeneration needs to the report of refused work, such as its snapshots and its log.
import type { CheckRun } from '../../adapters/checks/result.js';
import { keepLog, keepScreenshot } from '../../adapters/store/kept-logs.js';
import { projectFile } from '../../adapters/test-reports/source.js';
import type { Context } from '../../domain/context.js';
import { failingIn } from '../../domain/regenerate/failing.js';
import { maskSecrets } from '../../domain/secrets.js';
import type { Attempt, Failing } from '../../domain/shapes/feedback.js';
import { unique } from '../../domain/text.js';
import type { CheckedWork } from './checks.js';
import type { Evaluation } from './evaluation.js';
import { sourceReader, withSources } from './quoting.js';
import type { Verdict, VerdictRequest } from './request.js';

/** What fails in these runs. */
export function failingOf(ctx: Context, runs: readonly CheckRun[]): Failing {
  const now = runs.map((run) => ({
    check: run.check,
    summary: { ...run, timed_out: run.result.timed_out },
  }));
  return failingIn(now, (text) => maskSecrets(text, ctx.env));
}

function attemptOf(ctx: Context, runs: readonly CheckRun[], evaluation: Evaluation | undefined): Attempt {
  const before = runs.map(({ check }) => ({ check, summary: evaluation?.recorded(check) }));
  return {
    base: evaluation?.change.base,
    tree: evaluation?.observer.first.tree,
    failing: failingOf(ctx, runs),
    failing_before: failingIn(before, (text) => maskSecrets(text, ctx.env)),
  };
}

function logOf({ result, log }: CheckRun): string[] {
  const picture = result.screenshot ? `Screenshot: ${result.screenshot}\n` : '';
  return [`$ ${result.command}\n${picture}`, ...(log?.() ?? []), '\n'];
}

export async function withRefusalRecord(
  ctx: Context,
  { checkout, recorded, again }: VerdictRequest,
  {
    verdict,
    checked,
    evaluation,
  }: { verdict: Verdict; checked: CheckedWork; evaluation?: Evaluation | undefined },
): Promise<Verdict> {
  const sourceOf = sourceReader((path) => projectFile(checkout.root, path));
  const failed = unique([...(checked.culprit ? [checked.culprit.run] : []), ...checked.runs]).filter(
    (run) => !run.passed && !checked.excused.has(run),
  );
  // Changing `result` in place also updates the verdict, which holds the same objects.
  for (const { result, screenshot } of failed)
    if (screenshot) result.screenshot = keepScreenshot(checkout.workspace, screenshot, ctx.now());
  return {
    ...verdict,
    evidence: verdict.evidence && (await withSources(ctx, verdict.evidence, sourceOf)),
    attempt: attemptOf(ctx, checked.runs, evaluation),
    log: recorded || again ? keepLog(checkout.workspace, failed.flatMap(logOf), ctx.now()) : undefined,
  };
}
