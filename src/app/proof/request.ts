import type { SharedRuns } from '../../adapters/checks/shared-runs.js';
import { localFolder } from '../../adapters/store/local-files.js';
import { proofFolder, type Workspace } from '../../adapters/store/workspace.js';
import type { ReportContent } from '../../domain/beads/report.js';
import { activeClaim, isCompleted, trackOf } from '../../domain/beads/state.js';
import { gap, proofOf } from '../../domain/proof/remarks.js';
import { finishedIn, SUITE, termsFor } from '../../domain/proof/terms.js';
import type { Revision } from '../../domain/shapes/bead.js';
import type { CheckResult } from '../../domain/shapes/check.js';
import type { Proof } from '../../domain/shapes/proof.js';
import type { Spec } from '../../domain/shapes/spec.js';
import type { ChangedTests, FinishedBead, Terms } from '../../domain/shapes/terms.js';
import { latestSuccess } from '../../domain/store/feedback-log.js';
import { recentReports, type Session } from '../store/session.js';
import { type Auditor, auditorOf } from './auditor.js';

/** The folder that is judged. */
export interface Checkout {
  root: string;
  /**
   * The workspace whose `.intent/local/` holds the snapshots. A run's copies use the user's own workspace.
   */
  workspace: Workspace;
}

/** True for the user's own folder, and false for a run's copy. */
export const isUsersOwn = ({ root, workspace }: Checkout) => root === workspace.root;

/** One bead in one checkout. */
export interface VerdictSubject {
  checkout: Checkout;
  session: string;
  bead: Revision;
  spec: Spec;
  terms: Terms;
}

/** A commit, with a time. If the commit is missing, the last commit before that time is used instead. */
export interface CommitOrTime {
  commit?: string | undefined;
  at: string;
}

export interface VerdictRequest extends VerdictSubject {
  /** The completed beads that the work must not break, oldest first. */
  finished: FinishedBead[];
  changedTests?: ChangedTests | undefined;
  /**
   * Where the work started. It is used only if neither a claim nor an earlier verdict in this checkout gives
   * a starting point.
   */
  origin?(): CommitOrTime | undefined;
  auditor?: Auditor | undefined;
  /** The commit that the work was applied to, where the caller knows. */
  onto?: string;
  /** Whether another bead's claim still holds. Undefined for a bead of another session. */
  isClaimed?(other: { session: string; id: string }): boolean | undefined;
  /**
   * The earlier proof, for work that has been judged before. Only the checks run again, and this proof is
   * carried over.
   */
  again?: Proof | undefined;
  /** True to leave out the suite and the guards, where the caller has them run for another bead. */
  alone?: boolean;
  /** The results of commands that other verdicts on the same files may have run already. */
  shared?: SharedRuns | undefined;
  /** True to take a failure as it is, and not run it again to see whether it is flaky. */
  once?: boolean;
  /** The ids of the checks that stand for the tests that the work wrote. The verdict fills this in. */
  written?: string[];
  /** True when the verdict will be stored, so that the tree becomes the start of the next work. */
  recorded: boolean;
}

/** What a report of the work holds. */
export type Verdict = ReportContent & { result: 'success' | 'failed'; checks: CheckResult[]; proof: Proof };

/** Makes the folder, with the file that keeps git out of it. */
export function openProofFolder({ workspace }: Checkout): string {
  localFolder(workspace);
  return proofFolder(workspace);
}

export function subjectOf(
  session: Session,
  bead: Revision,
  spec: Spec,
  root = session.workspace.root,
): VerdictSubject {
  const checkout = { root, workspace: session.workspace };
  return { checkout, session: session.name, bead, spec, terms: termsFor(session, session.config, bead) };
}

type VerdictQuery = Omit<VerdictRequest, 'recorded'>;

/** The request to run the checks of finished work again. Its proof stands for as long as they pass. */
export function recheckFor(session: Session, bead: Revision, spec: Spec, root?: string): VerdictQuery {
  const subject = subjectOf(session, bead, spec, root);
  const success = latestSuccess(trackOf(session, bead.id));
  const unseen = proofOf(
    [gap('done_elsewhere', 'The work was done elsewhere, so only its checks were run.')],
    [],
  );
  const again = subject.terms.earlier ?? success?.proof ?? unseen;
  const report = recentReports(session, bead.id).find(({ key }) => key === success?.key)?.record;
  const suite_passed = report?.checks.some(({ id, passed }) => id === SUITE && passed) ?? false;
  return {
    ...subject,
    terms: { ...subject.terms, suite_passed },
    finished: [],
    again,
    origin: () => report && { commit: report.context.commit, at: report.executed_at },
  };
}

/**
 * Builds the request to judge a bead in the caller's own folder. Verified work only has its checks run again.
 * Doubted work is judged in full, since it may have been corrected.
 */
export function requestFor(session: Session, bead: Revision, spec: Spec): VerdictQuery {
  if (isCompleted(session, bead.id) && trackOf(session, bead.id).last?.verified)
    return recheckFor(session, bead, spec);
  return {
    ...subjectOf(session, bead, spec),
    finished: finishedIn(session),
    auditor: auditorOf(session.config, session.config.run.agent_timeout_s),
    origin: () => session.logs.beads.entries(({ record }) => record.id === bead.id)[0]?.record,
    isClaimed: (other) =>
      other.session === session.name ? Boolean(activeClaim(session, other.id)) : undefined,
  };
}
