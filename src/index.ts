// The library. Every name here is a promise to its users: add to the list, and never rename or remove.
import type { WorkerRequest } from './app/queue/worker.js';
import type { Context } from './domain/context.js';

export type { FileDiff } from './domain/review/file-diff.js';
export { type AgentChoice, askAgent, type Question as AgentQuestion } from './app/agents/ask.js';
export { primeAgent, type Primer } from './app/agents/prime.js';
export { releaseBead } from './app/beads/claim.js';
export { beadHistory, type History } from './app/beads/history.js';
export { nextBead, type NextRequest, type NextResult } from './app/beads/next.js';
export { getProgress, type Progress } from './app/beads/progress.js';
export type { ReportRequest } from './app/beads/report-request.js';
export { REPORT_STATUSES, type ReportResult, reportStatus } from './app/beads/report.js';
export { showBead } from './app/beads/show.js';
export { getStatus, type SessionSummary, type StatusReport } from './app/beads/status.js';
export { type BeadList, syncBeads } from './app/beads/sync.js';
export { chatPersonality, HISTORY_LENGTH, type TriageInput, triageMessage } from './app/chat/triage.js';
export {
  awaitDecision,
  type DecisionQuestion,
  decisionStats,
  listDecisions,
  requestDecision,
  resolveDecision,
  showDecision,
} from './app/decisions/index.js';
export type { Diagnosis } from './app/doctor/diagnosis.js';
export { diagnose } from './app/doctor/index.js';
export { type ExportResult, exportSession } from './app/export/index.js';
export { importPlan, type ImportResult } from './app/import/index.js';
export type { ImportInput } from './app/import/input.js';
export { initProject, type InitRequest, type InitResult } from './app/init/index.js';
export {
  claimSessionName,
  interview,
  type InterviewInput,
  interviewQuestions,
  type InterviewResult,
  type Questionnaire,
} from './app/interview/index.js';
export { checkBead, type CheckOutcome } from './app/proof/check-bead.js';
export { fixQuality, type FixRequest, type FixResult } from './app/quality/fix.js';
export { type QualityReport, scoreSession } from './app/quality/score.js';
export { waiveBead } from './app/quality/waive.js';
export type { WorkerRequest } from './app/queue/worker.js';
export { regenerateBeads, type RegenerateRequest, type RegenerateResult } from './app/regenerate/index.js';
export { type Additions, addToBead, fileBead, releaseOwnClaim } from './app/replan/agent-edits.js';
export { addBead, editBead, type EditResult, type Reviser } from './app/replan/edit.js';
export { removeBead, type RemoveRequest, type RemoveResult } from './app/replan/remove.js';
export { splitBead, type SplitRequest, type SplitResult } from './app/replan/split.js';
export { approveBead } from './app/review/approve.js';
export { beadDiff, type BeadDiff, type WorkDiff } from './app/review/diff.js';
export { reviewBead, type ReviewRequest, reviewWork } from './app/review/index.js';
export { rejectBead, type Reopened } from './app/review/reject.js';
export { revertBead, type Reverted } from './app/review/revert.js';
export { runSession, type RunSummary } from './app/run/index.js';
export type { RunRequest } from './app/run/request.js';
export { scanCodebase, type ScanResult } from './app/scan/index.js';
export { type Restored, restoreSnapshot } from './app/store/restore.js';
export type { BeadRef } from './app/store/session.js';
export { type FileProblem, validate, type Validation } from './app/store/validate.js';
export type { VerifyResult } from './app/verify/beads.js';
export { type Verification, verifyProject, type VerifyRequest, verifySession } from './app/verify/index.js';
export type { Bead } from './domain/beads/state.js';
export type { Context } from './domain/context.js';
export { EXIT, type ExitCode, IntentError, type Problem } from './domain/errors.js';
export type { Finding } from './domain/quality/finding.js';
export { type Quality, scoreBead } from './domain/quality/index.js';
export type { BeadEdit } from './domain/replan/edit.js';
export type { Attention } from './domain/review/attention.js';
export { reviewMarkdown } from './domain/review/markdown.js';
export type { Review } from './domain/review/review.js';
export type { ReviewedBead } from './domain/review/reviewed-bead.js';
export { type ClosingLines, readClosingLines } from './domain/routing/closing-lines.js';
export { type Signal, type SignalListener, SignalRegistry } from './domain/routing/registry.js';
export { Workflow } from './domain/routing/workflow.js';
export type { Status, Strategy, Suspect } from './domain/shapes/bead.js';
export type { BrowserStep, Target } from './domain/shapes/browser.js';
export type { Check, CheckResult } from './domain/shapes/check.js';
export type { Evidence } from './domain/shapes/evidence.js';
export type { Report } from './domain/shapes/feedback.js';
export type { Proof, ProofFinding, ProofLevel } from './domain/shapes/proof.js';
export type { RoutingDecision } from './domain/shapes/routing.js';
export type { Kind, Spec } from './domain/shapes/spec.js';
export type { Agent, SignalHandler, Team } from './domain/shapes/team.js';
export type { Usage } from './domain/shapes/usage.js';
export type { Decision } from './domain/store/decision-log.js';

/** Works for a project's queued runs until `ctx.signal` aborts. BullMQ loads on the first call. */
export const runWorker = async (ctx: Context, request: WorkerRequest) =>
  (await import('./app/queue/worker.js')).runWorker(ctx, request);
