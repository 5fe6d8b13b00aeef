// What a person has to look at, or to decide.
import { decisionsOn, rejectionOf, type SessionState, trackOf, waitingOn, waiverOf } from '../beads/state.js';
import { TRY_AGAIN } from '../decisions/rules.js';
import { tellsOfChangedTest } from '../proof/test-notes.js';
import type { Revision } from '../shapes/bead.js';
import type { ProofFinding } from '../shapes/proof.js';
import type { Decision } from '../store/decision-log.js';
import type { ReviewedBead } from './reviewed-bead.js';
import type { WorkHistory } from './work-log.js';

/** The kinds, most pressing first, with their headings. */
export const ATTENTION = {
  doubted: 'Doubted',
  changed_test: 'Changed tests',
  unnoticed_function: 'Functions that no test notices',
  waiver: 'Waived or loosened',
  stuck: 'Stuck',
  decision: 'Open decisions',
  failed: 'Failed or blocked',
  abandoned: 'Skipped, with rejected work still in the files',
  rejected: 'Rejected, and not yet done again',
  answered: 'Answered, and not yet tried again',
  undermined: 'Built on work that was sent back',
  reworked: 'Done again after a rejection',
  unverified: 'Completed with no check',
  manual: 'For a person to do',
  skipped: 'Skipped',
  warning: 'Warnings',
};

export type AttentionKind = keyof typeof ATTENTION;

export interface Attention {
  kind: AttentionKind;
  /** Missing only for a decision that is about no bead. */
  bead_id?: string;
  session?: string;
  title?: string;
  decision_id?: string;
  message: string;
  file?: string;
  line?: number;
}

type AttentionDraft = Omit<Attention, 'bead_id' | 'session' | 'title'>;

const fromFinding = (kind: AttentionKind, { message, file, line }: ProofFinding): AttentionDraft => ({
  kind,
  message,
  file,
  line,
});

function inProof({ proof, verified, imported }: ReviewedBead): AttentionDraft[] {
  if (!proof)
    return verified || imported ? [] : [{ kind: 'unverified', message: 'No check has verified it.' }];
  const doubt = verified ? undefined : proof.findings[0];
  const others = proof.findings.filter((finding) => finding !== doubt);
  const unnoticed = others.filter(({ code }) => code === 'unnoticed_function');
  return [
    ...(doubt ? [fromFinding('doubted', doubt)] : []),
    ...others.filter(tellsOfChangedTest).map((finding) => fromFinding('changed_test', finding)),
    ...unnoticed.map((finding) => fromFinding('unnoticed_function', finding)),
  ];
}

/**
 * Finds a completed bead that builds on work which was later rejected. It was proven while that work was
 * still in place.
 */
function inRequiredWork(state: SessionState, { requires }: Revision): AttentionDraft[] {
  return requires.flatMap((id): AttentionDraft[] => {
    const rejection = rejectionOf(state, id);
    if (!rejection) return [];
    const fate = rejection.reverted ? 'reverted' : 'rejected';
    return [{ kind: 'undermined', message: `It requires ${id}, whose work was ${fate}.` }];
  });
}

function inFinishedWork(state: SessionState, reviewed: ReviewedBead): AttentionDraft[] {
  const { id, proof, rejection } = reviewed;
  const items = inProof(reviewed);
  if (rejection) items.push({ kind: 'reworked', message: `It was sent back because: ${rejection.reason}` });
  const isFinding = (text: string) => proof?.findings.some(({ message }) => message === text);
  const warnings = trackOf(state, id).last?.warnings?.filter((warning) => !isFinding(warning)) ?? [];
  return [...items, ...warnings.map((message): AttentionDraft => ({ kind: 'warning', message }))];
}

/**
 * Finds a bead whose work was rejected. It stays listed as rejected through any later failures, until it is
 * completed again.
 */
