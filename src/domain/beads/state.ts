import { withoutHidden } from '../proof/hidden.js';
import { kindOf } from '../proof/kind.js';
import { type Quality, scoreBead } from '../quality/index.js';
import { doubtedFor } from '../replan/criteria.js';
import type { Revision, Status } from '../shapes/bead.js';
import type { Check } from '../shapes/check.js';
import type { Proof } from '../shapes/proof.js';
import type { BeadHeads } from '../store/bead-log.js';
import { beadRef, type Decision, type Decisions } from '../store/decision-log.js';
import { emptyTrack, type RejectionDigest, type Track, type Tracks } from '../store/feedback-log.js';

/** A session's three logs, folded, at one moment. */
export interface SessionState {
  name: string;
  heads: BeadHeads;
  tracks: Tracks;
  decisions: Decisions;
  now: Date;
  threshold: number;
}

/** A bead as every surface shows it: its latest revision and what is derived on reading. */
export interface Bead extends Revision {
  session: string;
  status: Status;
  quality: Quality;
  /** True when it is open and the gate refuses it. */
  gated: boolean;
  /** True when it is completed, and its checks proved it or a person approved it. */
  verified: boolean;
  /** From the report that completed or refused it. */
  proof?: Proof;
  approved_by?: string;
  /** Why a person rejected its work. Set only until the bead is completed again. */
  rejection?: Omit<RejectionDigest, 'blobs'>;
  failures: number;
  /** The beads it requires that are not completed. */
  waiting_on: string[];
  claim?: Track['claim'];
  waiver?: Track['waiver'];
  /** What a person should know before trusting its status. */
  warnings: string[];
}

export const revisionsOf = (state: SessionState): Revision[] =>
  Object.values(state.heads).map(({ bead }) => bead);

export const revisionOf = (state: SessionState, id: string): Revision | undefined =>
  state.heads[id.toUpperCase()]?.bead;

export const trackOf = (state: SessionState, id: string): Track =>
  state.tracks[id.toUpperCase()] ?? emptyTrack();

export function decisionsOn(state: SessionState, id: string): Decision[] {
  const { byBead, byId } = state.decisions;
  return (byBead[beadRef(state.name, id)] ?? []).flatMap((decision) => byId[decision] ?? []);
}

export function isCompleted(state: SessionState, id: string): boolean {
  const head = state.heads[id.toUpperCase()];
  const { last, released } = trackOf(state, id);
  // A release after a success means that the imported plan has reopened the task. That undoes the success
  // only if it was not verified.
  if (released && !last?.verified) return false;
  return last?.result === 'success' && last.checks_digest === head?.checks_digest && !head.bead.retired;
}

/** True for a completed bead whose checks were seen to pass, as against one that an import called done. */
export function wasChecked(state: SessionState, id: string): boolean {
  const { last } = trackOf(state, id);
  return isCompleted(state, id) && Boolean(last?.verified || last?.proof);
}

/** The criteria that a completed bead has gained since it was reported on or approved. */
export function newCriteria(state: SessionState, id: string): string[] {
  const late = state.heads[id.toUpperCase()]?.late_criteria;
  const { last } = trackOf(state, id);
  if (!late || !last || !isCompleted(state, id)) return [];
  return late.filter(({ revision }) => revision > last.revision).map(({ text }) => text);
}

/** The bead's last report, downgraded from a success to a doubt if the bead has gained a criterion since. */
export function currentReport(state: SessionState, id: string): Track['last'] {
  const { last } = trackOf(state, id);
  const criteria = newCriteria(state, id);
  if (!last || criteria.length === 0) return last;
  return { ...last, verified: false, approved_by: undefined, proof: doubtedFor(criteria, last.proof) };
}

export function activeClaim(state: SessionState, id: string): Track['claim'] {
  const { claim } = trackOf(state, id);
  return claim && new Date(claim.expires_at) > state.now ? claim : undefined;
}

/**
 * True for a part of a split bead that has since been finished or given up, so that the part is not needed.
 */
function isUnneededPart(state: SessionState, { part_of }: Revision): boolean {
  const parent = part_of === undefined ? undefined : revisionOf(state, part_of);
  return parent !== undefined && !parent.part_of && !isOpen(statusOf(state, parent));
}

export function statusOf(state: SessionState, bead: Revision): Status {
  if (bead.retired) return 'retired';
  if (isCompleted(state, bead.id)) return 'completed';
  if (isUnneededPart(state, bead)) return 'retired';
  const decisions = decisionsOn(state, bead.id);
  if (decisions.some(({ status }) => status === 'open')) return 'blocked';
  if (activeClaim(state, bead.id)) return 'in_progress';
  const { last, released } = trackOf(state, bead.id);
  if (!last || released || last.result === 'success' || bead.lesson?.report === last.key) return 'pending';
  if (last.result !== 'blocked') return last.result;
  const answered = decisions.some(({ report }) => report === last.key);
  const { blocker } = last;
  const isCleared = blocker && (isCompleted(state, blocker) || revisionOf(state, blocker)?.retired);
  return answered || isCleared ? 'pending' : 'blocked';
}

