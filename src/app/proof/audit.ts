// Has a second agent read the change against its task. No experiment can see wrong or partial code that comes
// with a real test, because seeing it takes an understanding of the task.
import { existsSync } from 'node:fs';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { runAgent } from '../../adapters/agents/index.js';
import { Copy } from '../../adapters/copy/copy.js';
import { fileDiffs } from '../../adapters/git/file-diffs.js';
import { agentUnavailable } from '../../domain/agents/fault.js';
import {
  afterAudit,
  dependsOnAudit,
  lacksEvidence,
  notAudited,
  readAuditAnswer,
} from '../../domain/proof/audit-answer.js';
import { auditPrompt } from '../../domain/proof/audit-prompt.js';
import { plainPath } from '../../domain/proof/file-roles.js';
import { gap, type Remark } from '../../domain/proof/remarks.js';
import { maskSecrets } from '../../domain/secrets.js';
import type { AuditAnswer } from '../../domain/shapes/audit.js';
import { digest, oneLine } from '../../domain/text.js';
import { underRunner } from '../beads/gate.js';
import type { Auditor } from './auditor.js';
import type { Evaluation } from './evaluation.js';
import { obstacleOf } from './observer.js';

/** The path from the project's root, if the file is in the project or the work deleted it. */
function projectPath({ paths }: Evaluation, copy: Copy, file: string): string | undefined {
  const path = relative(copy.root, resolve(copy.root, file));
  if (path === '' || path.startsWith('..') || isAbsolute(path)) return undefined;
  return paths.includes(plainPath(path)) || existsSync(join(copy.root, path)) ? plainPath(path) : undefined;
}

/**
 * Asks the auditor in a fresh copy of the project. A plain command cannot be held to reading, and the copy of
 * the experiments may hold what was built from emptied code.
 */
async function ask(evaluation: Evaluation, auditor: Auditor, prompt: string): Promise<AuditAnswer> {
  const { ctx, request, observer } = evaluation;
  const { name, agent } = auditor;
  ctx.progress(`Asking the auditor ${name} to read the change`);
  const folder = join(observer.scratch.path, 'audit');
  const copy = await Copy.make(observer.snapshots, folder, ctx, observer.first.leftOut);
  const reply = await runAgent(ctx, {
    ...auditor,
    prompt,
    access: 'read',
    cwd: copy.root,
    project: request.checkout.workspace.root,
    // INTENT_ATTEMPT keeps the auditor from approving work, and from starting an audit of its own.
    env: {
      INTENT_BEAD_ID: request.bead.id,
      INTENT_SESSION: request.session,
      INTENT_AGENT: name,
      INTENT_ATTEMPT: 'audit',
    },
  });
  auditor.onReply?.(prompt, reply);
  const failure = (what: string) =>
    agentUnavailable('agent_failed', `The agent ${name} ${what}.`, 'Try it by hand to see why.');
  if (reply.outOfMoney) throw failure("stopped at the run's limit of cost");
  if (reply.trouble) throw failure(reply.trouble);
  const words = maskSecrets(reply.answer, { ...ctx.env, ...agent.env });
  const answer = readAuditAnswer(words);
  if (!answer) throw failure(`did not answer with the JSON that was asked for, but with "${oneLine(words)}"`);
  const faults = answer.faults.map(({ problem, file, line }) => ({
    problem: problem.replaceAll(`${copy.root}/`, ''),
    file: file && projectPath(evaluation, copy, file),
    line,
  }));
  return { faults };
}

/**
 * The answer is kept, so that the same files get the same verdict on every route, and so that reporting again
 * neither costs money nor buys another opinion.
 */
async function answerOf(
  evaluation: Evaluation,
  auditor: Auditor,
  found: readonly Remark[],
): Promise<AuditAnswer> {
  const { request, observer, change } = evaluation;
  const diffs = await fileDiffs(observer.snapshots, change.entries);
  const doubts = found.filter(lacksEvidence).map(({ message }) => message);
  const subject = { ...request, change: diffs, shared: change.shared, doubts };
  const prompt = auditPrompt(subject, auditor.agent.instructions);
  const key = digest([auditor.agent, prompt, observer.first.tree]);
  const kept = observer.baselines.auditOf(key);
  if (kept) return kept;
  const answer = await ask(evaluation, auditor, prompt);
  observer.baselines.noteAudit(key, answer);
  return answer;
}

/**
 * Adds the auditor's findings to the others. An audit costs money, so it is made only for new work, and only
 * if its answer decides whether that work is verified.
 */
export async function withAudit(evaluation: Evaluation, found: Remark[]): Promise<Remark[]> {
  const { ctx, request, change } = evaluation;
  const { auditor, terms } = request;
  const isNewWork = !request.again && !terms.earlier && change.entries.length > 0;
  if (!isNewWork || !dependsOnAudit(found)) return found;
  if (terms.audit && underRunner(ctx))
    return [...found, gap('not_audited', 'The auditor reads the change only when you have finished.')];
  if (!auditor) return found;
  try {
    const answer = await answerOf(evaluation, auditor, found);
    return afterAudit(found, auditor.name, answer);
  } catch (error) {
    return [...found, notAudited(obstacleOf(ctx, error))];
  }
}
