import { scoreSession } from '../../app/quality/score.js';
import { type Bead, isOpen } from '../../domain/beads/state.js';
import { oneLine } from '../../domain/text.js';
import type { Handler } from '../command.js';
import { gateFailure } from './gate-failure.js';

function markOf(bead: Bead): string {
  if (bead.gated) return '✗';
  return isOpen(bead.status) ? '✓' : '-';
}

function scoreLines(bead: Bead): string {
  const { overall, completeness, testability, clarity, findings } = bead.quality;
  const open = isOpen(bead.status);
  const status = open ? '' : ` (${bead.status})`;
  const waiver = bead.waiver ? ' (waived)' : '';
  const headline = `${markOf(bead)} ${bead.id}  ${overall}  ${oneLine(bead.title, 100)}${status}${waiver}`;
  if (!open || findings.length === 0) return headline;
  return [
    headline,
    `    completeness ${completeness}, testability ${testability}, clarity ${clarity}`,
    ...findings.flatMap(({ points, field, problem, question, fix }) => [
      `    -${points} ${field}: ${problem} ${question}`,
      `        intent bead edit ${bead.id} ${fix}`,
    ]),
  ].join('\n');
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
