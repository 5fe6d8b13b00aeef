// The one place that decides whether a bead's work is done. Every command and every mode of a run asks here.
import type { CheckRun } from '../../adapters/checks/result.js';
import type { Context } from '../../domain/context.js';
import { changesContent, changesTests, changesWords } from '../../domain/proof/change.js';
import { kindOf } from '../../domain/proof/kind.js';
import { manualDoubt } from '../../domain/proof/manual.js';
import { asDoubt, doubt, gap, isRefusal, type Remark, remarksOf } from '../../domain/proof/remarks.js';
import { strengthOf } from '../../domain/quality/strength.js';
import { withAudit } from './audit.js';
import { rulesOf, summariesOf } from './baseline.js';
import { ProofSearch } from './by-kind.js';
import { findChange } from './change.js';
import { type CheckedWork, Checker } from './checks.js';
import { Evaluation, isOwn } from './evaluation.js';
import { unlessInconclusive } from './experiments.js';
import { type Observer, observing, obstacleOf } from './observer.js';
import { verdictOf } from './outcome.js';
import { changedRules, neededIgnoredFiles, unsnapshottedChanges } from './outside-the-change.js';
import { ownTestsOf } from './own-tests.js';
import { withPackageSuites } from './package-suites.js';
import { recordedChange, repeatsRejectedWork } from './recorded-change.js';
import { withRefusalRecord } from './refusal-record.js';
import { isUsersOwn, type Verdict, type VerdictRequest } from './request.js';
import { failingExamples } from './stated-examples.js';
import { emptyPromises, readWork, unchangedFiles } from './static-findings.js';
import { TamperingDetector } from './tampering.js';
import { withTestCommands } from './written-tests.js';

export { measureProject, takeBaseline } from './baseline.js';
export {
  recheckFor,
  requestFor,
  type VerdictSubject,
  subjectOf,
  type Verdict,
  type VerdictRequest,
} from './request.js';

const NO_START = 'with no git commit and no claim, nothing shows how the project stood before the work.';

const canFail = (run: CheckRun) => isOwn(run) && strengthOf(run.check) !== 'hollow';

/** Examines the change in several steps, and stops after the first step that refuses the work. */
async function examine(evaluation: Evaluation, runs: CheckRun[]): Promise<Remark[]> {
  const { earlier } = evaluation.request.terms;
  const files = await evaluation.files();
  // Comments are the work of a bead that documents code.
  const isWork = kindOf(evaluation.request.bead) === 'docs' ? changesWords : changesContent;
  const isUnchanged = !files.some((file) => isWork(file) || changesTests(file));
  const remarks: Remark[] = [];
  const evidence = async () => {
    // Reuse the earlier proof for work that was verified once and has been repaired after other work broke
    // it. It has already been shown to be real.
    if (earlier) return remarksOf(earlier);
    if (isUnchanged && evaluation.request.bead.part_of)
      return [gap('no_change', 'No file changed, so the work on an earlier part made these checks pass.')];
    if (isUnchanged && evaluation.request.bead.checkpoint)
      return [gap('no_change', 'No file changed. This bead only confirms the work before it.')];
    if (isUnchanged)
      return [
        doubt('no_change', 'The checks pass, but no file changed in more than its layout or comments.'),
      ];
    const found = await new ProofSearch(evaluation, files, runs).find();
    // If the report declared a changed test, turn refusals into doubts. The old test's failure already shows
    // that the behaviour changed, and a person will review the work in any case.
    return remarks.some(({ code }) => code === 'changed_test') ? found.map(asDoubt) : found;
  };
  const questions = [
    () => repeatsRejectedWork(evaluation),
    () => new TamperingDetector(evaluation, files, runs).examine(),
    async () => (earlier ? [] : unchangedFiles(evaluation, files)),
    async () => (earlier ? [] : readWork(evaluation, files, runs)),
    evidence,
    async () => (earlier ? [] : failingExamples(evaluation, files)),
    () => neededIgnoredFiles(evaluation, runs),
    async () => [...changedRules(evaluation), ...(await unsnapshottedChanges(evaluation))],
  ];
  for (const question of questions)
    if (!remarks.some(isRefusal)) remarks.push(...(await unlessInconclusive(evaluation.ctx, question)));
  return remarks;
}

