import { CODEX_PROJECT_FILE, readCodexSetup } from '../../adapters/agents/codex-config.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';

export interface CodexAdvice {
  message: string;
  fix: string;
}

const IN_ITS_TABLE = `under [mcp_servers.intent] in ${CODEX_PROJECT_FILE}`;

export const PASS_VARIABLES = `List the variables that the checks need as env_vars = ["NAME"] ${IN_ITS_TABLE}, or set env_vars = [] if they need none. Then restart Codex.`;

const TRUST: CodexAdvice = {
  message: `Codex does not trust this project, so it does not read ${CODEX_PROJECT_FILE}.`,
  fix: 'Start `codex` here once, and trust the project.',
};

const APPROVAL: CodexAdvice = {
  message: 'Codex asks before the tools next, check and report, and `codex exec` refuses them.',
  fix: `Set default_tools_approval_mode = "approve" ${IN_ITS_TABLE} to let them run the checks unasked, outside Codex's sandbox. Set it to "auto" to go on being asked.`,
};

const VARIABLES: CodexAdvice = {
  message:
    'Codex hides most of your environment from the server, so a check that fails there is not recorded.',
  fix: PASS_VARIABLES,
};

/**
 * The settings that the user has yet to choose for the MCP loop under Codex. Each gives Codex more access, so
 * `init` chooses none of them.
 */
export async function codexChoices(ctx: Context, root: string): Promise<CodexAdvice[]> {
  try {
    const setup = await readCodexSetup(root, ctx.env);
    const choices: CodexAdvice[] = [];
    if (!setup) return choices;
    if (setup.untrusted) choices.push(TRUST);
    if (!setup.approvalChosen) choices.push(APPROVAL);
    if (!setup.variablesChosen) choices.push(VARIABLES);
    return choices;
  } catch (error) {
    if (!(error instanceof IntentError)) throw error;
    return [{ message: error.message, fix: error.fix }];
  }
}
