// Works out how an agent's process ended, and whether a failure counts against the bead.
import { stripVTControlCharacters } from 'node:util';
import { type AgentFault, agentFaultError, agentUnavailable } from '../../domain/agents/fault.js';
import type { Env } from '../../domain/context.js';
import { maskSecrets } from '../../domain/secrets.js';
import { oneLine } from '../../domain/text.js';
import { ending } from '../checks/environment.js';
import type { ProcessResult } from '../process/run.js';
import type { AgentCall, AgentReply } from './call.js';
import { RECIPES } from './presets/index.js';
import type { TurnState } from './turn.js';
import { commandFault, kindOfWords } from './wording.js';

const NOT_FOUND_EXITS = [126, 127, 9009];

export function lastLines(text: string): string {
  const lines = text.trim().split('\n').slice(-5);
  return stripVTControlCharacters(lines.join('\n').slice(-2000));
}

function missing({ name, agent }: AgentCall, said: string) {
  const fix = agent.preset ? `Install it with \`${RECIPES[agent.preset].install}\`.` : 'Correct its command.';
  return agentUnavailable('agent_missing', `The agent ${name} cannot be started${said && `: ${said}`}.`, fix);
}

/**
 * The fault that made a preset's turn fail, or undefined if the failure counts against the bead. It does so
 * only if the model was working and the tool reported no problem with itself or its service.
 */
function presetFault(
  call: AgentCall,
  run: ProcessResult,
  turn: TurnState,
  said: string,
): AgentFault | undefined {
  const { failure, retry, replied } = turn;
  const stopped = run.timedOut || run.aborted;
  if (stopped && retry) return retry;
  if (failure) return failure.kind === 'work' ? undefined : { ...failure, kind: failure.kind };
  if (replied) return undefined;
  if (stopped) return { kind: 'outage', message: `Its model said nothing in ${call.timeoutMs / 1000} s.` };
  return { kind: kindOfWords(said) ?? 'other', message: `It ${ending(run)}. ${said}` };
}

/**
 * Turns a finished process into the agent's reply. Throws with exit 69 if it failed for a reason other than
 * the bead. `turn` is given only for a preset.
 */
export function replyOf(
  call: AgentCall,
  run: ProcessResult,
  turn: TurnState | undefined,
  env: Env,
): AgentReply {
  if (turn?.outOfMoney) return { answer: '', timedOut: false, outOfMoney: true };
  const stopped = run.timedOut || run.aborted;
  // Exit 0 is not enough, since a preset may also exit 0 when a signal stops it.
  const unfinished = turn && (stopped || turn.failure);
  if ((run.exit === 0 || turn?.finished) && !unfinished)
    return { answer: turn ? turn.answer : run.stdout, timedOut: false };

  const said = maskSecrets(turn?.failure?.message ?? (lastLines(run.stderr) || lastLines(run.stdout)), env);
  const neverRan = run.exit === null ? !run.signal && !stopped : NOT_FOUND_EXITS.includes(run.exit);
  if (run.missing || neverRan) throw missing(call, oneLine(said));

  const fault = turn
    ? presetFault(call, run, turn, said)
    : !stopped && commandFault(run.exit, said, call.prompt);
  if (fault) throw agentFaultError(call.name, { ...fault, message: maskSecrets(fault.message, env) });

  const how = run.timedOut ? `was stopped after ${call.timeoutMs / 1000} s` : ending(run);
  return { answer: '', trouble: said ? `${how}: ${oneLine(said, 400)}` : how, timedOut: run.timedOut };
}
