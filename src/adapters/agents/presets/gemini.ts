import { join } from 'node:path';
import { kindOfStatus } from '../../../domain/agents/fault.js';
import type { Env } from '../../../domain/context.js';
import type { Usage } from '../../../domain/shapes/usage.js';
import { withSteps } from '../command-steps.js';
import type {
  Launch,
  LaunchRequest,
  OutputEvent,
  OutputReader,
  PresetDefinition,
  ToolFailure,
} from '../recipe.js';
import { kindOfWords } from '../wording.js';
import { isTrusted, userPolicies } from './gemini-settings.js';
import { type GeminiStats, recordedUsage, usageOfStats } from './gemini-usage.js';

interface GeminiEvent {
  type?: string;
  role?: string;
  content?: string;
  error?: { message?: string };
  session_id?: string;
  stats?: GeminiStats;
}

const EXIT_KINDS: Record<number, ToolFailure['kind']> = { 41: 'login', 53: 'work', 55: 'untrusted' };

const DENIALS = [
  // With no terminal, Gemini may enter plan mode unasked, and on leaving it approves every tool.
  { toolName: ['enter_plan_mode', 'exit_plan_mode'], decision: 'deny', priority: 999 },
  // The `auto_edit` mode would also approve web fetches. At priority 0, any rule of the user's overrides
  // this.
  { toolName: 'web_fetch', decision: 'deny', priority: 0 },
];

/**
 * The policy rule that allows one command. Gemini matches it against the command as JSON, and the closing
 * quote keeps further arguments out.
 */
function ruleFor(command: string) {
  const commandRegex = JSON.stringify(command)
    .slice(1)
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return {
    toolName: 'run_shell_command',
    commandRegex,
    decision: 'allow',
    priority: 1,
    allowRedirection: true,
  };
}

async function launch({ access, args, env, scratch, project }: LaunchRequest): Promise<Launch> {
  const { stringify } = await import('smol-toml');
  const commands = access !== 'read' && 'commands' in access ? access.commands : [];
  const rules = [...DENIALS, ...withSteps(commands).map(ruleFor)];
  const policy = join(scratch, 'policy.toml');
  const policies = [policy, ...(await userPolicies(env))].flatMap((path) => ['--policy', path]);
  // Without a terminal, whatever would ask for approval is denied.
  const mode = access === 'read' ? 'default' : 'auto_edit';
  return {
    argv: ['gemini', '--output-format', 'stream-json', ...args, '--approval-mode', mode, ...policies],
    // A copy of the project is trusted as far as the project is.
    env: (await isTrusted(project, env)) ? { GEMINI_CLI_TRUST_WORKSPACE: 'true' } : {},
    files: { [policy]: stringify({ rule: rules }) },
  };
}

function failureOf(message: string): ToolFailure {
  if (/exceeds the maximum number of tokens/.test(message)) return { kind: 'work', message };
  if (/fetch failed/.test(message)) return { kind: 'outage', message };
  return { kind: kindOfWords(message) ?? 'other', message };
}

class GeminiReader implements OutputReader {
  /** What the model has said since it last called a tool. */
  private answer = '';
  private session: string | undefined;
  private stats: GeminiStats | undefined;

  constructor(private readonly env: Env) {}

  event({ type, role, content = '', error, session_id, stats }: GeminiEvent): OutputEvent | undefined {
    if (type === 'init') this.session = session_id;
    if (type === 'result') this.stats = stats;
    if (type === 'result' && error) return { failure: failureOf(error.message ?? '') };
    if (type === 'tool_use') this.answer = '';
    else if (type === 'message' && role === 'assistant') this.answer += content;
    else return undefined;
    return { replied: true, answer: this.answer };
  }

  log(line: string): OutputEvent | undefined {
    const retry = /^Attempt \d+ failed(?: with (?:status )?(\d{3}))?/.exec(line);
    if (!retry) return undefined;
    return {
      retry: { kind: kindOfStatus(Number(retry[1])) ?? kindOfWords(line) ?? 'outage', message: line },
    };
  }

  /**
   * Classifies an exit code. After an API error Gemini exits with the HTTP status, and POSIX keeps only its
   * low byte, so 256 is added back.
   */
  exit(code: number): ToolFailure['kind'] | undefined {
    return EXIT_KINDS[code] ?? kindOfStatus(code > 255 ? code : code + 256);
  }

  usage(): Usage {
    if (this.stats) return usageOfStats(this.stats);
    return this.session ? recordedUsage(this.session, this.env) : {};
  }
}

export const gemini: PresetDefinition = {
  install: 'npm install -g @google/gemini-cli',
  limitsTools: false,
  measures: ['tokens'],
  launch,
  reader: ({ env }) => new GeminiReader(env),
};
