// What the report of refused work keeps, so that regeneration can go back to it.
import type { CheckRun } from '../../adapters/checks/result.js';
import { keepLog } from '../../adapters/store/kept-logs.js';
import { projectFile } from '../../adapters/test-reports/source.js';
import { describeAction } from '../../domain/checks.js';
import type { Context } from '../../domain/context.js';
import { isFailed } from '../../domain/proof/standings.js';
import type { Check } from '../../domain/shapes/check.js';
import type { Attempt } from '../../domain/shapes/feedback.js';
import type { Standing } from '../../domain/shapes/standing.js';
import { oneLine, unique } from '../../domain/text.js';
import type { Checked } from './checks.js';
import type { Inquiry } from './inquiry.js';
import { sourceReader, withSources } from './quoting.js';
import type { Verdict, VerdictRequest } from './request.js';

const MOST_FAILING = 100;

/** Undefined unless the list is whole: a test that was never reached has been neither won nor lost. */
function failingIn(runs: readonly { check: Check; standing: Standing | undefined }[]): string[] | undefined {
  const names: string[] = [];
  for (const { check, standing } of runs) {
    const failed = standing?.tests?.filter(isFailed) ?? [];
    if (!standing || standing.timed_out || failed.some(({ load_error }) => load_error)) return undefined;
    if (standing.passed || check.hidden) continue;
    names.push(...(failed.length > 0 ? failed.map(({ name }) => name) : [describeAction(check)]));
  }
  return names.length > MOST_FAILING ? undefined : unique(names.map((name) => oneLine(name)));
}

function attemptOf(runs: readonly CheckRun[], inquiry: Inquiry | undefined): Attempt {
  const now = runs.map((run) => ({
    check: run.check,
    standing: { ...run, timed_out: run.result.timed_out },
  }));
  const before = runs.map(({ check }) => ({ check, standing: inquiry?.recorded(check) }));
  return {
    base: inquiry?.change.base,
    tree: inquiry?.observer.first.tree,
    failing: failingIn(now),
    failing_before: failingIn(before),
  };
}

export async function withRefusalRecord(
  ctx: Context,
  { checkout, recorded, again }: VerdictRequest,
  { verdict, checked, inquiry }: { verdict: Verdict; checked: Checked; inquiry?: Inquiry | undefined },
): Promise<Verdict> {
  const sourceOf = sourceReader((path) => projectFile(checkout.root, path));
  const failed = unique([...(checked.culprit ? [checked.culprit.run] : []), ...checked.runs]).filter(
    (run) => !run.passed && !checked.excused.has(run),
  );
  const pieces = () =>
    failed.flatMap(({ result, log }) => [`$ ${result.command}\n`, ...(log?.() ?? []), '\n']);
  return {
    ...verdict,
    evidence: verdict.evidence && (await withSources(ctx, verdict.evidence, sourceOf)),
    attempt: attemptOf(checked.runs, inquiry),
    log: recorded || again ? keepLog(checkout.workspace, pieces(), ctx.now()) : undefined,
  };
}
