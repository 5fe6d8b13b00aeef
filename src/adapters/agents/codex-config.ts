import { homedir } from 'node:os';
import { join, sep } from 'node:path';
import type { Env } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { MB, readIfPresent } from '../files/read.js';

export const CODEX_PROJECT_FILE = '.codex/config.toml';

interface ServerEntry {
  enabled?: boolean;
  default_tools_approval_mode?: string;
  env_vars?: unknown;
}

interface CodexFile {
  mcp_servers?: { intent?: ServerEntry };
  projects?: Record<string, { trust_level?: string }>;
}

/** How Codex is set to treat `intent mcp` in one project. */
export interface CodexSetup {
  /** True when only the project's file names the server, and Codex would not read that file. */
  untrusted: boolean;
  /** True once the user has said whether the tools need approval. */
  approvalChosen: boolean;
  /** True once the user has said which variables the server gets, even if none. */
  variablesChosen: boolean;
}

export const codexHome = (env: Env) => env.CODEX_HOME || join(env.HOME || homedir(), '.codex');

async function readFile(path: string): Promise<CodexFile> {
  const { parse, TomlError } = await import('smol-toml');
  try {
    return parse(readIfPresent(path, 5 * MB)?.toString() ?? '') as CodexFile;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new IntentError('bad_agent_file', `${path}:${error.line} is not TOML.`, 'Correct it.');
  }
}

/**
 * Reads Codex's settings. Undefined if neither the project's nor the user's tell Codex to start the server.
 */
export async function readCodexSetup(root: string, env: Env): Promise<CodexSetup | undefined> {
  const user = await readFile(join(codexHome(env), 'config.toml'));
  const project = await readFile(join(root, CODEX_PROJECT_FILE));
  const entries = [user.mcp_servers?.intent, project.mcp_servers?.intent].filter(Boolean);
  const entry: ServerEntry = Object.assign({}, ...entries);
  if (entries.length === 0 || entry.enabled === false) return undefined;
  const trusted = Object.entries(user.projects ?? {}).some(
    ([folder, { trust_level }]) => trust_level === 'trusted' && (root + sep).startsWith(join(folder, sep)),
  );
  return {
    untrusted: !trusted && !user.mcp_servers?.intent,
    approvalChosen: entry.default_tools_approval_mode !== undefined,
    variablesChosen: entry.env_vars !== undefined,
  };
}
