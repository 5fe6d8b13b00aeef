// The guards that an interview or an import proposes, and a person may accept.
import { scanGuards } from '../../adapters/scan/guards.js';
import { readConfig } from '../../adapters/store/config-file.js';
import { locate } from '../../adapters/store/workspace.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import type { Spec } from '../../domain/shapes/spec.js';
import { assertNotUnderRunner } from '../beads/gate.js';

export interface GuardsInput {
  /** Writes the proposed guards to `config.yaml`. An agent in a run may not. */
  acceptGuards?: boolean | undefined;
}

export interface GuardsResult {
  /** The project's own check commands that neither the test command nor the config's guards already run. */
  proposed_guards: string[];
  /** True if those were written to `config.yaml`. */
  guards_accepted: boolean;
}

/** Call this before anything is written, so that a refusal changes nothing. */
export async function assertMayAcceptGuards(ctx: Context): Promise<void> {
  assertNotUnderRunner(ctx, 'accept guards');
  await readConfig(locate(ctx));
}

export async function acceptGuards(ctx: Context, guards: readonly string[]): Promise<void> {
  await assertMayAcceptGuards(ctx);
  const { addGuards } = await import('../../adapters/store/config-guards.js');
  await addGuards(locate(ctx), guards);
}

/**
 * Proposes the guards that the scan finds and those that a plan names, and writes them to the config if
 * asked. If a file cannot be read, it warns and proposes none instead of failing.
 */
export async function offerGuards(
  ctx: Context,
  spec: Spec,
  input: GuardsInput,
  planned: readonly string[] = [],
): Promise<GuardsResult & { warnings: string[] }> {
  const workspace = locate(ctx);
  let proposed_guards: string[];
  try {
    const { guards } = await readConfig(workspace);
    const existing = spec.test_command ? [spec.test_command, ...guards] : guards;
    const fromPlan = planned.filter((guard) => !guards.includes(guard));
    proposed_guards = [...fromPlan, ...(await scanGuards(workspace.root, [...existing, ...fromPlan]))];
  } catch (error) {
    if (!(error instanceof IntentError)) throw error;
    const warning = `No guards were proposed. ${error.message} ${error.fix}`;
    return { proposed_guards: [], guards_accepted: false, warnings: [warning] };
  }
  const guards_accepted = input.acceptGuards === true && proposed_guards.length > 0;
  if (guards_accepted) await acceptGuards(ctx, proposed_guards);
  return { proposed_guards, guards_accepted, warnings: [] };
}
