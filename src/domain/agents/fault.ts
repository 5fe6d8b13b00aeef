import { EXIT, IntentError } from '../errors.js';
import type { Fault } from '../shapes/attempt.js';
import { oneLine } from '../text.js';

const WAIT = 'Run the same command later, or add --wait to let the run pause and go on.';

/** The ways in which an agent fails through no fault of the bead. */
const FAULTS = {
  rate_limit: { code: 'agent_rate_limited', what: 'is rate limited', fix: WAIT },
  credit: {
    code: 'agent_rate_limited',
    what: 'has no credit left',
    fix: 'Top up its account and run the same command, or add --wait to let the run pause until you have.',
  },
  outage: { code: 'agent_outage', what: 'gets no answer from its service', fix: WAIT },
  login: { code: 'agent_login', what: 'is not logged in', fix: 'Log in to it, then run the same command.' },
  model: {
    code: 'agent_model',
    what: 'cannot use its model',
    fix: "Correct the model's name in the agent's settings or `args`, then run the same command.",
  },
  untrusted: {
    code: 'agent_untrusted',
    what: 'does not trust this folder',
    fix: "Start it once in the project's folder and trust that, then run the same command.",
  },
  other: { code: 'agent_failed', what: 'failed', fix: 'Try it by hand to see why.' },
};

export type FaultKind = keyof typeof FAULTS;

export interface AgentFault {
  kind: FaultKind;
  /** The agent's own words. */
  message: string;
  resetsAt?: Date | undefined;
}

const STATUS_KINDS: Record<number, FaultKind> = {
  401: 'login',
  402: 'credit',
  403: 'login',
  404: 'model',
  408: 'outage',
  429: 'rate_limit',
  // Anthropic's status for "overloaded".
  529: 'rate_limit',
};

/** What an HTTP status from a model's service means. */
export function kindOfStatus(status: number | null | undefined): FaultKind | undefined {
  if (!status) return undefined;
  return STATUS_KINDS[status] ?? (status >= 500 ? 'outage' : undefined);
}

export const agentUnavailable = (code: string, message: string, fix: string) =>
  new IntentError(code, message, fix, EXIT.unavailable);

export function agentFaultError(name: string, { kind, message, resetsAt }: AgentFault): IntentError {
  const { code, what, fix } = FAULTS[kind];
  // For an invalid date, `toJSON` gives null where `toISOString` would throw.
  const resets_at = resetsAt?.toJSON();
  const text = `The agent ${name} ${what}: ${oneLine(message, 300)}`;
  return new IntentError(code, text, fix, EXIT.unavailable, resets_at ? { resets_at } : {});
}

/** Converts an error to the form in which an attempt's result stores it. */
export function faultOf({ code, message, fix, data }: IntentError): Fault {
  const { resets_at } = data as Pick<Fault, 'resets_at'>;
  return { code, message, fix, resets_at };
}
