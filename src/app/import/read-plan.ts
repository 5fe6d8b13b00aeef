import { isAbsolute, relative, resolve, sep } from 'node:path';
import { readPage, readPlan, type ReadPlan } from '../../adapters/import/index.js';
import { locate } from '../../adapters/store/workspace.js';
import { objectIn } from '../../domain/agents/json-reply.js';
import type { Context } from '../../domain/context.js';
import { EXIT, IntentError } from '../../domain/errors.js';
import { cuttingPrompt, tasksFromAgent } from '../../domain/import/from-agent.js';
import type { Codebase } from '../../domain/shapes/spec.js';
import { askAgent, namesAgent } from '../agents/ask.js';
import type { ImportInput } from './input.js';

export interface PlanWithCommands {
  plan: ReadPlan;
  /** The commands that an agent took word for word from the page. */
  commands: string[];
}

/**
 * Makes the plan's paths relative to the project's root. Paths outside the project are dropped, since they
 * would be of no use in another checkout.
 */
function withProjectPaths(plan: ReadPlan, root: string): ReadPlan {
  const inProject = (path: string) => {
    const inside = relative(root, path);
    return inside.startsWith(`..${sep}`) || isAbsolute(inside) ? undefined : inside.replaceAll(sep, '/');
  };
  return {
    ...plan,
    documents: plan.documents.flatMap((path) => inProject(path) ?? []),
    references: plan.references.map((each) => ({ ...each, path: each.path && inProject(each.path) })),
  };
}

function unusableAnswer(problem: string): IntentError {
  const fix = 'Nothing was imported. Try again, or list the work under a "Steps" heading.';
  return new IntentError(
    'bad_agent_answer',
    `The agent's answer cannot be used: ${problem}`,
    fix,
    EXIT.failed,
  );
}

async function cutByAgent(ctx: Context, input: ImportInput, page: string, codebase: Codebase) {
  const prompt = cuttingPrompt(page, codebase);
  ctx.progress('Asking the agent to cut the document into beads.');
  const { answer } = await askAgent(ctx, { agent: input.agent, agent_command: input.agent_command, prompt });
  const reply = objectIn(answer);
  if (!reply) throw unusableAnswer('it holds no JSON object.');
  try {
    return tasksFromAgent(reply.behaviors ?? reply.behaviours ?? [], page, input.acceptCommands ?? false);
  } catch (error) {
    throw error instanceof IntentError ? unusableAnswer(error.message) : error;
  }
}

async function read(ctx: Context, input: ImportInput, codebase: Codebase): Promise<PlanWithCommands> {
  const { text, behaviors } = input;
  const source = { path: text === undefined ? resolve(ctx.cwd, input.path) : input.path, text };
  const isCut = behaviors !== undefined || namesAgent(input);
  const page = isCut ? readPage(source) : undefined;
  if (!page) {
    const plan = await readPlan(source, input.format);
    if (isCut) plan.warnings.push('The plan lists its own tasks, so no agent cut it.');
    return { plan, commands: [] };
  }
  const { tasks, commands } =
    behaviors === undefined
      ? await cutByAgent(ctx, input, page.text, codebase)
      : tasksFromAgent(behaviors, page.text, input.acceptCommands ?? false);
  return { plan: { ...page.plan, tasks }, commands };
}

/**
 * Reads the plan to import. Its tasks are those that it lists, or those that an agent draws from its prose.
 */
export async function planFor(
  ctx: Context,
  input: ImportInput,
  codebase: Codebase,
): Promise<PlanWithCommands> {
  const { plan, commands } = await read(ctx, input, codebase);
  return { plan: withProjectPaths(plan, locate(ctx).root), commands };
}
