import { unknownName } from '../errors.js';
import { type Agent, PRESETS, type Team, TERMINAL_SIGNAL } from '../shapes/team.js';
import { unique } from '../text.js';

export const agentNames = (team: Team): string[] => unique([...Object.keys(team.agents), ...PRESETS]);

/**
 * Looks up an agent by name. A preset's name works without any config, and a configured agent that is named
 * after a preset uses that preset by default.
 */
export function agentIn(team: Team, name: string): Agent {
  const own = Object.hasOwn(team.agents, name) ? team.agents[name] : undefined;
  const preset = PRESETS.find((known) => known === name.toLowerCase());
  if (!own && !preset) throw unknownName('agent', name, agentNames(team));
  return own?.command ? own : { preset, ...own };
}

export const escalationOf = (team: Team, name: string): Agent['escalate'] => team.agents[name]?.escalate;

/** An agent, and each stronger one that may take over from it in turn. It ends before a name would repeat. */
export function chainFrom(team: Team, first: string): string[] {
  const chain: string[] = [];
  let name: string | undefined = first;
  while (name !== undefined && !chain.includes(name)) {
    chain.push(name);
    name = escalationOf(team, name)?.to;
  }
  return chain;
}

/**
 * The agents that can come to work on a bead, by starting it, by a handoff or a signal, or by taking it over.
 */
export function agentsAtWork(team: Team): string[] {
  const starters = team.agent === undefined ? [] : chainFrom(team, team.agent);
  const names = new Set([...starters, ...team.routing.handlers.map(({ target }) => target)]);
  for (const name of names) {
    const { handoff, terminal } = agentIn(team, name);
    if (handoff !== undefined && !terminal) names.add(handoff);
  }
  return [...names];
}

export interface TeamProblem {
  path: (string | number)[];
  expected: string;
  received: string;
}

/** What is wrong with the links between agents and handlers. */
export function teamProblems(team: Team): TeamProblem[] {
  const problems: TeamProblem[] = [];
  const among = (known: string[], what: string, value: string | undefined, ...path: TeamProblem['path']) => {
    if (value === undefined || known.includes(value)) return;
    problems.push({ path, expected: `${what} (${known.join(', ')})`, received: `"${value}"` });
  };
  const names = agentNames(team);
  among(names, 'an agent', team.agent, 'agent');
  among(names, 'an agent', team.auditor, 'auditor');
  for (const [name, given] of Object.entries(team.agents)) {
    among(names, 'an agent', given.handoff, 'agents', name, 'handoff');
    among(names, 'an agent', given.escalate?.to, 'agents', name, 'escalate', 'to');
    const chain = chainFrom(team, name);
    if (escalationOf(team, chain.at(-1) ?? name)?.to === name)
      problems.push({
        path: ['agents', name, 'escalate', 'to'],
        expected: 'an agent that does not lead back here',
        received: `the circle ${[...chain, name].join(' → ')}`,
      });
    const { preset, command, args, limit_tools } = agentIn(team, name);
    const path = ['agents', name];
    const hasExactlyOne = Boolean(preset) !== Boolean(command);
    if (!hasExactlyOne)
      problems.push({ path, expected: 'a preset or a command', received: preset ? 'both' : 'neither' });
    if (typeof command === 'string' && (args || limit_tools))
      problems.push({
        path: [...path, 'command'],
        expected: 'a list, to take arguments',
        received: 'a string',
      });
  }
  const ids = team.routing.handlers.map(({ id }) => id);
  team.routing.handlers.forEach(({ id, signals, target }, index) => {
    const path = ['routing', 'handlers', index];
    among(names, 'an agent', target, ...path, 'target');
    if (ids.indexOf(id) !== index)
      problems.push({ path: [...path, 'id'], expected: 'unique', received: `"${id}" again` });
    if (signals.some((signal) => signal.toLowerCase() === TERMINAL_SIGNAL))
      problems.push({
        path: [...path, 'signals'],
        expected: 'other names',
        received: `the reserved "${TERMINAL_SIGNAL}"`,
      });
  });
  team.routing.priority.forEach((id, index) => among(ids, 'a handler id', id, 'routing', 'priority', index));
  return problems;
}
