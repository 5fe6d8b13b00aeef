// Judges finished beads again, by their checks.
import { SharedRuns } from '../../adapters/checks/shared-runs.js';
import { headCommit } from '../../adapters/git/head-commit.js';
import { inSpecOrder } from '../../domain/beads/order.js';
import { CHECKED_AGAIN, draftReport } from '../../domain/beads/report.js';
import {
  isCompleted,
  isOpen,
  newCriteria,
  partsReliedOn,
  statusOf,
  trackOf,
  wasChecked,
} from '../../domain/beads/state.js';
import { checksDigest } from '../../domain/checks/index.js';
import type { Context } from '../../domain/context.js';
import { finishedBeads } from '../../domain/proof/terms.js';
import { strengthOf } from '../../domain/quality/strength.js';
import type { Revision } from '../../domain/shapes/bead.js';
import type { CheckResult } from '../../domain/shapes/check.js';
import type { Proof } from '../../domain/shapes/proof.js';
import type { Spec } from '../../domain/shapes/spec.js';
import { judge, recheckFor, type Verdict, type VerdictRequest } from '../proof/index.js';
import { appendFeedback, recentReports, type Session } from '../store/session.js';

export interface VerifyResult {
  session: string;
  results: { bead_id: string; title: string; passed: boolean; checks: CheckResult[]; proof: Proof }[];
  reopened: string[];
  /** Beads that were reopened earlier, and that still fail. */
  broken: string[];
  /** Beads that had been completed and then failed, and that now pass again. */
  restored: string[];
  /** Completed beads that have no check to run. */
  unchecked: string[];
  /** Completed beads that have gained a criterion which their old checks do not cover. */
  doubted: string[];
}

interface VerifyContext {
  root: string;
  spec: Spec;
  actor: string;
  shared?: SharedRuns;
  /** True to record nothing, and to leave the suite and the guards to the caller. */
  dryRun?: boolean;
}

/** True for a bead that its imported plan marks as done, and that has since been given a check. */
function isImportedDone(session: Session, bead: Revision): boolean {
  const { last, released } = trackOf(session, bead.id);
  const isUntouched = last?.result === 'success' && !last.verified && !last.proof && !released;
  return bead.source?.state === 'done' && isUntouched && statusOf(session, bead) === 'pending';
}

/**
 * True for a bead whose success was undone by a failed check, or by a report whose writer may not have seen
 * that success. A failure that an agent itself reported does not count.
 */
function wasBroken(session: Session, bead: Revision): boolean {
  const { undone, last } = trackOf(session, bead.id);
  if (!undone || last?.result !== 'failed' || !isOpen(statusOf(session, bead))) return false;
  const report = recentReports(session, bead.id, 1)[0]?.record;
  return (
    report !== undefined &&
    (report.after_success === undefined || report.checks.some(({ passed }) => !passed))
  );
}

/** True for a broken bead that passing checks are enough to complete again. */
function isRestorable(session: Session, bead: Revision): boolean {
  const { undone } = trackOf(session, bead.id);
  const isSame = undone?.verified === true && undone.checks_digest === checksDigest(bead.checks);
  return isSame && statusOf(session, bead) === 'failed';
}

export function beadsToVerify(session: Session, spec: Spec): Revision[] {
  return inSpecOrder(session, spec).filter(
    (bead) => isCompleted(session, bead.id) || isImportedDone(session, bead) || wasBroken(session, bead),
  );
}

/**
 * Judges a bead, reusing command results from other beads. A bead's command may depend on what an earlier one
 * did outside the project, so a failure at or after a reused result is judged again without reuse.
 */
async function judgeSharing(ctx: Context, request: VerdictRequest, shared: SharedRuns): Promise<Verdict> {
  const { bead, spec } = request;
  const borrowed = bead.checks.findIndex(shared.has);
  const verdict = await judge(ctx, { ...request, shared });
  const failing = verdict.checks.find(({ passed }) => !passed);
  const failed = bead.checks.findIndex(({ id }) => id === failing?.id);
  const mayDependOnIt = borrowed !== -1 && failed > 0 && failed >= borrowed;
  if (!mayDependOnIt) return verdict;
  shared.noteActivity();
  return judge(ctx, { ...request, spec: { ...spec, setup: undefined } });
}

