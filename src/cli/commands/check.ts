import { underRunner } from '../../app/beads/gate.js';
import { checkBead } from '../../app/proof/check-bead.js';
import { checkOrder } from '../../app/run/check-order.js';
import { whyRefused } from '../../domain/beads/next-step.js';
import { EXIT } from '../../domain/errors.js';
import type { Handler } from '../command.js';
import { beadRef } from '../input.js';
import { checkLines, proofLines } from '../render.js';

const failed = (message: string, fix: string) => ({ code: 'check_failed', message, fix, exit: EXIT.failed });

export const check: Handler = async (args, terminal) => {
  const request = { ...beadRef(args), changed_tests: args.list('changed-test'), reason: args.text('reason') };
  const orderFile = terminal.env.INTENT_ORDER_FILE;
  const result = orderFile
    ? await checkOrder(terminal, orderFile, request)
    : await checkBead(terminal, request);
  const { id } = result.bead;
  return {
    data: result,
    text: () => [checkLines(result.checks), proofLines(result.proof)].filter(Boolean).join('\n'),
    next: underRunner(terminal) ? undefined : `intent bead-status ${id} --status success`,
    failure: result.passed
      ? undefined
      : failed(
          `${id} ${whyRefused(result.proof)}. Nothing was recorded.`,
          'Correct the work and check again.',
        ),
  };
};
