// A review as the description of a pull request.
import { clip, plural, shortList } from '../text.js';
import type { Attention } from './attention.js';
import { asCode, asExcerpt, asQuotation, asText } from './plain-markdown.js';
import type { Review } from './review.js';
import type { ReviewedBead } from './reviewed-bead.js';
import { effortOf, groupsOf, otherFindings, placeOf, statusWordOf, summaryOf } from './wording.js';

/**
 * GitHub limits a description to 65,536 characters. This limit is in bytes, which is safe however GitHub
 * counts characters, and is a little lower so that a person can add a line.
 */
const MOST_BYTES = 65_000;
/** Kept free for the lines that say what was left out. */
const RESERVE = 200;
const MOST_FILES = 12;
const MOST_GOALS = 10;
const LONGEST_NOTE = 1200;

const sizeOf = (lines: readonly string[]) =>
  lines.reduce((sum, line) => sum + Buffer.byteLength(line) + 1, 0);

/** As many of the lines as fit, and a count of the others. */
function fitted(lines: readonly string[], room: number, noun: string): string[] {
  const kept: string[] = [];
  let used = 0;
  for (const line of lines) {
    used += sizeOf([line]);
    if (used > room)
      return [
        ...kept,
        `- … and ${plural(lines.length - kept.length, `more ${noun}`)}. \`intent review\` lists them all.`,
      ];
    kept.push(line);
  }
  return kept;
}

function itemLine(item: Attention): string {
  const { bead_id, title, decision_id, message } = item;
  const place = placeOf(item);
  const about = bead_id === undefined ? '' : `${asCode(bead_id)} ${asExcerpt(title ?? '', 100)}: `;
  const where = [place, decision_id].flatMap((text) => (text ? ` (${asCode(text)})` : []));
  return `- ${about}${asExcerpt(message, 700)}${where.join('')}`;
}

function attentionSection(attention: readonly Attention[], room: number): string[] {
  if (attention.length === 0) return ['Nothing is doubted or waits for a person.'];
  const groups = groupsOf(attention).map(({ heading, items }) => ({ heading, lines: items.map(itemLine) }));
  const needed = sizeOf(groups.flatMap(({ lines }) => lines));
  const share = needed <= room ? room : room / groups.length - RESERVE;
  const blocks = groups.flatMap(({ heading, lines }) => [
    '',
    `### ${heading}`,
    '',
    ...fitted(lines, share, 'item'),
  ]);
  return ['## Needs a person', ...blocks];
}

function headline(bead: ReviewedBead): string {
  const statusText = statusWordOf(bead);
  const box = bead.status === 'completed' && statusText !== 'doubted' ? '[x]' : '[ ]';
  return `- ${box} ${asCode(bead.id)} **${asExcerpt(bead.title, 150)}** (${statusText})`;
}

function details(bead: ReviewedBead, findings: readonly string[]): string {
  const { commits, files, attempts, notes } = bead;
  // Commit ids are not put in backticks, so that GitHub links and shortens them.
  const facts = [shortList(commits, 5), effortOf(attempts, bead)].filter(Boolean).join(', ');
  const items = [
    facts,
    shortList(files, MOST_FILES, (file) => asCode(clip(file, 200))),
    ...findings.map(asText),
  ].filter(Boolean);
  const quoted = notes.map((note) => asQuotation(clip(note, LONGEST_NOTE))).filter(Boolean);
  const lines = [...items.map((item) => `- ${item}`), ...quoted.join('\n>\n').split('\n')].filter(Boolean);
  return [headline(bead), ...lines.map((line) => `  ${line}`)].join('\n');
}

/** Every bead gets a line before any gets its details, and those that need a person get theirs first. */
function beadSection({ beads, attention }: Review, room: number): string[] {
  const lines = beads.map(headline);
  let left = room - sizeOf(lines);
  if (left < 0) return fitted(lines, room, 'bead');
  const findingsOf = otherFindings(attention);
  const flagged = new Set(attention.map(({ session, bead_id }) => `${session}/${bead_id}`));
  const isFlagged = ({ session, id }: ReviewedBead) => Number(flagged.has(`${session}/${id}`));
  const entries = [...beads.entries()].sort(([, a], [, b]) => isFlagged(b) - isFlagged(a));
  for (const [at, bead] of entries) {
    const detailed = details(bead, findingsOf(bead));
    left -= sizeOf([detailed]) - sizeOf([headline(bead)]);
    if (left < 0)
      return [...lines, '', 'There is no room for the details of every bead. `intent review` has them.'];
    lines[at] = detailed;
  }
  return lines;
}

export function reviewMarkdown(review: Review): string {
  const goals = review.sessions.slice(0, MOST_GOALS).map(({ goal }) => asExcerpt(goal, 500));
  const top = [...goals.flatMap((goal) => [goal, '']), summaryOf(review), ''];
  const room = MOST_BYTES - sizeOf(top) - 2 * RESERVE;
  const needs = attentionSection(review.attention, room / 2);
  const beads =
    review.beads.length === 0 ? [] : ['', '## Beads', '', ...beadSection(review, room - sizeOf(needs))];
  return `${[...top, ...needs, ...beads].join('\n')}\n`;
}
