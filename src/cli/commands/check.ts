import { checkBead } from '../../app/check.js';
import { checkOrder } from '../../app/check-order.js';
import { underRunner } from '../../app/gate.js';
import { verifySession } from '../../app/verify.js';
import { EXIT } from '../../domain/errors.js';
import { whyRefused } from '../../domain/next-step.js';
import { oneLine, plural } from '../../domain/text.js';
import type { Handler } from '../command.js';
import { beadRef } from '../input.js';
import { checkLines, indent, proofLines } from '../render.js';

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

export const verify: Handler = async (args, terminal) => {
  const result = await verifySession(terminal, args.required('session'));
  const { results, reopened, restored, unchecked, doubted, session } = result;
  const lines = results.map(({ bead_id, title, passed, checks }) => {
    const broken = checkLines(checks.filter((each) => !each.passed));
    return `${passed ? '✓' : '✗'} ${bead_id}  ${oneLine(title, 100)}${passed ? '' : `\n${indent(broken)}`}`;
  });
  const failure = failed(
    `Reopened as failed: ${reopened.join(', ')}.`,
    `Run \`intent beads-regenerate ${session}\`.`,
  );
  return {
    data: result,
    text: () =>
      [
        ...lines,
        ...restored.map((id) => `${id} passes again, and is completed.`),
        `${results.length - reopened.length} of ${plural(results.length, 'completed bead')} still pass.`,
      ].join('\n'),
    warnings: [
      ...(unchecked.length > 0 ? [`No check could verify ${oneLine(unchecked.join(', '))}.`] : []),
      ...doubted.map((id) => `${id} stays doubted: its checks are older than one of its criteria.`),
    ],
    failure: reopened.length > 0 ? failure : undefined,
  };
};
