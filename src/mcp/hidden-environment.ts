// Some clients start the server without the user's environment variables. A check that fails because one is
// missing must not count against the bead.
import { readCodexSetup } from '../adapters/agents/codex-config.js';
import { locate } from '../adapters/store/workspace.js';
import { PASS_VARIABLES } from '../app/agents/codex-choices.js';
import { EXIT, IntentError } from '../domain/errors.js';
import { unsetVariables } from '../domain/failure/unset-variables.js';
import type { Check, CheckResult } from '../domain/shapes/check.js';
import { unique } from '../domain/text.js';
import type { ToolContext } from './tool.js';

const CODEX = 'codex-mcp-client';

/**
 * The clients that hide variables, by the name that each gives when it connects. Codex passes on only a short
 * list of variables, and Gemini drops secrets.
 */
const HIDING_CLIENTS: Record<string, { name: string; remedy: string }> = {
  [CODEX]: { name: 'Codex', remedy: PASS_VARIABLES },
  'gemini-cli-mcp-client': {
    name: 'Gemini CLI',
    remedy:
      'Add "env": {"NAME": "$NAME"} to the intent server in .gemini/settings.json. Then restart Gemini CLI.',
  },
};

/** How to get a variable to the server, where setting it in the shell is not enough. */
export function remedyFor({ client = '' }: ToolContext): string | undefined {
  return HIDING_CLIENTS[client]?.remedy;
}

/**
 * True while Codex has not been told which variables to pass on. Until then, a check that fails for lack of a
 * variable looks the same as one that fails for wrong work.
 */
async function mayLackAnything(ctx: ToolContext): Promise<boolean> {
  return ctx.client === CODEX && !(await readCodexSetup(locate(ctx).root, ctx.env))?.variablesChosen;
}

/**
 * If these checks may have failed because the client hid a variable, this says why. Otherwise it gives
 * undefined.
 */
export async function environmentDoubt(
  ctx: ToolContext,
  checks: readonly Check[],
  results: readonly CheckResult[],
): Promise<string | undefined> {
  const client = HIDING_CLIENTS[ctx.client ?? ''];
  if (!client) return undefined;
  const checkOf = (result: CheckResult) => checks.find(({ id }) => id === result.id);
  const failed = results.filter(({ passed }) => !passed);
  // A failed file check is never the environment's fault.
  if (failed.length === 0 || failed.some((result) => checkOf(result)?.kind === 'file')) return undefined;
  const unset = unique(failed.flatMap((result) => unsetVariables(result, checkOf(result), ctx.env)));
  if (unset.length > 0)
    return `A check failed without ${unset.join(', ')}, which ${client.name} may have hidden from this server.`;
  if (await mayLackAnything(ctx))
    return `A check failed, perhaps because ${client.name} hides most of the environment from this server.`;
  return undefined;
}

export async function assertNoEnvironmentDoubt(
  ctx: ToolContext,
  checks: readonly Check[],
  results: readonly CheckResult[],
): Promise<void> {
  const doubt = await environmentDoubt(ctx, checks, results);
  if (!doubt) return;
  const fix = `If the work is at fault, correct it, or report failed with the output. If not, report with \`intent bead-status\` in your shell, and tell the user: ${remedyFor(ctx)}`;
  throw new IntentError('env_hidden', `${doubt} Nothing was recorded.`, fix, EXIT.unavailable, {
    checks: results,
  });
}