async function remarksOn(
  request: VerdictRequest,
  evaluation: Evaluation | string,
  { runs, remarks }: CheckedWork,
): Promise<Remark[]> {
  if (remarks.some(isRefusal)) return [];
  if (request.again) return remarksOf(request.again);
  if (request.bead.kind === 'manual') return [manualDoubt()];
  const empty = emptyPromises(request);
  if (empty.length > 0) return empty;
  const unchecked =
    runs.some(canFail) || remarks.some(({ code }) => code === 'no_check')
      ? []
      : [doubt('no_check', 'The bead has no check of its own that can fail.')];
  if (typeof evaluation === 'string')
    return [...unchecked, gap('no_snapshot', `The change was not looked at: ${evaluation}`)];
  return [...unchecked, ...(await unlessInconclusive(evaluation.ctx, () => examine(evaluation, runs)))];
}

/**
 * Stores the check results under the current tree, so that the next claim can reuse them as its baseline.
 * Doubted work keeps its starting point, so that it can be judged again.
 */
async function remember(
  ctx: Context,
  request: VerdictRequest,
  observer: Observer,
  found: { checked: CheckedWork; verdict: Verdict; evaluation?: Evaluation },
) {
  const { baselines, snapshots } = observer;
  const { change } = found.evaluation ?? {};
  const bead = { session: request.session, id: request.bead.id };
  const at = ctx.now().toISOString();
  const { tree } = await snapshots.take();
  baselines.saveSummaries(tree, summariesOf(found.checked.runs));
  if (isUsersOwn(request.checkout)) baselines.noteVerified({ ...bead, tree, at });
  if (found.verdict.verified || request.onto) baselines.forgetStart(bead);
  else if (change && !request.again)
    baselines.noteStart({
      ...(change.start ?? { ...rulesOf(request), tree: change.base, head: '', at, by: 'report' }),
      ...bead,
      reported: true,
    });
}

/** Leaves out the test files that hold older failures, since running them again would blame this work. */
function withoutOldFailures(files: readonly string[], { failedBefore }: CheckedWork): string[] {
  return files.filter((file) => !failedBefore.some((test) => test.file === file));
}

/** Runs a bead's checks, looks at what changed, and says how far the work is proven. */
export async function judge(ctx: Context, asked: VerdictRequest): Promise<Verdict> {
  const decide = async (seen: Observer | { obstacle: string }) => {
    const observer = 'obstacle' in seen ? undefined : seen;
    const change = observer && (await findChange(ctx, asked, observer));
    const own = await ownTestsOf(asked, change && { observer, change });
    const runnable = await withTestCommands(asked, { own, paths: change?.entries.map(({ path }) => path) });
    const request = asked.alone ? runnable.subject : await withPackageSuites(runnable.subject);
    const evaluation = observer && change && new Evaluation(ctx, request, observer, change);
    const checked = await new Checker(ctx, request, evaluation).check();
    const whyNone = 'obstacle' in seen ? seen.obstacle : NO_START;
    // Work that is only checked again keeps the doubts of its first verdict, or has been approved since.
    checked.remarks.unshift(...runnable.remarks.filter((remark) => !asked.again || isRefusal(remark)));
    const found = [...checked.remarks, ...(await remarksOn(request, evaluation ?? whyNone, checked))];
    const remarks = await withAudit(ctx, request, evaluation ?? whyNone, found);
    const files = request.again?.files ?? evaluation?.paths ?? [];
    const verdict = verdictOf(request, checked, remarks, {
      files,
      tests: own && withoutOldFailures(own.files, checked),
    });
    if (verdict.result === 'failed') return withRefusalRecord(ctx, request, { checked, verdict, evaluation });
    if (observer && request.recorded)
      await remember(ctx, request, observer, { checked, verdict, evaluation }).catch((error) =>
        obstacleOf(ctx, error),
      );
    return change && !request.again ? { ...verdict, change: recordedChange(change, observer) } : verdict;
  };
  // With `alone`, only the bead's own checks run. They need no baseline, so no snapshot is taken.
  return asked.alone ? decide({ obstacle: NO_START }) : observing(ctx, asked.checkout, decide);
}
