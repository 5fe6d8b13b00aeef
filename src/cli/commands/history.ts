import { beadHistory, type History } from '../../app/beads/history.js';
import { describeUsage } from '../../domain/agents/usage.js';
import { changedFields } from '../../domain/beads/merge.js';
import { decisionTitle } from '../../domain/decisions/types.js';
import type { AttemptRecord, Report } from '../../domain/shapes/feedback.js';
import { canonical, oneLine } from '../../domain/text.js';
import type { Handler } from '../command.js';
import { beadRef } from '../input.js';
import { table } from '../render.js';

const time = (iso: string) => iso.slice(0, 19).replace('T', ' ');

function reportText({ result, verified, proof, reason, error }: Report): string {
  const words = [...new Set([reason, error?.message].filter(Boolean))].join(' ');
  const statusText = [result, verified && 'verified', proof?.level].filter(Boolean).join(', ');
  const findings = result === 'success' ? (proof?.findings ?? []) : [];
  const errorType = error ? ` (${error.type})` : '';
  const explanation = words ? `: ${oneLine(words)}` : '';
  const line = statusText + errorType + explanation;
  return [line, ...findings.map(({ message }) => `    ${message}`)].join('\n');
}

const DONE = { waiver: 'waived', release: 'released', approval: 'approved' };

function eventText(event: History['events'][number]): string {
  switch (event.kind) {
    case 'claim':
      return 'claimed';
    case 'baseline':
      return `before the work: suite ${event.suite}, checks already passing: ${event.passing.join(', ') || 'none'}`;
    case 'route': {
      const { next_agent_id, reason, metadata } = event.decision;
      return `routed to ${next_agent_id ?? 'the end'}: ${reason} ${canonical(metadata)}`;
    }
    case 'rejection':
      return `${event.reverted ? 'reverted' : 'rejected'}: ${oneLine(event.reason)}`;
    default:
      return `${DONE[event.kind]}${event.reason ? `: ${oneLine(event.reason)}` : ''}`;
  }
}

function attemptText({ agent, usage, note }: AttemptRecord): string {
  const used = describeUsage(usage);
  return `${agent} worked on it${used && ` (${used})`}${note ? `: ${oneLine(note)}` : ''}`;
}

function historyText({ bead, revisions, feedback, attempts, events, decisions }: History): string {
  const revised = revisions.map((revision, index) => {
    const before = revisions[index - 1];
    const { kind, strategy, reason } = revision.origin;
    const details = [
      strategy,
      before && changedFields(before, revision).join(', '),
      reason && oneLine(reason),
    ].filter(Boolean);
    return [
      `r${revision.revision}`,
      time(revision.at),
      `score ${revision.quality.overall}`,
      [kind, ...details].join(': '),
    ];
  });
  const happened = [
    ...feedback.map((report) => ({ ...report, at: report.executed_at, text: reportText(report) })),
    ...attempts.map((attempt) => ({ ...attempt, text: attemptText(attempt) })),
    ...events.map((event) => ({ ...event, text: eventText(event) })),
  ]
    .sort((a, b) => a.seq - b.seq)
    .map(({ revision, at, actor, text }) => [`r${revision}`, time(at), oneLine(actor, 30), text]);
  const asked = decisions.map(
    (decision) =>
      `${decision.id}  ${oneLine(decisionTitle(decision))}  ${decision.answer?.choice ?? '(open)'}`,
  );
  return [
    `# ${bead.id}: ${oneLine(bead.title)} (${bead.status})`,
    `## Revisions\n${table(revised)}`,
    `## Reports\n${table(happened) || 'None yet.'}`,
    ...(asked.length > 0 ? [`## Decisions\n${asked.join('\n')}`] : []),
  ].join('\n\n');
}

export const history: Handler = async (args, terminal) => {
  const result = await beadHistory(terminal, beadRef(args));
  return { data: result, text: () => historyText(result) };
};
