import type { AgentCall, AgentReply } from '../../adapters/agents/call.js';
import { agentIn } from '../../domain/routing/team.js';
import type { Team } from '../../domain/shapes/team.js';

/** The agent that audits work. A run also sets the fields that limit its cost and record its turn. */
export interface Auditor extends Pick<AgentCall, 'name' | 'agent' | 'timeoutMs' | 'maxCost' | 'onUsage'> {
  /** True to throw if the agent cannot be used, so that a run pauses or stops. Otherwise the work is doubted. */
  haltsRun?: boolean;
  onReply?(prompt: string, reply: AgentReply): void;
}

/** Undefined if the team has no auditor. */
export function auditorOf(team: Team, timeoutS: number): Auditor | undefined {
  const { auditor: name } = team;
  return name === undefined ? undefined : { name, agent: agentIn(team, name), timeoutMs: timeoutS * 1000 };
}
