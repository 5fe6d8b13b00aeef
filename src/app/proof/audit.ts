// Has a second agent read the change against its task. No experiment can see wrong or partial code that comes
// with a real test, because seeing it takes an understanding of the task.
import { fileDiffs } from '../../adapters/git/file-diffs.js';
import type { Context } from '../../domain/context.js';
import { afterAudit, dependsOnAudit, notAudited } from '../../domain/proof/audit-answer.js';
import { auditPrompt } from '../../domain/proof/audit-prompt.js';
import { gap, type Remark } from '../../domain/proof/remarks.js';
import type { AuditAnswer } from '../../domain/shapes/audit.js';
import { digest } from '../../domain/text.js';
import { underRunner } from '../beads/gate.js';
import { askAuditor, NoAnswer } from './ask-auditor.js';
import type { Auditor } from './auditor.js';
import type { Evaluation } from './evaluation.js';
import { obstacleOf } from './observer.js';
import type { VerdictRequest } from './request.js';

/**
 * The answer is kept by task and files. So every route gives the same verdict, and reporting the same work
 * again neither costs money nor buys another opinion.
 */
async function answerOf(
  evaluation: Evaluation,
  auditor: Auditor,
  found: readonly Remark[],
): Promise<AuditAnswer> {
  const { request, observer, change } = evaluation;
  const { bead, terms } = request;
  const key = digest([
    auditor.agent,
    bead,
    terms.audit?.decisions,
    terms.audit?.rejections,
    observer.first.tree,
  ]);
  const kept = observer.baselines.auditOf(key);
  if (kept) return kept;
  const subject = {
    ...request,
    change: await fileDiffs(observer.snapshots, change.entries),
    shared: change.shared,
    doubts: found.filter(({ isAuditable }) => isAuditable).map(({ message }) => message),
  };
  const answer = await askAuditor(evaluation, auditor, auditPrompt(subject, auditor.agent.instructions));
  observer.baselines.noteAudit(key, answer);
  return answer;
}

/**
 * Adds the auditor's findings to the others. An audit costs money, so it is made only for new work, and only
 * if its answer decides whether that work is verified. `evaluation` is text if it says why there is none.
 */
export async function withAudit(
  ctx: Context,
  request: VerdictRequest,
  evaluation: Evaluation | string,
  found: Remark[],
): Promise<Remark[]> {
  const { auditor, terms, again, recorded } = request;
  if (!terms.audit || again || !dependsOnAudit(found)) return found;
  if (typeof evaluation === 'string') return [...found, notAudited(evaluation)];
  const { entries, shared } = evaluation.change;
  if (entries.length === 0) return found;
  // A change that may be other work's is no ground for settling a doubt about this bead.
  if (shared && found.some(({ isAuditable }) => isAuditable)) return found;
  if (underRunner(ctx) && !recorded)
    return [...found, gap('audit_pending', 'The auditor reads the change only when you have finished.')];
  if (!auditor) return [...found, notAudited('the auditor cannot be started from here.')];
  try {
    return afterAudit(found, auditor.name, await answerOf(evaluation, auditor, found));
  } catch (error) {
    if (auditor.haltsRun && !(error instanceof NoAnswer)) throw error;
    return [...found, notAudited(error instanceof NoAnswer ? error.message : obstacleOf(ctx, error))];
  }
}
