import { type Bead, partsReliedOn, viewForAgent } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { EXIT, IntentError } from '../../domain/errors.js';
import type { CheckResult } from '../../domain/shapes/check.js';
import type { Evidence } from '../../domain/shapes/evidence.js';
import type { Proof } from '../../domain/shapes/proof.js';
import { readBead } from '../beads/find.js';
import { type BeadRef, specOf } from '../store/session.js';
import { changedTestsOf, type ChangedTestsRequest } from './changed-tests.js';
import { judge, requestFor } from './index.js';

export interface CheckOutcome {
  bead: Bead;
  passed: boolean;
  checks: CheckResult[];
  evidence?: Evidence;
  proof: Proof;
}

/** Gives the verdict that `success` would get, and records nothing. */
export async function checkBead(ctx: Context, request: BeadRef & ChangedTestsRequest): Promise<CheckOutcome> {
  const { session, bead } = await readBead(ctx, request);
  if (bead.checks.length === 0 && partsReliedOn(session, bead).length === 0) {
    const fix = `Give it one with \`intent quality ${session.name} --fix\`.`;
    throw new IntentError('no_checks', `${bead.id} has no check to run.`, fix, EXIT.gated);
  }
  const changedTests = changedTestsOf(ctx, session, request);
  const asked = requestFor(session, bead, await specOf(ctx, session));
  const { result, checks, evidence, proof } = await judge(ctx, { ...asked, changedTests, recorded: false });
  return { bead: viewForAgent(session, bead), passed: result === 'success', checks, evidence, proof };
}
