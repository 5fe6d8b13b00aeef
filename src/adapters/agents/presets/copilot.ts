import { join } from 'node:path';
import { type AgentFault, kindOfStatus } from '../../../domain/agents/fault.js';
import type { Usage } from '../../../domain/shapes/usage.js';
import { parseEvent, recordText } from '../events.js';
import { usageOf } from '../figures.js';
import type {
  Access,
  Launch,
  LaunchRequest,
  OutputEvent,
  OutputReader,
  PresetDefinition,
  ToolFailure,
} from '../recipe.js';
import { kindOfWords } from '../wording.js';

interface EventData {
  content?: string;
  message?: string;
  errorType?: string;
  statusCode?: number;
}

interface CopilotEvent {
  type?: string;
  /** Set on the events of a subagent. */
  agentId?: string;
  data?: EventData;
  exitCode?: number;
}

/** The input count includes cached tokens, and the output count includes reasoning tokens. */
interface UsageFile {
  modelMetrics?: Record<string, { usage?: { inputTokens?: number; outputTokens?: number } }>;
}

const ERROR_KINDS: Record<string, ToolFailure['kind']> = {
  authentication: 'login',
  authorization: 'login',
  context_limit: 'work',
  quota: 'credit',
  rate_limit: 'rate_limit',
};

/**
 * Matches a command such as `npm test`. A Copilot rule can name only a program, or a program and its
 * subcommand, and allows any arguments after that.
 */
const TEST_SUBCOMMAND = /^[\w-]+ test$/;

const usageFile = (scratch: string) => join(scratch, 'usage.json');

function permissions(access: Access): string[] {
  if (access === 'read' || 'tools' in access) return ['--available-tools=view,grep,glob'];
  const programs = [access.checker, ...access.commands.filter((command) => TEST_SUBCOMMAND.test(command))];
  // Copilot refuses to start with a parenthesis inside a rule.
  const rules = programs.filter((program) => !/[()]/.test(program)).map((program) => `shell(${program})`);
  return ['write', ...rules].map((rule) => `--allow-tool=${rule}`);
}

function launch({ access, args, scratch }: LaunchRequest): Launch {
  // Without a terminal, whatever would ask for approval is denied.
  const options = ['--output-format', 'json', '--no-ask-user', '--usage-output-file', usageFile(scratch)];
  return { argv: ['copilot', ...options, ...args, ...permissions(access)] };
}

function retryOf({ statusCode }: EventData): AgentFault | undefined {
  if (!statusCode) return { kind: 'outage', message: 'Its request failed.' };
  const kind = kindOfStatus(statusCode);
  return kind && { kind, message: `Its request failed with status ${statusCode}.` };
}

class CopilotReader implements OutputReader {
  /** The fault of the latest request, if that failed. */
  private retry: AgentFault | undefined;
  /** The latest error. Only the later `result` event shows whether this error ended the turn. */
  private failure: ToolFailure | undefined;

  constructor(private readonly scratch: string) {}

  event({ type, agentId, data = {}, exitCode }: CopilotEvent): OutputEvent | undefined {
    if (type === 'result') return exitCode ? { failure: this.failure } : undefined;
    if (agentId) return undefined;
    if (type === 'session.error') this.failure = this.failureOf(data);
    if (type === 'model.call_failure') {
      this.retry = retryOf(data);
      return { retry: this.retry };
    }
    if (type !== 'assistant.message') return undefined;
    this.retry = undefined;
    this.failure = undefined;
    return { replied: true, answer: data.content };
  }

  log(line: string): OutputEvent | undefined {
    if (!/No authentication information found|Authentication token validation failed/.test(line))
      return undefined;
    return { failure: { kind: 'login', message: line } };
  }

  /**
   * Reads the usage file, which Copilot writes even if it fails or is stopped. Copilot counts requests rather
   * than money, so there is no cost.
   */
  usage(): Usage {
    const file: UsageFile = parseEvent(recordText(usageFile(this.scratch))) ?? {};
    const models = Object.values(file.modelMetrics ?? {});
    return usageOf({
      input: models.map(({ usage }) => usage?.inputTokens),
      output: models.map(({ usage }) => usage?.outputTokens),
    });
  }

  private failureOf({ errorType = '', statusCode, message = errorType }: EventData): ToolFailure {
    if (/maximum context length|prompt is too long/i.test(message)) return { kind: 'work', message };
    const kind =
      ERROR_KINDS[errorType] ?? kindOfStatus(statusCode) ?? this.retry?.kind ?? kindOfWords(message);
    return { kind: kind ?? 'other', message };
  }
}

export const copilot: PresetDefinition = {
  install: 'npm install -g @github/copilot',
  limitsTools: false,
  measures: ['tokens'],
  launch,
  reader: ({ scratch }) => new CopilotReader(scratch),
};
