// Where each agent program keeps a project's hook settings, and the format that it expects.
import { type FileEdit, withJsonHook, withJsonValue } from '../../adapters/agents/settings-files.js';
import type { AgentName } from '../agents/programs.js';

const TIMEOUT_S = 30;

interface HookFile {
  file: string;
  /** The program's name for each of our hooks. */
  events: { start: string; stop: string };
  /** The format's version, where the file must state it. */
  version?: number;
  entry(command: string): object;
}

/**
 * Makes a hook's command exit 0 if intent is missing or too old to have hooks. An old one exits 2, which
 * would block the agent.
 */
const neverBlocking = (command: string) => `${command} || exit 0`;

const nested = (timeout: number) => (command: string) => ({
  hooks: [{ type: 'command', command: neverBlocking(command), timeout }],
});

const HOOK_FILES: Record<AgentName, HookFile> = {
  claude: {
    file: '.claude/settings.json',
    events: { start: 'SessionStart', stop: 'Stop' },
    entry: nested(TIMEOUT_S),
  },
  codex: {
    file: '.codex/hooks.json',
    events: { start: 'SessionStart', stop: 'Stop' },
    entry: nested(TIMEOUT_S),
  },
  cursor: {
    file: '.cursor/hooks.json',
    events: { start: 'sessionStart', stop: 'stop' },
    version: 1,
    entry: (command) => ({ command: neverBlocking(command) }),
  },
  gemini: {
    file: '.gemini/settings.json',
    events: { start: 'SessionStart', stop: 'AfterAgent' },
    entry: nested(TIMEOUT_S * 1000),
  },
  copilot: {
    file: '.github/hooks/intent.json',
    events: { start: 'sessionStart', stop: 'agentStop' },
    version: 1,
    entry: (command) => ({
      type: 'command',
      bash: neverBlocking(command),
      powershell: `${command}; exit 0`,
      timeoutSec: TIMEOUT_S,
    }),
  },
};

/** The edits that register the hooks. `intent` is the command by which the project starts this program. */
export function hookEdits(agent: AgentName, intent: string): FileEdit[] {
  const { file, events, version, entry } = HOOK_FILES[agent];
  const edits = (['stop', 'start'] as const).map((hook) => {
    const ours = new RegExp(String.raw`intent\S* hook ${hook}\b`);
    return withJsonHook(file, events[hook], entry(`${intent} hook ${hook}`), ours);
  });
  if (version !== undefined) edits.push(withJsonValue(file, ['version'], version));
  return edits.map((edit) => ({ file, edit }));
}

/** What a person must still do before the hooks run. */
export function hookWarnings(agents: readonly AgentName[]): string[] {
  if (!agents.includes('codex')) return [];
  return [
    'Codex runs a hook only once you have trusted it. Start Codex here, and trust both when it asks, or in /hooks.',
  ];
}
