import { type Launcher, launcherIn } from '../../adapters/agents/launcher.js';
import {
  editFiles,
  type TextTransform,
  withBlock,
  withJsonValue,
  withOwnText,
  withTomlServer,
} from '../../adapters/agents/settings-files.js';
import { SKILL_NAME, skillText } from '../../domain/agents/skill.js';
import { oneOf } from '../../domain/errors.js';
import { unique } from '../../domain/text.js';
import { hookEdits } from '../hooks/settings.js';
import { type AgentName, FILES } from './programs.js';

/** Claude Code reads the skill from `.claude/`, and the other agent programs read it from `.agents/`. */
const SKILL_FILES = ['.claude', '.agents'].map((folder) => `${folder}/skills/${SKILL_NAME}/SKILL.md`);

/** Codex stops a tool call after 60 s by default, which is too short: a check may take 300 s. */
const CODEX_TOOL_TIMEOUT_S = 900;

const instructions = (intent: string) => [
  '## Tasks (intent)',
  '',
  `Work here is cut into beads: small tasks with checks. Use the \`intent\` MCP tools, or the same commands:`,
  '',
  `1. \`${intent} prime\` says where the work stands. Run it first, and whenever you lose track.`,
  `2. \`${intent} next --claim\` gives a bead's brief. Do that one task.`,
  `3. \`${intent} bead-status ID --status success\` runs its checks and records the result.`,
  `4. After a failure, \`${intent} beads-regenerate SESSION\` writes a better brief. Take it with \`next\`.`,
  '',
  `Do not edit \`.intent/\` or weaken a test to pass. For a person's choice, use \`${intent} decision request\`.`,
];

function editFor(file: string, launcher: Launcher): TextTransform {
  if (file.endsWith('.md')) return withBlock(file, instructions(launcher.join(' ')));
  const [command, ...rest] = launcher;
  const launch = { command, args: [...rest, 'mcp'] };
  if (file.endsWith('.toml'))
    return withTomlServer(file, { ...launch, tool_timeout_sec: CODEX_TOOL_TIMEOUT_S });
  const entry = file.startsWith('.gemini/') ? launch : { type: 'stdio', ...launch };
  return withJsonValue(file, [file.startsWith('.vscode/') ? 'servers' : 'mcpServers', 'intent'], entry);
}

/** Each value may hold several names, with commas between them. */
export function parseAgents(values: readonly string[]): AgentName[] {
  const names = values
    .join(',')
    .split(/[,\s]+/)
    .filter(Boolean);
  const known = Object.keys(FILES) as AgentName[];
  return unique((names.length > 0 ? names : ['']).map((name) => oneOf('agent', name, known)));
}

/**
 * Writes the instructions for agents, and registers the MCP server and, on request, the hooks. Gives the
 * files that changed.
 */
export async function connectAgents(
  root: string,
  agents: readonly AgentName[],
  hooks: boolean,
): Promise<string[]> {
  if (agents.length === 0) return [];
  const launcher = launcherIn(root);
  const intent = launcher.join(' ');
  const files = unique(agents.flatMap((agent) => FILES[agent]));
  return editFiles(root, [
    ...files.map((file) => ({ file, edit: editFor(file, launcher) })),
    ...SKILL_FILES.map((file) => ({ file, edit: withOwnText(skillText(intent)) })),
    ...(hooks ? agents.flatMap((agent) => hookEdits(agent, intent)) : []),
  ]);
}
