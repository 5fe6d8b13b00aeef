import { type QualityReport, scoreSession } from '../../app/quality/score.js';
import { EXIT } from '../../domain/errors.js';
import { type Bead, isOpen } from '../../domain/beads/state.js';
import { oneLine, plural } from '../../domain/text.js';
import type { Handler, Outcome } from '../command.js';

function scoreLines(bead: Bead): string {
  const { overall, completeness, testability, clarity, findings } = bead.quality;
  const open = isOpen(bead.status);
  return [
    `${bead.gated ? '✗' : open ? '✓' : '-'} ${bead.id}  ${overall}  ${oneLine(bead.title, 100)}${open ? '' : ` (${bead.status})`}${bead.waiver ? ' (waived)' : ''}`,
    ...(open && findings.length > 0
      ? [`    completeness ${completeness}, testability ${testability}, clarity ${clarity}`]
      : []),
    ...(open ? findings : []).flatMap(({ points, field, problem, question, fix }) => [
      `    -${points} ${field}: ${problem} ${question}`,
      `        intent bead edit ${bead.id} ${fix}`,
    ]),
  ].join('\n');
}

export function gateFailure({ gated, threshold }: QualityReport, fix: string): Outcome['failure'] {
  const message = `The gate of ${threshold} refuses ${plural(gated.length, 'open bead')}.`;
  return gated.length > 0 ? { code: 'quality_gate', message, fix, exit: EXIT.gated } : undefined;
}

export const quality: Handler = async (args, terminal) => {
  if (args.flag('fix') || ['answers', 'agent', 'agent-command'].some((name) => args.text(name) !== undefined))
    return (await import('./fix.js')).fix(args, terminal);
  const report = await scoreSession(terminal, args.required('session'));
  return {
    data: report,
    text: () => report.beads.map(scoreLines).join('\n'),
    next: `intent next ${report.session} --claim`,
    failure: gateFailure(report, `Answer the findings, or run \`intent quality ${report.session} --fix\`.`),
  };
};
