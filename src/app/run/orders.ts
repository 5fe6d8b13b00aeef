import type { Journal, Notes } from '../../adapters/store/run-files.js';
import { randomSuffix } from '../../domain/beads/ids.js';
import { recordHeader } from '../../domain/beads/report.js';
import { revisionsOf, trackOf } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { termsFor } from '../../domain/proof/terms.js';
import { teamFor } from '../../domain/routing/escalation.js';
import { agentOfActor, RUNNER } from '../../domain/run/actor.js';
import type { Budget } from '../../domain/run/budget.js';
import type { Tally } from '../../domain/run/schedule.js';
import type { AttemptOrder } from '../../domain/shapes/attempt.js';
import type { Revision } from '../../domain/shapes/bead.js';
import type { Spec } from '../../domain/shapes/spec.js';
import type { FeedbackDraft } from '../../domain/store/feedback-log.js';
import { draftClaim } from '../beads/claim.js';
import { briefOf } from '../beads/show.js';
import { appendFeedback, reload, type Session } from '../store/session.js';
import type { Executor, Integrator } from './interfaces.js';
import { draftAttempt } from './settle.js';

/** All that stays the same through one run. */
export interface RunContext extends Pick<AttemptOrder, 'team' | 'timeout_s' | 'setup' | 'copy'> {
  ctx: Context;
  session: Session;
  spec: Spec;
  journal: Journal;
  integrator: Integrator;
  executor: Executor;
  started_at: string;
  maxAttempts: number;
  budget: Budget;
  /** True to wait for decisions and rate limits instead of stopping. */
  wait: boolean;
}

/** The agent of each failed attempt since a bead last passed. It reads the whole log. */
function failuresAt(session: Session, id: string): string[] {
  if (trackOf(session, id).failures === 0) return [];
  const reports = session.logs.feedback
    .entries(({ record }) => record.bead_id === id)
    .flatMap(({ kind, record }) => (kind === 'feedback' ? record : []));
  return reports
    .slice(reports.findLastIndex(({ result }) => result === 'success') + 1)
    .flatMap(({ result, actor }) => (result === 'failed' ? (agentOfActor(actor) ?? []) : []));
}

/**
 * The agent of each failed attempt at a bead, for choosing when to escalate. A part inherits the failures of
 * its split bead, so that a split does not bring back a weaker agent.
 */
function failedBy({ team }: RunContext, session: Session, { id, part_of }: Revision): string[] {
  if (!Object.values(team.agents).some(({ escalate }) => escalate)) return [];
  const inherited = part_of === undefined ? [] : failuresAt(session, part_of);
  return [...inherited, ...failuresAt(session, id)];
}

function orderFor(
  runContext: RunContext,
  session: Session,
  bead: Revision,
  base: string | undefined,
  { attempts }: Tally,
): AttemptOrder {
  const { spec, timeout_s, setup, copy, maxAttempts } = runContext;
  const { team, takeover } = teamFor(runContext.team, {
    failedBy: failedBy(runContext, session, bead),
    attempts,
    maxAttempts,
  });
  const { reports } = trackOf(session, bead.id);
  const time = session.now.toISOString().replace(/\D/g, '').slice(0, 14);
  return {
    token: `${bead.id.replace(/\W+/g, '-').replace(/^-/, '')}-${time}-${randomSuffix(Math.random, 6)}`,
    session: session.name,
    bead,
    team,
    takeover,
    cost_left: runContext.budget.costLeft,
    timeout_s,
    setup,
    copy,
    base,
    spec: { ...spec, behaviors: [] },
    brief: briefOf(session, bead, spec, false),
    terms: termsFor(session, session.config, bead),
    track: { reports },
    carry: base && runContext.journal.of(bead.id).carry,
  };
}

/** Claims the beads that `choose` picks under the lock, and writes their orders to the journal. */
export async function claimOrders(
  runContext: RunContext,
  choose: (current: Session) => Revision[],
  tallyOf: (id: string) => Tally,
): Promise<AttemptOrder[]> {
  const { ctx, team, timeout_s } = runContext;
  let beads = choose(reload(ctx, runContext.session));
  if (beads.length === 0) return [];
  const base = await runContext.integrator.base();
  const minutes =
    runContext.session.config.claim_minutes + (timeout_s / 60) * (team.routing.max_handoffs + 1);
  const { session } = await appendFeedback(ctx, runContext.session, (current) => {
    beads = choose(current);
    return beads.map((bead) => draftClaim(current, bead, RUNNER, minutes));
  });
  return beads.map((bead) => {
    const order = orderFor(runContext, session, bead, base, tallyOf(bead.id));
    const claimed_at = session.now.toISOString();
    runContext.journal.note(bead.id, { open: { claimed_at, run: runContext.started_at, order } });
    return order;
  });
}

/**
 * The records that release a claim left by a run that ended early. If the attempt's agents had finished, its
 * usage is recorded too.
 */
function draftsOfAbandoned(current: Session, bead: Revision, { open }: Notes): FeedbackDraft[] {
  const head = recordHeader(bead, RUNNER, current.now);
  const release: FeedbackDraft = { kind: 'release', record: { ...head, reason: 'Its run was killed.' } };
  if (!open?.result || open.claimed_at !== trackOf(current, bead.id).claim?.at) return [release];
  const run = open.run ?? open.claimed_at;
  return [draftAttempt({ actor: RUNNER, run }, open.order, open.result, 'released', current.now), release];
}

/**
 * Returns the orders of a killed run whose results can still be collected, and releases that run's other
 * claims.
 */
export async function resumeOrders({
  ctx,
  session,
  journal,
  integrator,
  executor,
}: RunContext): Promise<AttemptOrder[]> {
  const collectable = (current: Session, id: string) => {
    const { open } = journal.of(id);
    const hasWork = open?.result && (integrator.isolated || journal.of(id).in_files);
    const usable =
      open && Boolean(open.order.base) === integrator.isolated && (hasWork || executor.outlivesRunner);
    return usable && open.claimed_at === trackOf(current, id).claim?.at ? open.order : undefined;
  };
  const claimed = (current: Session) =>
    revisionsOf(current).filter(({ id }) => trackOf(current, id).claim?.actor === RUNNER);
  if (claimed(session).length === 0) return [];
  const after = await appendFeedback(ctx, session, (current) =>
    claimed(current)
      .filter(({ id }) => !collectable(current, id))
      .flatMap((bead) => draftsOfAbandoned(current, bead, journal.of(bead.id))),
  );
  const orders = claimed(after.session).flatMap(({ id }) => collectable(after.session, id) ?? []);
  // Finish a landing that a kill interrupted before starting another. Otherwise the new one would mistake the
  // half-written files for the user's own changes.
  const wasLanding = ({ bead }: AttemptOrder) => journal.of(bead.id).in_files !== undefined;
  return [...orders.filter(wasLanding), ...orders.filter((order) => !wasLanding(order))];
}
