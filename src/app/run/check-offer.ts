import { join } from 'node:path';
import { OwnCli } from '../../adapters/agents/own-cli.js';
import type { WorkAccess } from '../../adapters/agents/recipe.js';
import type { Context, Env } from '../../domain/context.js';
import { withoutHidden } from '../../domain/proof/hidden.js';
import type { AttemptOrder } from '../../domain/shapes/attempt.js';
import { unique } from '../../domain/text.js';
import { saveOrder } from './check-order.js';

/** The means for an attempt's agents to try the bead's checks. */
export interface CheckOffer {
  /** The `intent check` that the brief names. It runs checks of every kind and form. */
  command: string;
  /** What an agent may run. */
  access: WorkAccess;
  env: Env;
  withdraw(): void;
}

function checkCommands({ bead, spec, terms }: AttemptOrder): string[] {
  const { checks } = withoutHidden(bead, terms.revealed);
  const own = [...checks, ...terms.inherited].flatMap((check) => (check.kind === 'command' ? check.run : []));
  const suite = spec.test_command ? [spec.test_command] : [];
  return [...own, ...suite, ...terms.guards];
}

/**
 * Sets up the `intent check` command for an attempt's agents. `intentDir` is the `.intent` folder that holds
 * the bead. A worker has no such folder, so there the order is saved to a file for the command to read.
 */
export function offerChecks(ctx: Context, order: AttemptOrder, intentDir: string | undefined): CheckOffer {
  const cli = new OwnCli();
  const words = `check ${order.bead.id} --session ${order.session}`;
  const command = `${cli.command} ${words}`;
  const orderFile = intentDir ? undefined : join(cli.folder, 'order.json');
  if (orderFile) saveOrder(ctx, order, orderFile);
  return {
    command,
    access: { commands: unique([...checkCommands(order), command, `intent ${words}`]), checker: cli.command },
    env: { INTENT_DIR: intentDir, INTENT_ORDER_FILE: orderFile },
    withdraw: () => cli.remove(),
  };
}
