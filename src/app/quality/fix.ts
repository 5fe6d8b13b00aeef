import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { listProjectFiles } from '../../adapters/scan/index.js';
import { objectIn } from '../../domain/agents/json-reply.js';
import type { Context } from '../../domain/context.js';
import { questionsPrompt, vetAnswers } from '../../domain/quality/fix/from-agent.js';
import { type Fix, type FixInput, type FixQuestion, planFixes } from '../../domain/quality/fix/index.js';
import { unrunnable } from '../../domain/interview/build-spec.js';
import { isFields } from '../../domain/interview/conform.js';
import { inSpecOrder } from '../../domain/beads/order.js';
import { type AgentChoice, askAgent, namesAgent } from '../agents/ask.js';
import { type QualityReport, scoreSession } from './score.js';
import { currentCodebase } from '../scan/index.js';
import { openSession, reviseBeads, type Session, specOf, withBeads } from '../store/session.js';

export interface FixRequest extends AgentChoice {
  session: string;
  /** By the keys of earlier `questions`. */
  answers?: unknown;
  /** Set when an agent gives the answers. They are then vetted, as those of `agent` are. */
  from_agent?: boolean;
  dry_run?: boolean;
}

export interface FixResult extends QualityReport {
  dry_run: boolean;
  fixed: Fix[];
  /** What could not be worked out. */
  questions: FixQuestion[];
  warnings: string[];
}

async function agentsAnswers(ctx: Context, choice: AgentChoice, input: FixInput) {
  const { questions } = planFixes(input);
  if (questions.length === 0) return { kept: {}, warnings: [] };
  ctx.progress('Asking the agent about what is left.');
  const proposed = objectIn(
    (await askAgent(ctx, { ...choice, prompt: questionsPrompt(questions, input.beads) })).answer,
  );
  return proposed
    ? vetAnswers(proposed, input)
    : { kept: {}, warnings: ["The agent's answer holds no JSON object."] };
}

/** Gives each gated bead the check that can be worked out for it, and asks about the rest. */
export async function fixQuality(ctx: Context, request: FixRequest): Promise<FixResult> {
  const session = await withBeads(ctx, await openSession(ctx, request.session));
  const spec = await specOf(ctx, session);
  const { root } = session.workspace;
  const codebase = await currentCodebase(root, spec);
  const tree = await listProjectFiles(root);
  let { answers } = request;
  const inputFor = (state: Session): FixInput => ({
    state,
    spec,
    codebase,
    tree,
    answers,
    beads: inSpecOrder(state, spec),
    exists: (path) => existsSync(join(root, path)),
  });
  let warnings: string[] = [];
  if (request.from_agent && isFields(answers)) {
    ({ kept: answers, warnings } = vetAnswers(answers, inputFor(session)));
  } else if (namesAgent(request)) {
    const proposed = await agentsAnswers(ctx, request, inputFor(session));
    [answers, warnings] = [{ ...proposed.kept, ...(answers as object) }, proposed.warnings];
  }
  let plan = planFixes(inputFor(session));
  if (!request.dry_run && plan.revised.length > 0)
    await reviseBeads(ctx, session, (current) =>
      (plan = planFixes(inputFor(current))).revised.map((bead) => ({ bead })),
    );
  const added = plan.revised.flatMap(({ checks }) => checks);
  const kinds = new Set(added.filter((check) => !('imports' in check)).map(({ kind }) => kind));
  warnings.push(...unrunnable(spec, kinds).map((lack) => `.intent/session-${session.name}.cue: ${lack}`));
  return {
    ...(await scoreSession(ctx, session.name)),
    ...{ dry_run: request.dry_run ?? false, fixed: plan.fixes, questions: plan.questions },
    warnings,
  };
}
