import { getStatus, type SessionSummary, type StatusReport } from '../../app/beads/status.js';
import { syncBeads } from '../../app/beads/sync.js';
import { nextStep } from '../../domain/beads/next-step.js';
import { decisionTitle } from '../../domain/decisions/types.js';
import { oneLine, plural } from '../../domain/text.js';
import type { Handler } from '../command.js';
import { beadTable, table } from '../render.js';

const NOTHING_YET = 'There are no sessions yet.';

export const beads: Handler = async (args, terminal) => {
  const result = await syncBeads(terminal, args.required('session'));
  const changes = Object.entries(result.changes).flatMap(([what, ids]) =>
    ids.length > 0 ? `${ids.length} ${what}` : [],
  );
  const summary = `${plural(result.beads.length, 'bead')} in ${result.session}${changes.length > 0 ? `: ${changes.join(', ')}` : ''}`;
  const gated = result.beads.some((bead) => bead.gated);
  return {
    data: result,
    text: () => `${summary}\n${beadTable(result.beads)}`,
    next: gated ? `intent quality ${result.session} --fix` : `intent next ${result.session} --claim`,
    warnings: result.warnings,
  };
};

function progressOf({ total, counts, gated }: SessionSummary): string {
  const { completed, retired, ...others } = counts;
  const rest = Object.entries({ ...others, gated }).flatMap(([status, count]) =>
    count > 0 ? `${count} ${status}` : [],
  );
  return [`${completed} of ${total} completed`, ...rest].join(', ');
}

function statusText(report: StatusReport): string {
  const blocks = report.sessions.map((session) => {
    const own = report.beads.filter((bead) => bead.session === session.name);
    return [
      `# ${session.name}: ${oneLine(session.goal)}`,
      progressOf(session),
      beadTable(own),
      ...own.flatMap(({ id, warnings, retired }) =>
        retired ? [] : warnings.map((warning) => `! ${id}: ${warning}`),
      ),
      ...(session.stale ? ['! The spec has changes that the beads do not have yet.'] : []),
    ]
      .filter(Boolean)
      .join('\n');
  });
  const decisions = report.decisions.map((decision) => `${decision.id}  ${oneLine(decisionTitle(decision))}`);
  if (decisions.length > 0) blocks.push(['# Open decisions', ...decisions].join('\n'));
  const workers = report.workers.map(({ name, slots, beads }) => [
    name,
    plural(slots, 'slot'),
    beads.join(', ') || 'idle',
  ]);
  if (workers.length > 0) blocks.push(`# Workers\n${table(workers)}`);
  return blocks.join('\n\n') || NOTHING_YET;
}

export const status: Handler = async (args, terminal) => {
  const report = await getStatus(terminal, args.text('session'));
  return { data: report, text: () => statusText(report), next: nextStep(report) };
};

export const sessions: Handler = async (_args, terminal) => {
  const report = await getStatus(terminal);
  const rows = report.sessions.map((session) => [
    session.name,
    progressOf(session),
    oneLine(session.goal, 80),
  ]);
  return {
    data: { sessions: report.sessions },
    text: () => table(rows) || NOTHING_YET,
    next: nextStep(report),
  };
};
