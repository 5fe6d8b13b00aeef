import { EXIT, IntentError } from './errors.js';
import type { Fault } from './shapes/attempt.js';
import { oneLine } from './text.js';

const FAULTS: [code: string, wording: RegExp, what: string, fix: string][] = [
  [
    'agent_rate_limited',
    /rate[ _-]?limit|too many requests|usage limit|hit your .{0,20}limit|quota|overloaded|RESOURCE_EXHAUSTED|credit balance|(?:status|error|HTTP|code)\W{0,3}(?:429|529)\b/i,
    'is rate limited',
    'Run the same command later, or add --wait to let the run pause and go on.',
  ],
  [
    'agent_login',
    /not (?:logged|signed) in|please (?:run \W?\w*\s?\/?)?(?:log|sign) ?in|(?:invalid|incorrect|missing|no) (?:x-)?api[ _-]?key|api[ _-]?key (?:is )?(?:not valid|invalid|missing)|authenticat(?:ion[ _](?:error|failed|required)|e\b)|auth method|login (?:required|expired)|token has expired|unauthori[sz]ed|(?:status|error|HTTP|code)\W{0,3}401\b/i,
    'is not logged in',
    'Log in to it, then run the same command.',
  ],
  [
    'agent_untrusted',
    /trusted (?:directory|folder|workspace)|untrusted (?:directory|folder|workspace)/i,
    'does not trust this folder',
    'Start it here once and trust the folder, then run the same command.',
  ],
];

export const agentUnavailable = (code: string, message: string, fix: string) =>
  new IntentError(code, message, fix, EXIT.unavailable);

/** An error as an attempt's result carries it. */
export function faultOf({ code, message, fix, data }: IntentError): Fault {
  const { resets_at } = data as Pick<Fault, 'resets_at'>;
  return { code, message, fix, resets_at };
}

/**
 * The error for an agent that failed through no fault of the bead. `lastWords` are its closing lines of error.
 * Those that only repeat its prompt say nothing about the agent.
 */
export function agentFault(name: string, lastWords: string, prompt: string): IntentError | undefined {
  const lines = lastWords.split('\n').filter((line) => !prompt.includes(line.trim()));
  for (const [code, wording, what, fix] of FAULTS) {
    const line = lines.find((each) => wording.test(each));
    if (line) return agentUnavailable(code, `The agent ${name} ${what}: ${oneLine(line, 300)}`, fix);
  }
  return undefined;
}