function inRejectedWork(state: SessionState, { id, status }: ReviewedBead): AttentionDraft[] {
  const rejection = rejectionOf(state, id);
  if (!rejection || status === 'in_progress') return [];
  const why = `It was sent back because: ${rejection.reason}`;
  if (status === 'skipped') return rejection.reverted ? [] : [{ kind: 'abandoned', message: why }];
  const where = rejection.reverted ? 'Its work is reverted.' : 'Its work is still in the files.';
  return [{ kind: 'rejected', message: `${where} ${why}` }];
}

function inOtherWork(
  state: SessionState,
  bead: Revision,
  { status, imported }: ReviewedBead,
  history: WorkHistory,
): AttentionDraft[] {
  const { last } = trackOf(state, bead.id);
  const reason = history.latest?.reason || 'No reason was given.';
  if (status === 'skipped') return imported ? [] : [{ kind: 'skipped', message: reason }];
  if (status === 'in_progress') return [];
  // Go by the last report and not by the status. A failed bead is pending again once it is regenerated, but
  // it has still not passed.
  if (last?.result === 'failed' || (last?.result === 'blocked' && status === 'blocked')) {
    const answer = decisionsOn(state, bead.id).findLast(({ report }) => report === last.key)?.answer;
    if (answer?.choice !== TRY_AGAIN) return [{ kind: 'failed', message: reason }];
    return [{ kind: 'answered', message: `It is to be tried again. ${answer.note ?? ''}`.trim() }];
  }
  const isDue = bead.kind === 'manual' && waitingOn(state, bead).length === 0;
  return isDue ? [{ kind: 'manual', message: 'No agent is given this task.' }] : [];
}

function inRules(state: SessionState, bead: Revision): AttentionDraft[] {
  const waiver = waiverOf(state, bead);
  const messages = [
    ...(waiver ? [`${waiver.actor} let it past the quality gate: ${waiver.reason}`] : []),
    ...(bead.loosened ?? []).map(
      ({ checks, reason }) => `${checks.join(', ')} was removed or loosened: ${reason}`,
    ),
  ];
  return messages.map((message) => ({ kind: 'waiver', message }));
}

/**
 * What needs a person's attention in one bead, apart from its decisions. Once a person has approved the bead,
 * the items about its own work are left out.
 */
export function attentionFor(
  state: SessionState,
  bead: Revision,
  reviewed: ReviewedBead,
  history: WorkHistory,
): Attention[] {
  const { status, approved_by } = reviewed;
  if (status === 'retired') return [];
  const items: AttentionDraft[] = [];
  if (status === 'completed') items.push(...inRequiredWork(state, bead));
  else items.push(...inOtherWork(state, bead, reviewed, history), ...inRejectedWork(state, reviewed));
  if (status === 'completed' && !approved_by) items.push(...inFinishedWork(state, reviewed));
  if (!approved_by) items.push(...inRules(state, bead));
  const about = { bead_id: bead.id, session: state.name, title: bead.title };
  return items.map((item) => Object.assign(item, about));
}

export function attentionTo(decision: Decision, title?: string): Attention {
  const { id, type, prompt, context, report, bead_id, session } = decision;
  // For a decision that intent raised after repeated failures, show the cause in place of the prompt, which
  // would name the bead a second time.
  const cause = report && typeof context.blocker === 'string' ? context.blocker : undefined;
  const message = cause ? `It keeps failing in the same way. ${cause}` : prompt;
  return { kind: type === 'stuck' ? 'stuck' : 'decision', bead_id, session, title, decision_id: id, message };
}

/** Sorts by kind. A bead that waits for a decision is listed with that, and not as failed too. */
export function mostPressingFirst(items: readonly Attention[]): Attention[] {
  const kinds = Object.keys(ATTENTION);
  const keyOf = ({ session, bead_id }: Attention) => `${session}/${bead_id}`;
  const waiting = new Set(items.filter(({ decision_id }) => decision_id).map(keyOf));
  return items
    .filter((item) => item.kind !== 'failed' || !waiting.has(keyOf(item)))
    .sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind));
}
