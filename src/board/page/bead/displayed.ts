import { useRef, useState } from 'preact/hooks';
import type { StoryView } from '../../story-view.js';

export type BeadAction = 'approve' | 'reject' | 'regenerate' | 'waive';

/** A row of controls. Approve and Reject share one. */
type Controls = 'judge' | 'regenerate' | 'waive';

const controlsFor = (action: BeadAction): Controls =>
  action === 'approve' || action === 'reject' ? 'judge' : action;

export const isAsking = ({ decisions }: StoryView) => decisions.some(({ status }) => status === 'open');

function actionsFor(story: StoryView): BeadAction[] {
  const { status, gated, kind } = story.bead;
  const { report, approved_by } = story.work;
  const stalls = status === 'failed' || status === 'blocked';
  const isForPerson = kind === 'manual' && (stalls || status === 'pending' || status === 'in_progress');
  const actions: BeadAction[] = [];
  if (isForPerson || (report && !approved_by)) actions.push('approve');
  if (report) actions.push('reject');
  if (stalls && !isAsking(story)) actions.push('regenerate');
  if (gated) actions.push('waive');
  return actions;
}

/**
 * Identifies the revision and the report that an action would apply to. A manual bead's report is left out,
 * since approving the bead creates it.
 */
const subjectOf = ({ bead, work }: StoryView) =>
  [bead.revision, bead.kind === 'manual' ? '' : work.report].join();

export interface DisplayedBead {
  /** The story to draw. */
  story: StoryView;
  /** The controls to draw. Once drawn, they are never replaced by others. */
  offered: Controls[];
  /** What can be done with them now. */
  usable: BeadAction[];
  /**
   * Set when the bead has changed since it was drawn, and there is something new to act on. It brings the
   * page up to date.
   */
  catchUp?: () => void;
}

/** Ties the controls of a bead's page to what the person has seen of the bead. */
export function useDisplayedBead(latest: StoryView): DisplayedBead {
  const [seen, setSeen] = useState(latest);
  const offered = actionsFor(seen).map(controlsFor);
  const possible = actionsFor(latest);
  const isSameSubject = subjectOf(latest) === subjectOf(seen);
  const movedOn = possible.some((action) => !isSameSubject || !offered.includes(controlsFor(action)));
  // While a person is judging some work, the page keeps showing it even if newer work arrives.
  const shown = useRef(latest);
  const isSwap = movedOn && offered.includes('judge') && latest.work.report !== undefined;
  if (!isSwap) shown.current = latest;
  return {
    story: shown.current,
    offered,
    usable: movedOn ? [] : possible,
    catchUp: movedOn ? () => setSeen(latest) : undefined,
  };
}
