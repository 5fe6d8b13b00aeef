import { nextStep } from '../../domain/beads/next-step.js';
import type { Bead } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { oneLine } from '../../domain/text.js';
import { getStatus, type StatusReport } from '../beads/status.js';
import { actorOf } from '../store/session.js';

export interface Primer {
  /** Markdown. Together with `next`, it stays under 2 KB however large the project is. */
  text: string;
  next?: string;
}

const MOST_BYTES = 1700;
const MOST_EACH = 3;

const LOOP = [
  '## The loop',
  '`intent next --claim` gives a brief. Do it, then run `intent bead-status ID --status success`, which runs its checks. After a failure, run `intent beads-regenerate SESSION`. Ask a person with `intent decision request`. Do not edit `.intent/`. `intent status` lists everything.',
];

/** Headings and their lines, the most pressing first. */
function groupsOf({ sessions, beads, decisions }: StatusReport, mine: Bead[]): [string, string[]][] {
  const line = ({ id, title, claim }: Bead) =>
    `${id}: ${oneLine(title, 70)}${claim ? ` (${oneLine(claim.actor, 20)})` : ''}`;
  const inState = (status: string) =>
    beads.filter((bead) => bead.status === status && !mine.includes(bead)).map(line);
  const progress = sessions
    .toSorted((a, b) => Number(a.state === 'done') - Number(b.state === 'done'))
    .map(({ name, goal, counts, total, gated }) => {
      const refused = gated > 0 ? `, ${gated} under the quality gate` : '';
      return `${name}: ${counts.completed} of ${total} completed${refused}. Goal: ${oneLine(goal, 100)}`;
    });
  return [
    ['Claimed by you', mine.map(line)],
    ['Sessions', progress],
    ['Failed', inState('failed')],
    [
      'Ready',
      beads
        .filter(({ id, session }) => sessions.some(({ name, next }) => name === session && next === id))
        .map(line),
    ],
    ['Waiting for a person', decisions.map(({ id, prompt }) => `${id}: ${oneLine(prompt, 80)}`)],
    ['Claimed by others', inState('in_progress')],
    ['Blocked', inState('blocked')],
  ];
}

/** `isOwn` picks the beads that the reader has claimed. */
export function primerFor(report: StatusReport, isOwn: (bead: Bead) => boolean): Primer {
  const mine = report.beads.filter(isOwn);
  // When choosing the next step, leave out claimed beads and, while a decision is open, blocked ones. This
  // agent cannot act on other agents' claims or answer decisions.
  const free = report.beads.filter(
    ({ claim, status }) => !claim && !(status === 'blocked' && report.decisions.length > 0),
  );
  const next = mine[0]
    ? `intent bead show ${mine[0].id} --session ${mine[0].session}`
    : (nextStep({ ...report, beads: free, decisions: [] }) ??
      (report.decisions[0] && `intent decision await ${report.decisions[0].id}`));
  const lines = report.sessions.length === 0 ? ['There are no sessions yet.'] : [];
  // The size is measured after escaping, since both the terminal's text and the JSON are escaped.
  const fits = (more: string[]) =>
    Buffer.byteLength(JSON.stringify([...lines, ...more, ...LOOP, next])) <= MOST_BYTES;
  for (const [heading, items] of groupsOf(report, mine)) {
    const cuts = Array.from({ length: Math.min(MOST_EACH, items.length) }, (_, at) => [
      `## ${heading}${items.length > at + 1 ? ` (${at + 1} of ${items.length})` : ''}`,
      ...items.slice(0, at + 1).map((item) => `- ${item.replace(/\p{C}/gu, '')}`),
    ]);
    lines.push(...(cuts.findLast(fits) ?? []));
  }
  return { text: [...lines, ...LOOP].join('\n'), next };
}

/** Where the work stands and what to do next, for an agent that has lost its context. */
export async function primeAgent(
  ctx: Context,
  request: { session?: string; actor?: string } = {},
): Promise<Primer> {
  const actor = actorOf(ctx, request.actor);
  return primerFor(await getStatus(ctx, request.session), ({ claim }) => claim?.actor === actor);
}
