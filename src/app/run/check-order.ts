// `intent check` for an agent on a queue worker. The worker has no logs that hold the bead, so the bead is
// read from a saved copy of the attempt's order.
import { writeFileSync } from 'node:fs';
import * as v from 'valibot';
import { MB, readText } from '../../adapters/files/read.js';
import { locate } from '../../adapters/store/workspace.js';
import type { Context } from '../../domain/context.js';
import { unknownName } from '../../domain/errors.js';
import { withoutHidden } from '../../domain/proof/hidden.js';
import { AttemptOrder } from '../../domain/shapes/attempt.js';
import { Name } from '../../domain/shapes/common.js';
import { changedTestsOf, type ChangedTestsRequest } from '../proof/changed-tests.js';
import { judge } from '../proof/index.js';
import type { BeadRef } from '../store/session.js';

const SavedOrder = v.object({
  ...v.pick(AttemptOrder, ['session', 'bead', 'spec', 'terms']).entries,
  /** The worker's own `.intent` folder, which keeps the baseline of the attempt. */
  dir: Name,
});

/**
 * Saves the order for `checkOrder` to read. Hidden checks are left out, because the agent can read the file.
 */
export function saveOrder(ctx: Context, { session, bead, spec, terms }: AttemptOrder, file: string): void {
  const saved = { session, bead: withoutHidden(bead, terms.revealed), spec, terms, dir: locate(ctx).dir };
  writeFileSync(file, JSON.stringify(saved));
}

export async function checkOrder(ctx: Context, file: string, request: BeadRef & ChangedTestsRequest) {
  const { dir, ...order } = v.parse(SavedOrder, JSON.parse(readText(file, 64 * MB)));
  const { bead } = order;
  if (request.id.toUpperCase() !== bead.id.toUpperCase()) throw unknownName('bead', request.id, [bead.id]);
  const { root } = locate(ctx);
  const workspace = { root, dir };
  const { result, checks, evidence, proof } = await judge(ctx, {
    ...order,
    checkout: { root, workspace },
    finished: [],
    changedTests: changedTestsOf(ctx, { workspace }, request),
    recorded: false,
  });
  return { bead, passed: result === 'success', checks, evidence, proof };
}
