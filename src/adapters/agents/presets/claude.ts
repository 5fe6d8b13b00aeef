import { join } from 'node:path';
import { type FaultKind, kindOfStatus } from '../../../domain/agents/fault.js';
import type { Usage } from '../../../domain/shapes/usage.js';
import { withoutWildcards, withSteps } from '../command-steps.js';
import type {
  Launch,
  LaunchRequest,
  OutputEvent,
  OutputReader,
  PresetDefinition,
  ToolFailure,
} from '../recipe.js';
import { kindOfWords } from '../wording.js';
import { ClaudeUsage, type UsageEvent } from './claude-usage.js';

interface ClaudeEvent extends UsageEvent {
  message?: UsageEvent['message'] & { content?: { text?: string }[] };
  subtype?: string;
  /** The class of an API error. Set on a retry event and on the message that reports the error. */
  error?: string;
  error_status?: number | null;
  rate_limit_info?: { status?: string; resetsAt?: number };
  is_error?: boolean;
  api_error_status?: number | null;
  terminal_reason?: string;
  stop_reason?: string;
  result?: string;
  errors?: string[];
}

const ERROR_KINDS: Record<string, FaultKind> = {
  authentication_failed: 'login',
  billing_error: 'credit',
  model_not_found: 'model',
  rate_limit: 'rate_limit',
  server_error: 'outage',
};

/** The terminal reasons and subtypes of a turn that the task itself brought to an end. */
const TASK_ENDINGS = [
  'prompt_too_long',
  'blocking_limit',
  'rapid_refill_breaker',
  'image_error',
  'malformed_tool_use_exhausted',
  'error_max_turns',
  'error_max_budget_usd',
];

const ruleFor = (command: string) => `Bash(${command.replace(/[\\()]/g, '\\$&')})`;

/**
 * The arguments that set the budget. There are none if the user's own arguments already set one. A turn that
 * exceeds the user's budget counts as the bead's failure.
 */
function budgetArguments({ maxCost, args }: LaunchRequest): string[] {
  if (maxCost === undefined || args.some((arg) => arg.startsWith('--max-budget-usd'))) return [];
  return ['--max-budget-usd', String(maxCost)];
}

function launch(request: LaunchRequest): Launch {
  const { access, args, scratch } = request;
  // `stream-json` is the only output format that reports retries and when a rate limit resets.
  const start = ['claude', '-p', '--output-format', 'stream-json', '--verbose', ...budgetArguments(request)];
  // Turn attachments off. Otherwise Claude Code reads any file that the prompt names as @path, whatever tools
  // it has.
  const env = { CLAUDE_CODE_DISABLE_ATTACHMENTS: '1' };
  if (access === 'read' || 'tools' in access) {
    const tools = access === 'read' ? 'Read,Glob,Grep' : access.tools.join(',');
    const approved = tools && access !== 'read' ? ['--allowedTools', tools] : [];
    const limits = ['--strict-mcp-config', '--permission-mode', 'dontAsk', '--tools', tools, ...approved];
    return { argv: [...start, ...args, ...limits], env };
  }
  const allow = withSteps(withoutWildcards(access.commands)).map(ruleFor);
  const settings = join(scratch, 'settings.json');
  return {
    argv: [...start, '--permission-mode', 'acceptEdits', ...args, '--settings', settings],
    env,
    files: { [settings]: JSON.stringify({ permissions: { allow } }) },
  };
}

class ClaudeReader implements OutputReader {
  private errorKind: FaultKind | undefined;
  private resetsAt: Date | undefined;
  private lastWords = '';
  private readonly used = new ClaudeUsage();

  constructor(private readonly hasBudgetOfRun: boolean) {}

  event(event: ClaudeEvent): OutputEvent | undefined {
    this.used.take(event);
    if (event.type === 'rate_limit_event') {
      const { status, resetsAt } = event.rate_limit_info ?? {};
      this.resetsAt = status === 'rejected' && resetsAt ? new Date(resetsAt * 1000) : undefined;
      return undefined;
    }
    if (event.type === 'assistant') {
      this.errorKind = ERROR_KINDS[event.error ?? ''];
      this.lastWords = event.message?.content?.at(-1)?.text ?? '';
      return { replied: !event.error };
    }
    if (event.subtype === 'api_retry') {
      const status = event.error_status;
      const message = status ? `Its request failed with status ${status}.` : 'Its request failed.';
      return { retry: { kind: kindOfStatus(status) ?? 'outage', message, resetsAt: this.resetsAt } };
    }
    if (event.type !== 'result') return undefined;
    if (this.hasBudgetOfRun && event.subtype === 'error_max_budget_usd') {
      // Claude Code calls it an error even when the reply that spent the budget was the final answer.
      return event.stop_reason === 'end_turn'
        ? { finished: true, answer: this.lastWords }
        : { outOfMoney: true };
    }
    return event.is_error ? { failure: this.failureOf(event) } : { replied: true, answer: event.result };
  }

  usage(): Usage {
    return this.used.total();
  }

  private failureOf({
    result,
    errors = [],
    subtype = '',
    terminal_reason = '',
    api_error_status,
  }: ClaudeEvent): ToolFailure {
    const message = result || errors.join(' ') || subtype;
    if (TASK_ENDINGS.includes(terminal_reason) || TASK_ENDINGS.includes(subtype))
      return { kind: 'work', message };
    const kind = this.errorKind ?? kindOfStatus(api_error_status) ?? kindOfWords(message) ?? 'other';
    return { kind, message, resetsAt: kind === 'rate_limit' ? this.resetsAt : undefined };
  }
}

export const claude: PresetDefinition = {
  install: 'npm install -g @anthropic-ai/claude-code',
  limitsTools: true,
  measures: ['cost', 'tokens'],
  launch,
  reader: (request) => new ClaudeReader(budgetArguments(request).length > 0),
};
