import { defaultAgent, runAgent } from '../../adapters/agents/index.js';
import { readConfig } from '../../adapters/store/config-file.js';
import { locate } from '../../adapters/store/workspace.js';
import { agentUnavailable } from '../../domain/agents/fault.js';
import type { Context } from '../../domain/context.js';
import { agentIn } from '../../domain/routing/team.js';
import type { Team } from '../../domain/shapes/team.js';

/** How a caller chooses an agent. If neither field is set, the config or the PATH decides. */
export interface AgentChoice {
  agent?: string;
  /** A shell command to run as the agent. If `agent` is set too, it replaces that agent's program. */
  agent_command?: string;
}

export const namesAgent = (choice: AgentChoice) => (choice.agent ?? choice.agent_command) !== undefined;

/** The team with its auditor under another name too, for when the program under `name` is to be replaced. */
function withAuditorApart(team: Team, name: string): Team {
  if (team.auditor !== name) return team;
  const auditor = `${name}-auditor`;
  return { ...team, auditor, agents: { ...team.agents, [auditor]: agentIn(team, name) } };
}

/** Returns the team with the chosen agent as the first one to work. */
export function teamLedBy({ agent, auditor, agents, routing }: Team, choice: AgentChoice): Team {
  const { agent_command: command } = choice;
  const name = choice.agent || (command ? (agent ?? 'command') : agent);
  if (name === undefined) return { auditor, agents, routing };
  if (command) {
    const { instructions, handoff, terminal, escalate } = agents[name] ?? {};
    const team = withAuditorApart({ agent: name, auditor, agents, routing }, name);
    return {
      ...team,
      agents: { ...team.agents, [name]: { command, instructions, handoff, terminal, escalate } },
    };
  }
  agentIn({ agents, routing }, name);
  return { agent: name, auditor, agents, routing };
}

export interface Question extends AgentChoice {
  prompt: string;
  /** The only tools that the agent may use. If this is left out, a preset agent may only read the project. */
  tools?: string[];
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** Puts one question to an agent, and gives its final answer. */
export async function askAgent(ctx: Context, question: Question): Promise<{ answer: string }> {
  const workspace = locate(ctx);
  const config = await readConfig(workspace);
  const team = teamLedBy(config, question);
  const name = await defaultAgent(ctx, team);
  const { prompt, tools, timeoutMs = config.run.agent_timeout_s * 1000, signal = ctx.signal } = question;
  const { answer, trouble } = await runAgent(
    { ...ctx, signal },
    {
      name,
      agent: agentIn(team, name),
      prompt,
      access: tools ? { tools } : 'read',
      cwd: workspace.root,
      timeoutMs,
    },
  );
  if (trouble)
    throw agentUnavailable('agent_failed', `The agent ${name} ${trouble}`, 'Try it by hand to see why.');
  return { answer };
}
