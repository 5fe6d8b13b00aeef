import { decisionsOn, isOpen, revisionsOf, type SessionState, statusOf, trackOf } from '../beads/state.js';
import { decisionLine } from '../brief/sections.js';
import type { Revision } from '../shapes/bead.js';
import type { Terms } from '../shapes/terms.js';
import { oneLine } from '../text.js';
import { AUDIT_FAULT } from './audit-answer.js';

const MOST_LINES = 10;

/** True if the other bead builds on this one, or is another part of the same split bead. */
const follows = (other: Revision, bead: Revision) =>
  other.requires.includes(bead.id) || (bead.part_of !== undefined && other.part_of === bead.part_of);

/** What an auditor must know from the logs, so that it holds the work to what people really asked of it. */
export function auditTermsFor(state: SessionState, bead: Revision): Terms['audit'] {
  const answered = decisionsOn(state, bead.id).filter(({ answer }) => answer);
  const { rejections = [], last } = trackOf(state, bead.id);
  const faults = last?.proof?.findings.filter(({ code }) => code === AUDIT_FAULT) ?? [];
  const later = revisionsOf(state).filter(
    (other) => other.id !== bead.id && follows(other, bead) && isOpen(statusOf(state, other)),
  );
  return {
    decisions: answered.slice(-MOST_LINES).map(decisionLine),
    rejections: rejections.slice(-MOST_LINES).map(({ reason }) => reason),
    faults: faults.map(({ message }) => message),
    later: later.slice(0, MOST_LINES).map(({ title }) => oneLine(title)),
  };
}
