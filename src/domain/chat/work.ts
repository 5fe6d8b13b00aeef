import { decisionTitle } from '../decisions/types.js';
import { anyOf, pattern } from '../patterns.js';
import type { Status } from '../shapes/bead.js';
import type { Report } from '../shapes/feedback.js';
import type { Decision } from '../store/decision-log.js';
import { code, oneLine, plural } from '../text.js';

export type WorkTopic = 'failures' | 'decisions' | 'status';

const WENT_WRONG = /failed|failing|broke|broken|blocked|went wrong/;
const PIECE_OF_WORK = /any(?:thing)?|beads?|tasks?|it|run|\S+-[A-Z\d]{3,5}/;
const TOPICS: [WorkTopic, RegExp][] = [
  [
    'failures',
    anyOf(
      'i',
      pattern`\bwhat(?:'s| is| has)? ${WENT_WRONG}\b|\bfailures\b`,
      pattern`\b${PIECE_OF_WORK} (?:is |are |was )?(?:fail(?:ed|ing)?|blocked)\b`,
    ),
  ],
  ['decisions', /\bdecisions?\b|\bwaiting (?:on|for) (?:us|me)\b/i],
  [
    'status',
    anyOf(
      'i',
      /\bstatus\b(?! code)|\bprogress\b|\bbeads?\b/,
      /\bwhere (?:are|do) (?:we|things)\b/,
      /\bhow(?:'s| is) the (?:run|work)\b/,
      /\bwhat(?:'s| is) (?:left|next|done)\b/,
    ),
  ],
];

/** What a message asks about the work, which the bot can answer from its own files. */
export const topicOf = (text: string) => TOPICS.find(([, pattern]) => pattern.test(text))?.[0];

export interface WorkStatus {
  sessions: { name: string; total: number; counts: Record<Status, number> }[];
  /** Failed and blocked beads, each with what its last report says. */
  troubles: { id: string; title: string; status: Status; why: string }[];
  decisions: Decision[];
}

const SHOWN = 8;

function list(lines: string[], otherwise: string): string {
  const rest = lines.length > SHOWN ? [`… and ${lines.length - SHOWN} more.`] : [];
  return [...lines.slice(0, SHOWN), ...rest].join('\n') || otherwise;
}

export function whyOf({ checks, error, blocked_by, reason }: Report): string {
  const check = checks.find(({ passed }) => !passed);
  if (check?.expected === undefined)
    return error?.message || blocked_by?.details || reason || 'no reason was given';
  return `${code(oneLine(check.command, 80))} should give ${code(oneLine(check.expected, 60))} and gave ${code(oneLine(check.actual ?? '', 60))}`;
}

export function answerAbout(topic: WorkTopic, { sessions, troubles, decisions }: WorkStatus): string {
  if (topic === 'failures') {
    const lines = troubles.map(
      ({ id, title, status, why }) => `${id} (${oneLine(title, 50)}) ${status}: ${oneLine(why, 220)}`,
    );
    return list(lines, 'Nothing has failed.');
  }
  if (topic === 'decisions') {
    const lines = decisions.map((decision) => `${decision.id} ${oneLine(decisionTitle(decision), 150)}`);
    return list(lines, 'No decision is open.');
  }
  const lines = sessions.map(({ name, total, counts: { completed, retired, ...others } }) => {
    const rest = Object.entries(others).flatMap(([status, count]) =>
      count > 0 ? `${count} ${status.replace('_', ' ')}` : [],
    );
    return [`${name}: ${completed} of ${total} completed`, ...rest].join(', ');
  });
  const waiting = decisions.length > 0 ? `\n${plural(decisions.length, 'open decision')}.` : '';
  return list(lines, 'There is no work here yet.') + waiting;
}
