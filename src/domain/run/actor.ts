/**
 * The actor under which a run claims beads. The actor of its reports is this, a colon and the agent's name.
 */
export const RUNNER = 'run';

/** The agent in the actor of a report that the runner made. Undefined for anyone else's report. */
export const agentOfActor = (actor: string) =>
  actor.startsWith(`${RUNNER}:`) ? actor.slice(RUNNER.length + 1) : undefined;
