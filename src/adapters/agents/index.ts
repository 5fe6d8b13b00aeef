import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { withoutOwnSecrets } from '../../domain/agents/environment.js';
import { agentUnavailable } from '../../domain/agents/fault.js';
import { statedUsage } from '../../domain/agents/stated-usage.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { splitUsageLines } from '../../domain/routing/closing-lines.js';
import { type Agent, PRESETS, type Team } from '../../domain/shapes/team.js';
import type { Measure } from '../../domain/shapes/usage.js';
import { MB } from '../files/read.js';
import { runProcess } from '../process/run.js';
import type { AgentCall, AgentReply } from './call.js';
import { RECIPES } from './presets/index.js';
import type { Launch, LaunchRequest } from './recipe.js';
import { lastLines, replyOf } from './reply.js';
import { TurnState } from './turn.js';

export type { AgentReply };

/** How long a preset may keep retrying its service. The limit is half the turn's timeout if that is less. */
const PATIENCE_MS = 5 * 60_000;

/** A preset, a list of arguments, or a shell command. */
type AgentLaunch = Launch | (Omit<Launch, 'argv'> & { command: string });

export function canBeLimited({ preset, command, limit_tools }: Agent): boolean {
  if (preset) return RECIPES[preset].limitsTools;
  return Array.isArray(command) && limit_tools !== undefined;
}

/**
 * False for a preset that is known never to report a measure. For a plain command this is true, since only
 * running it can tell.
 */
export function mayReport({ preset }: Agent, measure: Measure): boolean {
  return preset === undefined || RECIPES[preset].measures.includes(measure);
}

function requestOf(ctx: Context, call: AgentCall, scratch: string): LaunchRequest {
  const { agent, access, maxCost, project = call.cwd } = call;
  return { access, args: agent.args ?? [], scratch, project, maxCost, env: { ...ctx.env, ...agent.env } };
}

async function startOf({ name, agent, access }: AgentCall, request: LaunchRequest): Promise<AgentLaunch> {
  const { preset, command = [], args = [], limit_tools = [] } = agent;
  const tools = access !== 'read' && 'tools' in access ? access.tools : undefined;
  if (tools && !canBeLimited(agent))
    throw new IntentError(
      'agent_cannot_be_limited',
      `The agent ${name} cannot be limited to a list of tools.`,
      'Use the claude or opencode preset, or give its command `limit_tools` in .intent/config.yaml.',
    );
  if (preset) return RECIPES[preset].launch(request);
  if (typeof command === 'string') return { command };
  const limit = tools ? limit_tools.map((arg) => arg.replaceAll('{tools}', () => tools.join(','))) : [];
  return { argv: [...command, ...args, ...limit] };
}

async function runIn(ctx: Context, call: AgentCall, scratch: string): Promise<AgentReply> {
  const { agent, prompt, cwd, timeoutMs } = call;
  const request = requestOf(ctx, call, scratch);
  const start = await startOf(call, request);
  const briefFile = join(scratch, 'brief.md');
  for (const [path, text] of Object.entries({ ...start.files, [briefFile]: prompt }))
    writeFileSync(path, text);
  const program =
    'argv' in start
      ? { argv: start.argv.map((arg) => (arg === '{brief_file}' ? briefFile : arg)) }
      : { command: start.command };
  const env = {
    ...withoutOwnSecrets(ctx.env),
    ...start.env,
    ...agent.env,
    ...call.env,
    // Some tools take their folder from PWD rather than from the process.
    PWD: cwd,
    INTENT_BRIEF_FILE: briefFile,
  };
  const patienceMs = Math.min(PATIENCE_MS, timeoutMs / 2);
  const turn = agent.preset && new TurnState(RECIPES[agent.preset].reader(request), patienceMs);
  const run = await runProcess({
    ...program,
    cwd,
    env,
    input: prompt,
    timeoutMs,
    signal: AbortSignal.any([ctx.signal, turn?.stalled].filter((signal) => signal !== undefined)),
    // When Copilot is stopped, its launcher exits at once, and its child process writes the usage afterwards.
    awaitsChildren: true,
    maxOutput: 4 * MB,
    onOutput(chunk, stream) {
      turn?.add(chunk, stream);
      call.onOutput?.(chunk);
    },
  });
  turn?.end(run.exit, lastLines(run.stderr));
  const output = splitUsageLines(run.stdout, run.timedOut || run.aborted);
  call.onUsage?.(turn ? { usage: turn.usage(), problems: [] } : statedUsage(output.usage));
  if (run.aborted && ctx.signal?.aborted)
    throw agentUnavailable('interrupted', 'The agent was interrupted.', 'Run the command again.');
  return replyOf(call, { ...run, stdout: output.rest }, turn, { ...ctx.env, ...env });
}

/** Runs an agent once. Throws with exit 69 if it fails for a reason other than its task. */
export async function runAgent(ctx: Context, call: AgentCall): Promise<AgentReply> {
  const scratch = mkdtempSync(join(tmpdir(), 'intent-agent-'));
  try {
    return await runIn(ctx, call, scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

export async function isInstalled(ctx: Context, program: string): Promise<boolean> {
  const { default: which } = await import('which');
  return (await which(program, { nothrow: true, path: ctx.env.PATH ?? ctx.env.Path ?? '' })) !== null;
}

/**
 * The agent to use when none is named: the config's `agent`, or else the first of its `agents`, or else the
 * only preset that is installed. The auditor is passed over, unless it is a preset and no other agent is defined.
 */
export async function defaultAgent(ctx: Context, team: Team): Promise<string> {
  const names = Object.keys(team.agents);
  const configured =
    team.agent ?? names.find((name) => name !== team.auditor) ?? PRESETS.find((name) => names.includes(name));
  if (configured) return configured;
  const found = await Promise.all(PRESETS.map((preset) => isInstalled(ctx, preset)));
  const installed = PRESETS.filter((_preset, index) => found[index]);
  // AWS also has a tool called `copilot`, so that name counts only if no other preset is installed.
  const [only, another] =
    installed.length > 1 ? installed.filter((preset) => preset !== 'copilot') : installed;
  if (only && !another) return only;
  throw new IntentError(
    'agent_required',
    installed.length > 0
      ? `Several agents are installed: ${installed.join(', ')}.`
      : 'No agent is configured or installed.',
    `Choose one with --agent ${PRESETS.join('|')} or --agent-command, or set \`agent\` in .intent/config.yaml.`,
  );
}
