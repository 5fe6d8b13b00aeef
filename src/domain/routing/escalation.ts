// A bead that an agent keeps failing goes to the stronger agent that the config names for it.
import type { AttemptOrder } from '../shapes/attempt.js';
import type { Agent, Team } from '../shapes/team.js';
import { chainFrom, escalationOf } from './team.js';

export interface AttemptHistory {
  /** The agent that started each failed attempt since the bead last passed, oldest first. */
  failedBy: readonly string[];
  /** How many attempts this run has made at the bead, and how many it may make. */
  attempts: number;
  maxAttempts: number;
}

/**
 * A copy of the team in which `strong` starts the bead. Handoffs and signals to the agents that it has
 * replaced go to it instead.
 */
function ledBy(team: Team, strong: string, replaced: readonly string[]): Team {
  const standIn = (name: string) => (replaced.includes(name) ? strong : name);
  const agents: Record<string, Agent> = {};
  for (const [name, agent] of Object.entries(team.agents)) {
    // The stronger agent's own handoff is left alone, since it may be meant to pass work to a weaker agent.
    if (agent.handoff === undefined || name === strong) agents[name] = agent;
    else agents[name] = { ...agent, handoff: standIn(agent.handoff) };
  }
  const handlers = team.routing.handlers.map((handler) => ({ ...handler, target: standIn(handler.target) }));
  return { agent: strong, agents, routing: { ...team.routing, handlers } };
}

/** The position, in the chain of ever stronger agents, of the one that is to make the next attempt. */
function levelFor(
  team: Team,
  chain: readonly string[],
  { failedBy, attempts, maxAttempts }: AttemptHistory,
): number {
  const reached = chain.findLastIndex((name) => failedBy.includes(name));
  const name = chain[reached];
  const escalation = name === undefined ? undefined : escalationOf(team, name);
  if (!escalation) return Math.max(reached, 0);
  const failures = failedBy.filter((each) => each === name).length;
  const stronger = chain.length - 1 - reached;
  // Escalate early if the run has no more attempts left than there are stronger agents, so that each of them
  // gets one.
  const isLastChance = attempts > 0 && maxAttempts - attempts <= stronger;
  return failures >= escalation.after || isLastChance ? reached + 1 : reached;
}

/** The team for a bead's next attempt. */
export function teamFor(team: Team, history: AttemptHistory): Pick<AttemptOrder, 'team' | 'takeover'> {
  // A queued run may leave the choice of the first agent to its workers. In that case, start from the agent
  // that failed first.
  const first = team.agent ?? history.failedBy[0];
  const chain = first === undefined ? [] : chainFrom(team, first);
  const level = levelFor(team, chain, history);
  const replaced = chain.slice(0, level);
  const strong = chain[level];
  const from = replaced.at(-1);
  if (strong === undefined || from === undefined) return { team };
  const after = history.failedBy.filter((name) => name === from).length;
  return { team: ledBy(team, strong, replaced), takeover: { from, after } };
}
