import { reportStatus } from '../../app/beads/report.js';
import { nextAfter, refutedSuccess } from '../../domain/beads/next-step.js';
import type { Handler } from '../command.js';
import { beadRef, streamOf } from '../input.js';
import { checkLines, proofLines } from '../render.js';

export const beadStatus: Handler = async (args, terminal) => {
  const output = args.text('output');
  const { bead, feedback, refuted, stranded, warnings } = await reportStatus(terminal, {
    ...beadRef(args),
    status: args.required('status'),
    reason: args.text('reason'),
    changed_tests: args.list('changed-test'),
    error_type: args.text('error-type'),
    error_message: args.text('error-message'),
    output: output === undefined ? undefined : streamOf(output, terminal),
    duration_ms: args.number('duration-ms'),
    blocked_by: args.text('blocked-by'),
    actor: args.text('as'),
  });
  const statusText = `${bead.id} is ${bead.status}${bead.verified ? ', verified by its checks' : ''}.`;
  return {
    data: { bead, feedback, stranded },
    text: () =>
      [checkLines(feedback?.checks ?? []), proofLines(feedback?.proof), refuted ? '' : statusText]
        .filter(Boolean)
        .join('\n'),
    next: nextAfter(bead),
    warnings,
    failure: refuted ? refutedSuccess(bead) : undefined,
  };
};
