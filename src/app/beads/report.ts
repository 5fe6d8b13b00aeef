import { headCommit } from '../../adapters/git/head-commit.js';
import { locate } from '../../adapters/store/workspace.js';
import { draftReport, type ReportContent } from '../../domain/beads/report.js';
import { activeClaim, type Bead, decisionsOn, viewForAgent, waitingOn } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { EXIT, IntentError, oneOf } from '../../domain/errors.js';
import { strandedIn, strandingWarnings } from '../../domain/replan/stranded.js';
import { maskSecrets } from '../../domain/secrets.js';
import type { Revision } from '../../domain/shapes/bead.js';
import type { Check, CheckResult } from '../../domain/shapes/check.js';
import { type Report, RESULTS } from '../../domain/shapes/feedback.js';
import { changedTestsOf } from '../proof/changed-tests.js';
import { judgeAfterPart } from '../replan/split-beads.js';
import { actorOf, appendFeedback, beadIn, type Session, specOf } from '../store/session.js';
import { afterClaim, assertClaimable, draftClaim } from './claim.js';
import { findBead } from './find.js';
import { assertLive, assertNotHeld, assertNotOnWorker, assertPassesGate, underRunner } from './gate.js';
import type { ReportRequest } from './report-request.js';
import { reportedError } from './reported-failure.js';

export const REPORT_STATUSES = ['in_progress', ...RESULTS] as const;
const MAX_TEXT = 200_000;

export interface ReportResult {
  bead: Bead;
  /** Null for `in_progress`, which is a claim and not a report. */
  feedback: Report | null;
  /** True when success was claimed and the work was refused. */
  refuted: boolean;
  /** For a skip: the open beads that wait for this one, directly or not, and so can never start. */
  stranded?: string[];
  warnings: string[];
}

function blockerOf(session: Session, bead: Revision, request: ReportRequest): Report['blocked_by'] {
  if (request.blocked_by === undefined) {
    return { type: 'other', details: request.reason ?? '', unblocks_when: 'it is regenerated or released' };
  }
  const { id } = beadIn(session, request.blocked_by);
  if (id === bead.id)
    throw new IntentError(
      'bad_blocker',
      `${id} cannot block itself.`,
      'Name another bead, or leave --blocked-by out.',
    );
  return { type: 'bead', details: id, unblocks_when: `${id} is completed` };
}

async function findingsOf(
  ctx: Context,
  session: Session,
  bead: Revision,
  result: Report['result'],
  request: ReportRequest,
): Promise<ReportContent> {
  if (result === 'success') {
    assertLive(bead);
    assertPassesGate(session, bead);
    // Ignore a decision that the bead's repeated failures raised, because a passing report closes it.
    assertNotHeld(
      bead.id,
      decisionsOn(session, bead.id).filter(({ report }) => !report),
    );
    const changedTests = changedTestsOf(ctx, session, request);
    const { judge, requestFor } = await import('../proof/index.js');
    const asked = requestFor(session, bead, await specOf(ctx, session));
    return judge(ctx, { ...asked, changedTests, recorded: !underRunner(ctx) });
  }
  const blocked_by =
    result === 'blocked' || request.blocked_by ? blockerOf(session, bead, request) : undefined;
  const erred = result === 'failed' || request.error_type || request.error_message || request.output;
  return { result, blocked_by, ...(erred && (await reportedError(ctx, session.workspace, request))) };
}

async function claim(ctx: Context, request: ReportRequest): Promise<ReportResult> {
  const found = await findBead(ctx, request);
  const actor = actorOf(ctx, request.actor);
  const spec = await specOf(ctx, found.session);
  const renewed = activeClaim(found.session, found.bead.id)
    ? [`${actor} already held it. Agents that work side by side each need a name: pass --as NAME.`]
    : [];
  const claimed = await appendFeedback(ctx, found.session, (current) => {
    const bead = beadIn(current, request.id);
    assertClaimable(current, bead, actor);
    return [draftClaim(current, bead, actor)];
  });
  const { session, warnings } = await afterClaim(ctx, claimed.session, found.bead, spec, actor);
  const bead = viewForAgent(session, beadIn(session, request.id));
  const unmet = waitingOn(session, bead).map((id) => `It requires ${id}, which is not completed.`);
  return {
    bead,
    feedback: null,
    refuted: false,
    warnings: [...renewed, ...warnings, ...unmet, ...bead.warnings],
  };
}

