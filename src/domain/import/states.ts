import { draftReport, markedInImport, recordHeader } from '../beads/report.js';
import { isCompleted, revisionsOf, type SessionState, trackOf } from '../beads/state.js';
import type { Source } from '../shapes/spec.js';
import type { FeedbackDraft } from '../store/feedback-log.js';

/** By bead id, the state that the plan gave its task before this import. */
export type Restated = Map<string, Source['state']>;

const RESULTS = { done: 'success', skipped: 'skipped' } as const;
const resultOf = (state: Source['state']) =>
  state === undefined || state === 'started' ? undefined : RESULTS[state];

/**
 * The feedback records that bring beads in line with the states in their plan. A finished task gets an
 * unverified success, a dropped task gets a skip, and a reopened task gets a release.
 */
export function importedStates(state: SessionState, restated: Restated, actor: string): FeedbackDraft[] {
  return revisionsOf(state).flatMap((bead): FeedbackDraft | [] => {
    const { source, id } = bead;
    const { reports, last } = trackOf(state, id);
    if (!source || bead.retired || !(restated.has(id) || reports === 0)) return [];
    const result = resultOf(source.state);
    if (result) {
      const reason = markedInImport(String(source.state), source.format);
      return isCompleted(state, id)
        ? []
        : draftReport(bead, { result, reason }, { actor, now: state.now, commit: '' });
    }
    if (!last || last.verified || last.result !== resultOf(restated.get(id))) return [];
    const reason = `Reopened in the ${source.format} import.`;
    return { kind: 'release', record: { ...recordHeader(bead, actor, state.now), reason } };
  });
}
