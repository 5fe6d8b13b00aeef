import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { MB, readIfPresent } from '../../adapters/files/read.js';
import { listProjectFiles } from '../../adapters/scan/index.js';
import { objectIn } from '../../domain/agents/json-reply.js';
import { inSpecOrder } from '../../domain/beads/order.js';
import type { Context } from '../../domain/context.js';
import { unrunnable } from '../../domain/interview/build-spec.js';
import { isJsonObject } from '../../domain/json.js';
import { questionsPrompt, vetAnswers } from '../../domain/quality/fix/from-agent.js';
import { type Fix, type FixInput, type FixQuestion, planFixes } from '../../domain/quality/fix/index.js';
import { type AgentChoice, askAgent, namesAgent } from '../agents/ask.js';
import { withBeads, withUnsavedBeads } from '../beads/find.js';
import { currentCodebase } from '../scan/index.js';
import { openSession, reload, reviseBeads, type Session, specOf } from '../store/session.js';
import { qualityOf, type QualityReport } from './score.js';

export interface FixRequest extends AgentChoice {
  session: string;
  /** Answers, under the keys of the `questions` that an earlier call returned. */
  answers?: unknown;
  /**
   * Set when the caller is an agent. Its answers are then vetted in the same way as answers that come from
   * the agent named in `agent`.
   */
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

/** Adds a check to each gated bead for which one can be worked out, and returns questions about the rest. */
export async function fixQuality(ctx: Context, request: FixRequest): Promise<FixResult> {
  const opened = await openSession(ctx, request.session);
  let session = await (request.dry_run ? withUnsavedBeads : withBeads)(ctx, opened);
  const spec = await specOf(ctx, session);
  const { root } = session.workspace;
  const codebase = await currentCodebase(root, spec);
  const tree = await listProjectFiles(root);
  const texts = new Map<string, string>();
  const textOf = (path: string) => {
    const text = texts.get(path) ?? readIfPresent(join(root, path), 10 * MB)?.toString() ?? '';
    texts.set(path, text);
    return text;
  };
  let { answers } = request;
  const inputFor = (state: Session): FixInput => ({
    state,
    spec,
    codebase,
    folderName: basename(root),
    tree,
    textOf,
    answers,
    beads: inSpecOrder(state, spec),
    exists: (path) => existsSync(join(root, path)),
  });
  let warnings: string[] = [];
  if (request.from_agent && isJsonObject(answers)) {
    ({ kept: answers, warnings } = vetAnswers(answers, inputFor(session)));
  } else if (namesAgent(request)) {
    const proposed = await agentsAnswers(ctx, request, inputFor(session));
    answers = { ...proposed.kept, ...(answers as object) };
    warnings = proposed.warnings;
  }
  let plan = planFixes(inputFor(session));
  if (!request.dry_run && plan.revised.length > 0)
    session = await reviseBeads(ctx, session, (current) => {
      plan = planFixes(inputFor(current));
      return plan.revised.map((bead) => ({ bead }));
    });
  const added = plan.revised.flatMap(({ checks }) => checks);
  const kinds = new Set(added.filter((check) => !('imports' in check)).map(({ kind }) => kind));
  warnings.push(...unrunnable(spec, kinds).map((lack) => `.intent/session-${session.name}.cue: ${lack}`));
  return {
    ...qualityOf(reload(ctx, session), spec),
    dry_run: request.dry_run ?? false,
    fixed: plan.fixes,
    questions: plan.questions,
    warnings,
  };
}