/**
 * Answers an agent in a run without storing its report. The runner reports for it, once the work is merged
 * and checked.
 */
async function withoutRecording(ctx: Context, status: string, request: ReportRequest): Promise<ReportResult> {
  const { session, bead } = await findBead(ctx, request);
  const tried = status === 'success' ? await findingsOf(ctx, session, bead, status, request) : undefined;
  if (tried?.result === 'failed') {
    const message = `${bead.id} does not pass its checks: ${tried.error?.message}`;
    throw new IntentError('check_failed', message, 'Correct the work.', EXIT.failed, {
      checks: tried.checks,
      proof: tried.proof,
    });
  }
  const warnings = ['Nothing was recorded: `intent run` checks the work and reports for you.'];
  return { bead: viewForAgent(session, bead), feedback: null, refuted: false, warnings };
}

function cleaned(ctx: Context, request: ReportRequest): ReportRequest {
  const { duration_ms } = request;
  if (duration_ms !== undefined && !(Number.isSafeInteger(duration_ms) && duration_ms >= 0)) {
    throw new IntentError(
      'bad_duration',
      `${duration_ms} is not a duration.`,
      'Give whole milliseconds, such as 1500.',
    );
  }
  const checked = (text: string | undefined) => {
    if (text === undefined || text.length <= MAX_TEXT) return text && maskSecrets(text, ctx.env);
    throw new IntentError(
      'too_large',
      `A reason or message is limited to ${MAX_TEXT} characters.`,
      'Pass long output with --output.',
    );
  };
  return { ...request, reason: checked(request.reason), error_message: checked(request.error_message) };
}

/**
 * A callback that inspects a bead's checks and their results before the verdict is recorded. It throws to
 * prevent the recording.
 */
type Vetting = (checks: readonly Check[], results: readonly CheckResult[]) => Promise<void>;

/**
 * Records an agent's report. A claim of `success` is judged first, and is recorded as a failure if the
 * verdict refuses the work.
 */
export async function reportStatus(ctx: Context, given: ReportRequest, vet?: Vetting): Promise<ReportResult> {
  const status = oneOf('status', given.status, REPORT_STATUSES);
  const request = cleaned(ctx, given);
  if (underRunner(ctx) && status !== 'blocked') return withoutRecording(ctx, status, request);
  assertNotOnWorker(ctx, 'report a block');
  if (status === 'in_progress') return claim(ctx, request);
  const pendingCommit = headCommit(locate(ctx).root);
  const found = await findBead(ctx, request);
  const findings = await findingsOf(ctx, found.session, found.bead, status, request);
  if (findings.checks) await vet?.(found.bead.checks, findings.checks);
  const said = { reason: request.reason, duration_ms: request.duration_ms ?? findings.duration_ms };
  const by = { actor: actorOf(ctx, request.actor), commit: await pendingCommit };
  const { session, written } = await appendFeedback(ctx, found.session, ({ now }) => [
    draftReport(found.bead, { ...findings, ...said }, { ...by, now }),
  ]);
  const parentNotes = found.bead.part_of
    ? await judgeAfterPart(ctx, session, found.bead.part_of, by.actor)
    : [];
  const bead = viewForAgent(session, beadIn(session, request.id));
  const feedback = written[0]?.record as Report;
  const outdated = feedback.result === 'success' && bead.status !== 'completed';
  const stranded = status === 'skipped' ? strandedIn(session)(bead.id) : undefined;
  const warnings = [
    ...strandingWarnings(bead.id, stranded ?? []),
    ...bead.warnings,
    ...(findings.warnings ?? []),
    ...(status === 'success' ? await (await import('./sync.js')).specDrift(ctx, session) : []),
    ...parentNotes,
    ...(outdated ? ['Its checks changed while they ran. Report again.'] : []),
  ];
  return { bead, feedback, refuted: feedback.result !== status, stranded, warnings };
}
