import { CODEX_PROJECT_FILE } from '../../adapters/agents/codex-config.js';

/** Where each agent looks for its instructions and its project's MCP servers. */
export const FILES = {
  claude: ['CLAUDE.md', '.mcp.json'],
  codex: ['AGENTS.md', CODEX_PROJECT_FILE],
  cursor: ['AGENTS.md', '.cursor/mcp.json'],
  gemini: ['GEMINI.md', '.gemini/settings.json'],
  // VS Code has a file of its own, which Copilot CLI does not read.
  copilot: ['.github/copilot-instructions.md', '.vscode/mcp.json', '.mcp.json'],
};

export type AgentName = keyof typeof FILES;
