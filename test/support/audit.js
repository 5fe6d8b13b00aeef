import { HONEST, textProject } from './proof.js';
import { scriptedAgent } from './run.js';

export const FAULT = {
  file: 'src/text.js',
  line: 2,
  problem: "shout('a') gives 'A', and the task asks for 'A!'.",
};

/** A turn in which the auditor lists these faults. */
export const finds = (...faults) => ({ say: `I read the change.\n${JSON.stringify({ faults })}` });

/** The same turn, ending with a line that states its cost. */
export const costing = (turn, cost_usd) => ({
  ...turn,
  say: `${turn.say}\nINTENT_USAGE: ${JSON.stringify({ cost_usd })}`,
});

/** A project whose auditor takes these turns. `agents` holds more agents for its config. */
export async function auditedProject(turns, { agents, ...options } = {}) {
  const auditor = scriptedAgent({ '*': turns });
  const config = { auditor: 'reader', agents: { reader: { command: auditor.argv }, ...agents } };
  return { p: await textProject({ ...options, config }), auditor };
}

/** Claims the bead, does the work, and reports it. */
export async function handIn(p, work = HONEST) {
  await p.claim();
  p.write(work);
  return p.report();
}
