// Runs the auditor's turn, and reads its answer.
import { existsSync } from 'node:fs';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { runAgent } from '../../adapters/agents/index.js';
import { Copy } from '../../adapters/copy/copy.js';
import { readAuditAnswer } from '../../domain/proof/audit-answer.js';
import { plainPath } from '../../domain/proof/file-roles.js';
import { stoppedAtLimit } from '../../domain/run/budget.js';
import { maskSecrets } from '../../domain/secrets.js';
import type { AuditAnswer } from '../../domain/shapes/audit.js';
import { oneLine } from '../../domain/text.js';
import type { Auditor } from './auditor.js';
import type { Evaluation } from './evaluation.js';

/** Thrown when the auditor had its turn, and gave no answer that can be used. */
export class NoAnswer extends Error {}

/** The path from the project's root, if the file is in the project or the work deleted it. */
function projectPath({ paths }: Evaluation, copy: Copy, file: string): string | undefined {
  const path = plainPath(relative(copy.root, resolve(copy.root, file)));
  if (path === '' || path.startsWith('..') || isAbsolute(path)) return undefined;
  return paths.includes(path) || existsSync(join(copy.root, path)) ? path : undefined;
}

/**
 * Asks the auditor in a fresh copy of the project. A plain command cannot be held to reading, and the copy of
 * the experiments may hold what was built from emptied code.
 */
export async function askAuditor(
  evaluation: Evaluation,
  auditor: Auditor,
  prompt: string,
): Promise<AuditAnswer> {
  const { ctx, request, observer } = evaluation;
  const { name, agent } = auditor;
  ctx.progress(`Asking the auditor ${name} to read the change`);
  const folder = join(observer.scratch.path, 'audit');
  const copy = await Copy.make(observer.snapshots, folder, ctx, observer.first.leftOut);
  const { cwd, now, progress, signal } = ctx;
  const reply = await runAgent(
    { cwd, now, progress, signal, env: copy.env },
    {
      ...auditor,
      prompt,
      access: 'read',
      cwd: copy.root,
      project: request.checkout.workspace.root,
      env: {
        INTENT_BEAD_ID: request.bead.id,
        INTENT_SESSION: request.session,
        INTENT_AGENT: name,
        // This keeps the auditor from approving work, and from starting an audit of its own.
        INTENT_ATTEMPT: 'audit',
      },
    },
  );
  auditor.onReply?.(prompt, reply);
  if (reply.outOfMoney) throw stoppedAtLimit(name);
  if (reply.trouble) throw new NoAnswer(`The agent ${name} ${reply.trouble}`);

  const cleaned = (text: string) =>
    maskSecrets(text.replaceAll(`${copy.root}/`, ''), { ...ctx.env, ...agent.env });
  const answer = readAuditAnswer(reply.answer);
  if (!answer) {
    const said = oneLine(cleaned(reply.answer));
    throw new NoAnswer(
      `The agent ${name} did not answer with the JSON that was asked for, but with "${said}".`,
    );
  }
  const faults = answer.faults.map(({ problem, file, line }) => ({
    problem: cleaned(problem),
    file: file && projectPath(evaluation, copy, file),
    line,
  }));
  return { faults };
}
