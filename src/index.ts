import type { WorkerRequest } from './app/queue/worker.js';
import type { Context } from './domain/context.js';

export { type Additions, addToBead, fileBead, releaseOwnClaim } from './app/replan/agent-edits.js';
export * from './app/review/approve.js';
export { type AgentChoice, askAgent, type Question as AgentQuestion } from './app/agents/ask.js';
export { type BeadList, syncBeads } from './app/beads/sync.js';
export * from './app/proof/check-bead.js';
export { releaseBead } from './app/beads/claim.js';
export {
  awaitDecision,
  type DecisionQuestion,
  decisionStats,
  listDecisions,
  requestDecision,
  resolveDecision,
  showDecision,
} from './app/decisions/index.js';
export * from './app/doctor/index.js';
export * from './app/replan/edit.js';
export * from './app/export/index.js';
export * from './app/quality/fix.js';
export * from './app/beads/history.js';
export * from './app/import/index.js';
export * from './app/init/index.js';
export * from './app/interview/index.js';
export * from './app/beads/next.js';
export { primeAgent, type Primer } from './app/agents/prime.js';
export * from './app/beads/progress.js';
export type { WorkerRequest };
export * from './app/quality/score.js';
export * from './app/regenerate/index.js';
export { rejectBead, type Reopened } from './app/review/reject.js';
export * from './app/replan/remove.js';
export * from './app/beads/report.js';
export { type Restored, restoreSnapshot } from './app/store/restore.js';
export * from './app/review/revert.js';
export { type BeadDiff, beadDiff, type FileDiff, type WorkDiff } from './app/review/diff.js';
export * from './app/review/index.js';
export * from './app/run/index.js';
export { scanCodebase, type ScanResult } from './app/scan/index.js';
export type { BeadRef } from './app/store/session.js';
export { showBead } from './app/beads/show.js';
export * from './app/replan/split.js';
export * from './app/beads/status.js';
export * from './app/chat/triage.js';
export * from './app/store/validate.js';
export * from './app/verify/index.js';
export * from './app/quality/waive.js';
export type { Context };
export type { Decision } from './domain/store/decision-log.js';
export type { BeadEdit } from './domain/replan/edit.js';
export { EXIT, type ExitCode, IntentError, type Problem } from './domain/errors.js';
export { type Finding, type Quality, scoreBead } from './domain/quality/index.js';
export type { Attention } from './domain/review/attention.js';
export { reviewMarkdown } from './domain/review/markdown.js';
export type { Review, ReviewedBead } from './domain/review/review.js';
export { type ClosingLines, readClosingLines } from './domain/routing/closing-lines.js';
export * from './domain/routing/registry.js';
export * from './domain/routing/workflow.js';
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
export type { Bead } from './domain/beads/state.js';

/** Works for a project's queued runs until `ctx.signal` aborts. BullMQ loads on the first call. */
export const runWorker = async (ctx: Context, request: WorkerRequest) =>
  (await import('./app/queue/worker.js')).runWorker(ctx, request);
