import { recentReports, type Session } from '../app/store/session.js';
import { type Bead, decisionsOn, isCompleted, isOpen, trackOf } from '../domain/beads/state.js';
import { clipApart } from '../domain/failure/value-diff.js';
import type { Report } from '../domain/shapes/feedback.js';
import { clip, oneLine } from '../domain/text.js';
import { spaceMatters } from './white-space.js';

const LONGEST_TITLE = 300;
const LONGEST_CAUSE = 200;
const LONGEST_VALUE = 60;

/**
 * The expected and actual values of a failure in which white space makes the difference. The failure's
 * message does not keep white space.
 */
function spacedValues({ evidence, checks }: Report) {
  const failure = evidence?.tests[0] ?? checks.find(({ passed }) => !passed);
  if (failure?.expected === undefined || failure.actual === undefined) return undefined;
  if (!spaceMatters(failure.expected, failure.actual)) return undefined;
  const [expected, actual] = clipApart(failure.expected, failure.actual, LONGEST_VALUE);
  return { expected, actual };
}

/** The unfinished bead that a blocked one was reported to wait for. */
function blockerOf(session: Session, { id, status }: Bead): string | undefined {
  const blocker = trackOf(session, id).last?.blocker;
  return status === 'blocked' && blocker && !isCompleted(session, blocker) ? blocker : undefined;
}

/** The fields of a bead that its card shows. A whole bead is several times the size. */
export function cardOf(session: Session, bead: Bead) {
  const { id, status } = bead;
  const stalls = status === 'failed' || status === 'blocked';
  const last = stalls ? recentReports(session, id, 1)[0]?.record : undefined;
  const asked = stalls ? decisionsOn(session, id).find(({ answer }) => !answer) : undefined;
  const failure = last?.error?.message || last?.reason || last?.blocked_by?.details || asked?.prompt;
  const doubted = !bead.verified && bead.proof?.level === 'doubted';
  const doubt = doubted ? bead.proof?.findings[0]?.message : undefined;
  const cause = failure || doubt || bead.rejection?.reason || '';
  return {
    id,
    session: bead.session,
    status,
    revision: bead.revision,
    requires: bead.requires,
    waiting_on: bead.waiting_on,
    blocked_by: blockerOf(session, bead),
    files: bead.files,
    gated: bead.gated,
    verified: bead.verified,
    failures: bead.failures,
    title: oneLine(bead.title, LONGEST_TITLE),
    open: isOpen(status),
    score: bead.quality.overall,
    claimed_by: bead.claim?.actor,
    waived: bead.waiver !== undefined,
    manual: bead.kind === 'manual',
    doubted,
    approved: bead.approved_by !== undefined,
    rejected: bead.rejection !== undefined,
    stuck: asked?.type === 'stuck',
    cause: clip(cause.trim(), LONGEST_CAUSE),
    values: last && spacedValues(last),
  };
}

export type CardView = ReturnType<typeof cardOf>;