export const isOpen = (status: Status) =>
  status !== 'completed' && status !== 'skipped' && status !== 'retired';

export function waitingOn(state: SessionState, bead: Revision): string[] {
  return bead.requires.filter((id) => !isCompleted(state, id));
}

export function waiverOf(state: SessionState, bead: Revision): Track['waiver'] {
  const { waiver } = trackOf(state, bead.id);
  return waiver?.revision === bead.revision ? waiver : undefined;
}

const scoresEnough = (state: SessionState, { runnable, overall }: Quality) =>
  runnable && overall >= state.threshold;

/**
 * If a bead was split and its own checks would not pass the gate, the checks of its parts are used instead.
 * This gives those parts, or none for any other bead.
 */
export function partsReliedOn(state: SessionState, bead: Revision): Revision[] {
  const required = bead.requires.flatMap((id) => revisionOf(state, id) ?? []);
  const parts = required.filter(({ part_of }) => part_of === bead.id);
  return parts.length === 0 || scoresEnough(state, scoreBead(bead)) ? [] : parts;
}

export function passesGate(state: SessionState, bead: Revision, quality = scoreBead(bead)): boolean {
  // A manual bead is exempt from the gate, since no agent works on it and no check could prove it.
  if (bead.kind === 'manual') return true;
  if (scoresEnough(state, quality) || waiverOf(state, bead) !== undefined) return true;
  const parts = partsReliedOn(state, bead);
  return parts.length > 0 && parts.every((part) => passesGate(state, part));
}

function whyUnverified({ id }: Revision, last: Track['last']): string[] {
  if (last?.verified) return [];
  const [gravest] = last?.proof?.findings ?? [];
  if (!gravest || gravest.code === 'no_check') return ['Completed, but no check has verified it.'];
  const approval = `If the work is good, a person runs \`intent bead approve ${id}\`.`;
  return [`Doubted: ${gravest.message} ${approval} If not, correct it and report again.`];
}

/** What to tell someone who has just revised a bead, if that leaves its finished work in doubt. */
export function doubtWarnings(state: SessionState, bead: Revision): string[] {
  if (newCriteria(state, bead.id).length === 0) return [];
  return whyUnverified(bead, currentReport(state, bead.id)).map((why) => `${bead.id}: ${why}`);
}

function passedEarly(bead: Revision, { baseline, last }: Track): Check[] {
  const early = bead.checks.filter(({ id }) => baseline?.passing.includes(id));
  if (early.length === 0 || last?.proof?.level === 'proven') return [];
  return ['feature', 'fix'].includes(kindOf(bead)) ? early : [];
}

function whyStranded(state: SessionState, bead: Revision): string[] {
  const isSkipped = (id: string) => {
    const { last, released } = trackOf(state, id);
    return last?.result === 'skipped' && !released;
  };
  return bead.requires
    .filter(isSkipped)
    .map((id) => `It cannot start: it requires ${id}, which is skipped. Remove or release that bead.`);
}

function warningsOf(state: SessionState, bead: Revision, status: Status): string[] {
  const track = trackOf(state, bead.id);
  const early = passedEarly(bead, track);
  return [
    ...early.map(({ id }) => `Check ${id} passed before any work, so it proves nothing.`),
    ...(bead.loosened ?? []).map(
      ({ revision, checks, reason }) =>
        `Revision ${revision} removed or loosened ${checks.join(', ')}: ${reason}`,
    ),
    ...((status === 'completed' && track.last?.warnings) || []),
    ...(status === 'completed' ? whyUnverified(bead, currentReport(state, bead.id)) : []),
    ...(isOpen(status) ? whyStranded(state, bead) : []),
  ];
}

export function rejectionOf(state: SessionState, id: string): Bead['rejection'] {
  const latest = trackOf(state, id).rejections?.at(-1);
  if (!latest || isCompleted(state, id)) return undefined;
  const { blobs, ...rejection } = latest;
  return rejection;
}

export function viewBead(state: SessionState, bead: Revision): Bead {
  const status = statusOf(state, bead);
  const quality = scoreBead(bead);
  const track = trackOf(state, bead.id);
  const last = currentReport(state, bead.id);
  // `Object.assign` is used because V8 is several times slower at adding fields after a spread.
  return Object.assign({}, bead, {
    session: state.name,
    status,
    quality,
    gated: isOpen(status) && !passesGate(state, bead, quality),
    verified: status === 'completed' && last?.verified === true,
    proof: status === 'completed' || status === 'failed' ? last?.proof : undefined,
    approved_by: status === 'completed' ? last?.approved_by : undefined,
    rejection: rejectionOf(state, bead.id),
    failures: track.failures,
    waiting_on: waitingOn(state, bead),
    claim: status === 'in_progress' ? activeClaim(state, bead.id) : undefined,
    waiver: waiverOf(state, bead),
    warnings: warningsOf(state, bead, status),
  });
}

/** The view for the commands that agents call, which leaves out hidden examples. */
export function viewForAgent(state: SessionState, bead: Revision): Bead {
  return withoutHidden(viewBead(state, bead), trackOf(state, bead.id).revealed);
}
