// A review for the terminal.
import { describeUsage } from '../domain/agents/usage.js';
import type { Attention } from '../domain/review/attention.js';
import type { Review, RunTotals } from '../domain/review/review.js';
import type { ReviewedBead } from '../domain/review/reviewed-bead.js';
import {
  effortOf,
  groupsOf,
  otherFindings,
  placeOf,
  shortCommit,
  statusWordOf,
  summaryOf,
} from '../domain/review/wording.js';
import type { PastAttempt } from '../domain/review/work-log.js';
import { clip, duration, oneLine, plural, shortList } from '../domain/text.js';
import { indent, MARKS, table } from './render.js';

const MOST_FILES = 8;
const MOST_ATTEMPTS = 3;
const MOST_RUNS = 5;
const LONGEST_NOTE = 800;
/** The most items that the short review lists under each heading. */
const MOST_ITEMS = 10;

const HOW_TO_JUDGE =
  '`intent bead diff ID` shows a change. `bead approve`, `bead reject` and `bead revert` act on it.';

/** Gives the arguments that name a bead in a suggested command. */
export type Naming = (bead: { id: string; session: string }) => string;

/** An id needs its session only where the project has several. */
export const naming =
  (sessions: number): Naming =>
  ({ id, session }) =>
    sessions > 1 ? `${id} --session ${session}` : id;

export function commandFor(
  { kind, bead_id = '', session = '', decision_id }: Attention,
  name: Naming,
): string {
  if (decision_id) return `intent decision show ${decision_id}`;
  const bead = name({ id: bead_id, session });
  if (kind === 'failed') return `intent history ${bead}`;
  if (kind === 'manual') return `intent bead approve ${bead}`;
  if (kind === 'skipped') return `intent bead release ${bead}`;
  if (kind === 'abandoned') return `intent bead revert ${bead}`;
  if (kind === 'undermined') return `intent check ${bead}`;
  if (kind === 'rejected' || kind === 'answered') return `intent run ${session}`;
  return `intent bead diff ${bead}`;
}

function itemText(item: Attention, name: Naming): string {
  const place = placeOf(item);
  const subject = item.bead_id ? `${item.bead_id}  ${oneLine(item.title ?? '', 100)}` : item.decision_id;
  const lines = [`${oneLine(item.message, 700)}${place ? ` (${place})` : ''}`, commandFor(item, name)];
  return `! ${subject}\n${indent(lines.join('\n'), '    ')}`;
}

/** What needs a person, under its headings. */
export function attentionText(attention: readonly Attention[], name: Naming, most = Infinity): string[] {
  return groupsOf(attention).map(({ heading, items }) => {
    const shown = items.slice(0, most).map((item) => itemText(item, name));
    const rest = items.length > most ? [`… and ${items.length - most} more`] : [];
    return [`## ${heading}`, ...shown, ...rest].join('\n');
  });
}

/** A line for each of the latest attempts, where there were several. */
function attemptLines(attempts: readonly PastAttempt[]): string[] {
  if (attempts.length < 2) return [];
  const shown = attempts.slice(-MOST_ATTEMPTS);
  const first = attempts.length - shown.length + 1;
  return shown.map(({ agent, result, reason, usage }, at) => {
    const facts = [`${result} (agent ${oneLine(agent, 40)})`, describeUsage(usage)]
      .filter(Boolean)
      .join(', ');
    return `${first + at}. ${facts}${reason ? `: ${clip(reason, 100)}` : ''}`;
  });
}

function beadText(bead: ReviewedBead, findings: readonly string[]): string {
  const { id, title, status, commits, files, attempts, notes } = bead;
  const facts = [shortList(commits, 3, shortCommit), effortOf(attempts, bead)].filter(Boolean).join(', ');
  const lines = [
    facts,
    shortList(files, MOST_FILES, (file) => oneLine(file)),
    ...attemptLines(attempts),
    ...findings,
    ...notes.map((note) => indent(clip(note.trim(), LONGEST_NOTE), '> ').replace(/\n+/g, '\n')),
  ].filter(Boolean);
  const head = `${MARKS[status]} ${id}  ${oneLine(title, 100)}  (${statusWordOf(bead)})`;
  return [head, ...lines.map((line) => indent(line, '    '))].join('\n');
}

function runsText(runs: readonly RunTotals[]): string {
  const rows = runs
    .slice(-MOST_RUNS)
    .map(({ started_at, attempts, duration_ms, usage }) => [
      `${started_at.slice(0, 16).replace('T', ' ')} UTC`,
      plural(attempts, 'attempt'),
      duration(duration_ms),
      describeUsage(usage),
    ]);
  return `## ${runs.length > MOST_RUNS ? `The last ${MOST_RUNS} runs` : 'Runs'}\n${table(rows)}`;
}

export function reviewText(review: Review, name: Naming): string {
  const { sessions, attention, beads, runs } = review;
  const findingsOf = otherFindings(attention);
  const titles = sessions.map((session) => `# ${session.name}: ${oneLine(session.goal)}`);
  const lists = sessions.flatMap((session) => {
    const own = beads.filter((bead) => bead.session === session.name);
    const heading = sessions.length > 1 ? `## Beads of ${session.name}` : '## Beads';
    return own.length > 0 ? [heading, ...own.map((bead) => beadText(bead, findingsOf(bead)))].join('\n') : [];
  });
  const calm = attention.length === 0 && beads.length > 0 ? ['Nothing is doubted or waits for you.'] : [];
  return [
    [...titles, summaryOf(review), ...calm].join('\n'),
    ...attentionText(attention, name),
    ...lists,
    ...(runs.length > 0 ? [runsText(runs)] : []),
    ...(beads.some(({ files }) => files.length > 0) ? [HOW_TO_JUDGE] : []),
  ].join('\n\n');
}

/** The review that is printed at the end of a run: what needs a person, and the totals. */
export function shortReview(review: Review, name: Naming): string {
  const sessions = review.sessions.map((session) => session.name).join(' ');
  return [
    ...attentionText(review.attention, name, MOST_ITEMS),
    `${summaryOf(review)}\n\`intent review ${sessions}\` has each bead's commit, files and notes.`,
  ].join('\n\n');
}