/**
 * Judges each bead again. The suite and the guards run with the bead that was completed last, so that it is
 * reopened if they got worse. They are left out of its verdict if another bead has already failed, which
 * would explain their failure.
 */
async function recheck(ctx: Context, session: Session, beads: Revision[], where: VerifyContext) {
  const { root, spec, shared = new SharedRuns(), dryRun = false } = where;
  if (!where.shared) shared.plan(beads.flatMap(({ checks }) => checks));
  const broken = beads.filter((bead) => wasBroken(session, bead));
  const latest = finishedBeads(session).findLast((bead) => beads.includes(bead));
  const others = beads.filter((bead) => bead !== latest && !broken.includes(bead));
  const verdicts = new Map<Revision, Verdict>();
  for (const bead of [...others, ...broken, ...(latest ? [latest] : [])]) {
    ctx.progress(`Verifying ${bead.id} (${verdicts.size + 1} of ${beads.length})`);
    const isExplained = [...verdicts.values()].some(({ result }) => result === 'failed');
    const withProject = !dryRun && (broken.includes(bead) || (bead === latest && !isExplained));
    const request = {
      ...recheckFor(session, bead, spec, root),
      alone: !withProject,
      once: dryRun,
      recorded: false,
    };
    verdicts.set(bead, await judgeSharing(ctx, request, shared));
  }
  return beads.map((bead) => ({ bead, verdict: verdicts.get(bead) as Verdict }));
}

/**
 * Runs finished beads' checks again. A report is recorded only if something changed: a bead has broken,
 * passes again, or is verified for the first time.
 */
export async function verifyBeads(
  ctx: Context,
  session: Session,
  beads: Revision[],
  where: VerifyContext,
): Promise<VerifyResult> {
  const isCheckable = (bead: Revision) => {
    const checks = [bead, ...partsReliedOn(session, bead)].flatMap((each) => each.checks);
    return bead.kind !== 'manual' && checks.some((check) => strengthOf(check) !== 'hollow');
  };
  const all = await recheck(ctx, session, beads.filter(isCheckable), where);
  const reopenedBefore = new Set(beads.filter((bead) => wasBroken(session, bead)));
  const tried = all.filter(
    ({ bead, verdict }) =>
      !reopenedBefore.has(bead) || verdict.result === 'failed' || isRestorable(session, bead),
  );
  const failed = tried.filter(({ verdict }) => verdict.result === 'failed').map(({ bead }) => bead);
  const news = tried.filter(({ bead, verdict }) =>
    verdict.result === 'failed' ? !reopenedBefore.has(bead) : !wasChecked(session, bead.id),
  );
  const restored = news.filter(({ bead }) => reopenedBefore.has(bead)).map(({ bead }) => bead.id);
  const unchecked = beads.filter(
    (bead) => !isCheckable(bead) && bead.kind !== 'manual' && isCompleted(session, bead.id),
  );
  if (news.length > 0 && !where.dryRun) {
    const by = { actor: where.actor, commit: await headCommit(where.root) };
    await appendFeedback(ctx, session, ({ now }) =>
      news.map(({ bead, verdict }) =>
        draftReport(bead, { ...verdict, reason: CHECKED_AGAIN }, { ...by, now }),
      ),
    );
  }
  const isStillDoubted = (bead: Revision) =>
    newCriteria(session, bead.id).length > 0 && !news.some((each) => each.bead === bead);
  const results = tried.map(({ bead, verdict }) => ({
    bead_id: bead.id,
    title: bead.title,
    passed: verdict.result === 'success',
    checks: verdict.checks,
    proof: verdict.proof,
  }));
  return {
    session: session.name,
    results,
    reopened: failed.filter((bead) => !reopenedBefore.has(bead)).map(({ id }) => id),
    broken: failed.filter((bead) => reopenedBefore.has(bead)).map(({ id }) => id),
    restored,
    unchecked: unchecked.map(({ id }) => id),
    doubted: beads.filter(isStillDoubted).map(({ id }) => id),
  };
}
