import { kindOfStatus } from '../../../domain/agents/fault.js';
import { totalUsage } from '../../../domain/agents/usage.js';
import type { Usage } from '../../../domain/shapes/usage.js';
import { withoutWildcards, withSteps } from '../command-steps.js';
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

interface ErrorReport {
  name?: string;
  data?: { message?: string; statusCode?: number; isRetryable?: boolean };
}

interface OpenCodePart {
  text?: string;
  /** These counts do not overlap. */
  tokens?: { input?: number; output?: number; reasoning?: number; cache?: { read?: number; write?: number } };
  cost?: number;
}

interface OpenCodeEvent {
  type?: string;
  error?: ErrorReport;
  part?: OpenCodePart;
}

const ERROR_KINDS: Record<string, ToolFailure['kind']> = {
  ProviderAuthError: 'login',
  ContextOverflowError: 'work',
  MessageOutputLengthError: 'work',
};

/** Maps a tool name that a chat channel can list to OpenCode's permission, where the two names differ. */
const PERMISSIONS: Record<string, string> = { write: 'edit' };

const allowing = (names: readonly string[]) => Object.fromEntries(names.map((name) => [name, 'allow']));

function granted(access: Access): object {
  const reading = allowing(['read', 'glob', 'grep', 'list']);
  if (access === 'read') return reading;
  if ('tools' in access)
    return allowing(access.tools.map((tool) => PERMISSIONS[tool.toLowerCase()] ?? tool.toLowerCase()));
  const literal = withSteps(withoutWildcards(access.commands));
  return { ...reading, edit: 'allow', bash: { '*': 'deny', ...allowing(literal) } };
}

function launch({ access, args }: LaunchRequest): Launch {
  // An agent's own rules override the global ones, so the rules go on an agent of our own.
  const config = { agent: { intent: { mode: 'primary', permission: { '*': 'deny', ...granted(access) } } } };
  // Print the log, which is the only place where OpenCode reports that it will retry a request.
  const log = ['--print-logs', '--log-level', 'ERROR'];
  return {
    argv: ['opencode', 'run', '--format', 'json', '--agent', 'intent', ...log, ...args],
    env: { OPENCODE_CONFIG_CONTENT: JSON.stringify(config) },
  };
}

function failureOf({ name = '', data = {} }: ErrorReport): ToolFailure {
  const { message = name, statusCode, isRetryable } = data;
  const kind = ERROR_KINDS[name] ?? kindOfStatus(statusCode) ?? kindOfWords(message);
  return {
    kind: kind ?? (isRetryable ? 'outage' : 'other'),
    message: statusCode ? `status ${statusCode}: ${message}` : message,
  };
}

function usageOfStep({ tokens = {}, cost }: OpenCodePart): Usage {
  const input = [tokens.input, tokens.cache?.read, tokens.cache?.write];
  return usageOf({ input, output: [tokens.output, tokens.reasoning], cost });
}

class OpenCodeReader implements OutputReader {
  /** The texts of the model's latest reply. */
  private texts: string[] = [];
  private readonly steps: Usage[] = [];

  event({ type, error, part }: OpenCodeEvent): OutputEvent | undefined {
    if (type === 'error') return { failure: failureOf(error ?? {}) };
    if (!part) return undefined;
    if (type === 'step_start') this.texts = [];
    if (type === 'step_finish') this.steps.push(usageOfStep(part));
    if (type !== 'text') return { replied: true };
    this.texts.push(part.text ?? '');
    return { replied: true, answer: this.texts.join('\n') };
  }

  /**
   * Reads retries from the log, for the main request only. Requests marked `small` are ignored because they
   * do side jobs, such as writing a title. A subagent's are ignored because no event shows when it recovers.
   */
  log(line: string): OutputEvent | undefined {
    if (!/ message="stream error" .* small=false .* mode=primary /.test(line)) return undefined;
    const message = / error[\w.]*="?(.*?)"?$/.exec(line)?.[1] ?? line;
    return { retry: { kind: kindOfWords(message) ?? 'outage', message } };
  }

  usage(): Usage {
    return totalUsage(this.steps);
  }
}

export const opencode: PresetDefinition = {
  install: 'npm install -g opencode-ai',
  limitsTools: true,
  measures: ['cost', 'tokens'],
  launch,
  reader: () => new OpenCodeReader(),
};
