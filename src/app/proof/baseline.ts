import { runChecks } from '../../adapters/checks/index.js';
import type { CheckRun } from '../../adapters/checks/result.js';
import { headCommit } from '../../adapters/git/head-commit.js';
import type { CheckSummaries, WorkStart } from '../../adapters/snapshot/baselines.js';
import { tookInOtherWork } from '../../adapters/snapshot/history.js';
import { checkDigest, withChecks } from '../../domain/checks/index.js';
import type { Context } from '../../domain/context.js';
import { kindOf } from '../../domain/proof/kind.js';
import { projectChecks, suiteCheck } from '../../domain/proof/terms.js';
import type { Check } from '../../domain/shapes/check.js';
import type { Baseline } from '../../domain/shapes/feedback.js';
import type { Spec } from '../../domain/shapes/spec.js';
import { bareSuiteOf } from './bare-suites.js';
import { type Observer, observing } from './observer.js';
import { withPackageSuites } from './package-suites.js';
import type { Checkout, VerdictSubject } from './request.js';
import { withTestCommands } from './written-tests.js';

export type BaselineSummary = Pick<Baseline, 'passing' | 'suite'>;

export interface ClaimContext {
  by: 'claim' | 'run';
  /** How many reports the bead already has. */
  reports: number;
}

export function summariesOf(runs: readonly CheckRun[]): CheckSummaries {
  const entries = runs.map(({ check, passed, result, tests, problems }) => {
    const outcomes = tests?.map(({ id, name, file, outcome, load_error }) => ({
      id,
      name,
      file,
      outcome,
      load_error,
    }));
    return [checkDigest(check), { passed, tests: outcomes, problems, timed_out: result.timed_out }] as const;
  });
  return Object.fromEntries(entries);
}

/** The rules that a bead's work is judged by, as a claim notes them. */
export const rulesOf = ({
  bead,
  spec,
  terms,
}: VerdictSubject): Pick<WorkStart, 'kind' | 'guards' | 'audited'> => ({
  kind: kindOf(bead),
  audited: terms.audit !== undefined,
  guards: [
    ...(spec.test_command ? [spec.test_command] : []),
    // Identify a package's suite by its folder and not its command, since the work may well change the
    // command by adding a test script.
    ...(terms.suites ?? []).map(({ cwd }) => `the tests of ${cwd}`),
    ...terms.guards,
  ],
});

/**
 * The stored check results for the current files that can be reused. A stored failure may have been the
 * machine's fault, so failures are reused only if these files are the tree that was verified last.
 */
function reusable({ baselines, first }: Observer): CheckSummaries {
  const summaries = baselines.summariesOn(first.tree);
  if (baselines.lastVerified()?.tree === first.tree) return summaries;
  return Object.fromEntries(Object.entries(summaries).filter(([, { passed }]) => passed));
}

async function measure(
  ctx: Context,
  subject: VerdictSubject,
  known: CheckSummaries,
): Promise<CheckSummaries> {
  const { bead, spec, terms, checkout } = subject;
  const main = [...bead.checks, ...terms.inherited].filter(({ role }) => role === 'main');
  const checks = withChecks(main, projectChecks(spec, terms.guards, terms.suites)).filter(
    (check) => !known[checkDigest(check)],
  );
  const place = { root: checkout.root, spec, pastTimeout: true };
  const runs = await runChecks(ctx, checks, place);
  const bare = runs.flatMap((run) => bareSuiteOf(checkout.root, run) ?? []);
  const bareRuns = await runChecks(ctx, bare, { ...place, spec: { ...spec, setup: undefined } });
  return { ...known, ...summariesOf([...runs, ...bareRuns]) };
}

/** Runs the suite and the guards, and keeps the results for a baseline on the same files. */
export function measureProject(
  ctx: Context,
  checkout: Checkout,
  spec: Spec,
  checks: readonly Check[],
): Promise<CheckRun[]> {
  return observing(ctx, checkout, async (observer) => {
    const runs = await runChecks(ctx, checks, { root: checkout.root, spec, pastTimeout: true });
    if ('baselines' in observer) observer.baselines.saveSummaries(observer.first.tree, summariesOf(runs));
    return runs;
  });
}

function summaryOf(
  { bead, spec, terms }: VerdictSubject,
  summaries: CheckSummaries,
  reports: number,
): BaselineSummary | undefined {
  const passed = (check: Check) => summaries[checkDigest(check)]?.passed;
  const main = bead.checks.filter(({ role }) => role === 'main');
  const [suite] = [...suiteCheck(spec), ...(terms.suites ?? [])];
  if (main.length === 0 && !suite) return undefined;
  const state = suite && (passed(suite) ? 'passed' : 'failed');
  // A check that its file changes cannot have passed yet, although the file is there.
  const needingNoWork = main.filter(passed).filter((check) => check.kind !== 'file' || !check.expect.changed);
  // Once the bead has a report, list no check as already passing, since an earlier attempt may be what made
  // it pass.
  const passing = reports > 0 ? [] : needingNoWork.map(({ id }) => id);
  return { passing, suite: state ?? 'none' };
}

async function noteStart(
  ctx: Context,
  subject: VerdictSubject,
  observer: Observer,
  from: Pick<WorkStart, 'tree' | 'by'>,
) {
  const { session, bead, checkout } = subject;
  observer.baselines.noteStart({
    ...from,
    ...rulesOf(subject),
    session,
    id: bead.id,
    head: observer.snapshots.inGit ? await headCommit(checkout.root) : '',
    at: ctx.now().toISOString(),
    ignored: await observer.snapshots.ignored(),
  });
}

/**
 * True when a second claim should keep the first claim's starting point. That is so when the files still hold
 * the first attempt's work, and the checkout has taken in no other commits since.
 */
async function keepsEarlierStart(
  { snapshots, first }: Observer,
  earlier: WorkStart | undefined,
): Promise<boolean> {
  if (!earlier || earlier.tree === first.tree) return false;
  return !(earlier.head && snapshots.inGit && (await tookInOtherWork(snapshots.git, earlier.head)));
}

/**
 * Records how the project stands before any work: its files, and the result of each check and test. Returns
 * the summary to store in the log, or undefined if there is nothing to store, as when the work continues from
 * an earlier claim's starting point.
 */
export async function takeBaseline(
  ctx: Context,
  claimed: VerdictSubject,
  claiming: ClaimContext,
): Promise<BaselineSummary | undefined> {
  const { by, reports } = claiming;
  const runnable = await withTestCommands(claimed);
  const subject = await withPackageSuites(runnable.subject);
  return observing(ctx, subject.checkout, async (observer) => {
    if ('obstacle' in observer) return summaryOf(subject, await measure(ctx, subject, {}), reports);
    const { baselines, snapshots, first } = observer;
    const earlier = baselines.startOf({ session: subject.session, id: subject.bead.id });
    if (by === 'claim' && (await keepsEarlierStart(observer, earlier))) return undefined;
    // Record the starting point before running the checks, so that it is kept even if they cannot be run.
    await noteStart(ctx, subject, observer, { by, tree: first.tree });
    const summaries = await measure(ctx, subject, reusable(observer));
    // Take the snapshot again, so that files which the checks wrote do not count as part of the work.
    const { tree } = await snapshots.take();
    baselines.saveSummaries(tree, summaries);
    await noteStart(ctx, subject, observer, { by, tree });
    baselines.prune();
    return summaryOf(subject, summaries, reports);
  });
}
