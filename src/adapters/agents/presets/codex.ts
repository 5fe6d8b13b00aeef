import { type FaultKind, kindOfStatus } from '../../../domain/agents/fault.js';
import type { Env } from '../../../domain/context.js';
import type { Usage } from '../../../domain/shapes/usage.js';
import { usageOf } from '../figures.js';
import type {
  Launch,
  LaunchRequest,
  OutputEvent,
  OutputReader,
  PresetDefinition,
  ToolFailure,
} from '../recipe.js';
import { kindOfWords } from '../wording.js';
import { type CodexTokens, recordedTokens } from './codex-usage.js';

interface CodexEvent {
  type?: string;
  message?: string;
  error?: { message?: string };
  thread_id?: string;
  usage?: CodexTokens;
  item?: { type?: string; text?: string };
}

/**
 * Turns off intent's MCP server. Codex would start it without the environment variables that mark a run, and
 * the server would then mistake the agent for a person.
 */
const WITHOUT_INTENT_SERVER = ['-c', 'mcp_servers.intent={command="intent",enabled=false}'];

function launch({ access, args }: LaunchRequest): Launch {
  const sandbox = access === 'read' ? 'read-only' : 'workspace-write';
  const options = ['--json', '--skip-git-repo-check', '--sandbox', sandbox, ...WITHOUT_INTENT_SERVER];
  return { argv: ['codex', 'exec', ...options, ...args, '-'] };
}

/**
 * Classifies a Codex error by its message, which is all it has: a fixed sentence, or one with an HTTP status.
 */
function kindOf(message: string): FaultKind | undefined {
  const status = /(?:unexpected|last) status:? (\d{3})/.exec(message)?.[1];
  if (status) return kindOfStatus(Number(status));
  if (/^(?:Connection failed|request timed out|Error while reading the server)/.test(message))
    return 'outage';
  if (/^Missing environment variable|access token could not be refreshed/.test(message)) return 'login';
  return kindOfWords(message);
}

/** Codex gives a local time, as "5:15 AM" for today or as "Jan 2nd, 2027 5:15 AM". */
function resetTime(message: string): Date | undefined {
  const found = /try again at (?:(\w+ \d+)\w\w(, \d{4}) )?(\d+:\d\d [AP]M)/i.exec(message);
  if (!found) return undefined;
  const [, day, year, time] = found;
  const date = day ? `${day}${year}` : new Date().toDateString();
  return new Date(`${date} ${time}`);
}

function failureOf(message: string): ToolFailure {
  if (/ran out of room|token budget exhausted/.test(message)) return { kind: 'work', message };
  return { kind: kindOf(message) ?? 'other', message, resetsAt: resetTime(message) };
}

function read({ type, message = '', error, item }: CodexEvent): OutputEvent | undefined {
  if (type === 'turn.failed') return { failure: failureOf(error?.message ?? '') };
  if (type === 'error') return { retry: { kind: kindOf(message) ?? 'outage', message } };
  // An item of the type `error` is a warning from Codex itself.
  if (!item || item.type === 'error') return undefined;
  return { replied: true, answer: item.type === 'agent_message' ? item.text : undefined };
}

class CodexReader implements OutputReader {
  private thread: string | undefined;
  private tokens: CodexTokens | undefined;

  constructor(private readonly env: Env) {}

  event(event: CodexEvent): OutputEvent | undefined {
    if (event.type === 'thread.started') this.thread = event.thread_id;
    if (event.type === 'turn.completed') this.tokens = event.usage;
    return read(event);
  }

  usage(): Usage {
    const tokens = this.tokens ?? (this.thread ? recordedTokens(this.thread, this.env) : undefined);
    return usageOf({ input: [tokens?.input_tokens], output: [tokens?.output_tokens] });
  }
}

export const codex: PresetDefinition = {
  install: 'npm install -g @openai/codex',
  limitsTools: false,
  measures: ['tokens'],
  launch,
  reader: ({ env }) => new CodexReader(env),
};
