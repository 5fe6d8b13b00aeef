import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { configPath, createIfMissing, ensureWorkspace, locate } from '../../adapters/store/workspace.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { codexChoices } from '../agents/codex-choices.js';
import { connectAgents, parseAgents } from '../agents/connect.js';
import type { AgentName } from '../agents/programs.js';
import { hookWarnings } from '../hooks/settings.js';
import { ignoredStoreWarnings } from '../store/ignored-store.js';

const STARTER_CONFIG = `# Settings for intent. This file is committed, so it never holds a secret.
version: 1

# The score that a bead needs before work on it may start.
threshold: 80

# How long a claim lasts.
claim_minutes: 60
`;

export interface InitRequest {
  agents?: string[];
  /** Also registers `intent hook` with those agents. */
  hooks?: boolean;
}

export interface InitResult {
  root: string;
  dir: string;
  created: string[];
  agents: AgentName[];
  /** The agents' files that changed. */
  updated: string[];
  /** What the user must still do before an agent can use the server, or git can share the plan. */
  warnings: string[];
}

/** Makes `.intent/` in the current folder, unless the project already has one, and connects the agents. */
export async function initProject(ctx: Context, request: InitRequest = {}): Promise<InitResult> {
  const agents = request.agents ? parseAgents(request.agents) : [];
  const { hooks = false } = request;
  if (hooks && agents.length === 0) {
    const fix = 'Name them, as in `intent init --agents claude,codex --hooks`.';
    throw new IntentError('agents_required', '--hooks needs the agents whose hooks it is to write.', fix);
  }
  const found = locate(ctx);
  const here = { root: resolve(ctx.cwd), dir: join(resolve(ctx.cwd), '.intent') };
  const workspace = ctx.env.INTENT_DIR || existsSync(found.dir) ? found : here;
  const updated = await connectAgents(workspace.root, agents, hooks);
  const created = ensureWorkspace(workspace);
  if (createIfMissing(configPath(workspace), STARTER_CONFIG)) created.push('config.yaml');
  const choices = agents.includes('codex') ? await codexChoices(ctx, workspace.root) : [];
  const warnings = choices.map(({ message, fix }) => `${message} ${fix}`);
  if (hooks) warnings.push(...hookWarnings(agents));
  warnings.push(...(await ignoredStoreWarnings(ctx, workspace)));
  return { ...workspace, created, agents, updated, warnings };
}
