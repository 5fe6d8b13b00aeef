import { idMinter } from '../../domain/beads/ids.js';
import { type Bead, trackOf, viewBead } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { evidenceOf } from '../../domain/regenerate/case.js';
import { changesBetween, type FieldChange } from '../../domain/regenerate/changes.js';
import {
  type KeyedReport,
  openCases,
  planRegeneration,
  type RegenerationInput,
  type RegenerationPlan,
  unanswered,
} from '../../domain/regenerate/index.js';
import { parseStrategy } from '../../domain/regenerate/strategy.js';
import { worthTrying } from '../../domain/regenerate/worth-trying.js';
import type { Strategy, Suspect } from '../../domain/shapes/bead.js';
import type { Spec } from '../../domain/shapes/spec.js';
import type { BeadHeads } from '../../domain/store/bead-log.js';
import type { Decision } from '../../domain/store/decision-log.js';
import { type AgentChoice, namesAgent } from '../agents/ask.js';
import { briefOf } from '../beads/show.js';
import { beadIn, openSession, recentReports, reviseBeads, type Session, specOf } from '../store/session.js';

/** With an agent named, its advice is added to each new revision. */
export interface RegenerateRequest extends AgentChoice {
  session: string;
  /** A strategy or its alias. `auto` unless given. */
  strategy?: string;
  dry_run?: boolean;
  /** Only these beads. */
  ids?: string[];
  /** Set this to false to run no checks, and work from the reports alone. */
  experiments?: boolean;
  actor?: string;
}

export interface RegenerateResult {
  session: string;
  dry_run: boolean;
  regenerated: {
    bead_id: string;
    strategy: Strategy;
    root_cause: string;
    /** Where the fault may be, best first. */
    suspects: Suspect[];
    bead: Bead;
    changes: FieldChange[];
  }[];
  /** New beads that the regenerated ones require: prerequisites, and the parts of a bead that was split. */
  created: Bead[];
  /**
   * Beads that keep failing in the same way, and so are referred to a person. In a dry run, `decision` is
   * null.
   */
  stuck: { bead_id: string; prompt: string; decision: Decision | null }[];
  /** Beads that still wait for a person's answer. */
  waiting: RegenerationPlan['waiting'];
  warnings: string[];
}

/** Parses each bead's reports once, and again only if a new one arrives. */
function reportReader() {
  const read = new Map<string | undefined, KeyedReport[]>();
  return (session: Session, id: string): KeyedReport[] => {
    const last = trackOf(session, id).last?.key;
    const reports =
      read.get(last) ?? recentReports(session, id).map(({ key, record }) => ({ ...record, key }));
    read.set(last, reports);
    return reports;
  };
}

/**
 * Scans the project only if a failure needs it: to look for a missing module, or to find a test runner that
 * was added after the spec was written.
 */
async function scanIfNeeded(root: string, spec: Spec, reports: KeyedReport[]) {
  const evidence = reports.map(evidenceOf);
  const lost = evidence.some(({ kind }) => kind === 'missing_module');
  if (!lost && (spec.codebase.test_runner || evidence.every(({ tests }) => tests.length === 0)))
    return { spec, files: [] };
  const { listProjectFiles } = await import('../../adapters/scan/index.js');
  const { currentCodebase } = await import('../scan/index.js');
  try {
    const codebase = spec.codebase.test_runner ? spec.codebase : await currentCodebase(root, spec);
    return { spec: { ...spec, codebase }, files: lost ? await listProjectFiles(root) : [] };
  } catch (error) {
    // Go on without the scan if it fails, since a damaged manifest may be the very failure being regenerated.
    if (error instanceof IntentError) return { spec, files: [] };
    throw error;
  }
}

/** The session as it would be after the plan. */
function preview(session: Session, { revised, created }: RegenerationPlan): Session {
  const beads = [...revised.map(({ after }) => after), ...created.map((bead) => ({ ...bead, revision: 1 }))];
  const heads: BeadHeads = Object.fromEntries(
    beads.map((bead) => [bead.id.toUpperCase(), { bead, checks_digest: '' }]),
  );
  return { ...session, heads: { ...session.heads, ...heads } };
}

async function experiment(ctx: Context, session: Session, input: RegenerationInput) {
  const cases = session.config.regenerate_budget_s > 0 ? worthTrying(openCases(input).opened) : [];
  if (cases.length === 0) return undefined;
  const { investigate } = await import('./investigate/index.js');
  return investigate(ctx, session, input.spec, cases);
}

async function consult(
  ctx: Context,
  choice: AgentChoice,
  session: Session,
  spec: Spec,
  plan: RegenerationPlan,
) {
  const { secondOpinions } = await import('./second-opinion.js');
  const state = preview(session, plan);
  const briefs = plan.revised.map(({ after }) => ({
    bead: after,
    brief: briefOf(state, after, spec, false),
  }));
  return secondOpinions(ctx, choice, briefs);
}

/** Gives each failed or blocked bead a revision that answers its last report, all in one append. */
export async function regenerateBeads(ctx: Context, request: RegenerateRequest): Promise<RegenerateResult> {
  const strategy = parseStrategy(request.strategy ?? 'auto');
  const dry_run = request.dry_run ?? false;
  let session = await openSession(ctx, request.session);
  const only = request.ids?.map((id) => beadIn(session, id).id);
  const reportsOf = reportReader();
  const latest = unanswered(session).flatMap(({ id }) => reportsOf(session, id).slice(-1));
  const project = await scanIfNeeded(session.workspace.root, await specOf(ctx, session), latest);
  const inputFor = (state: Session): RegenerationInput => ({
    ...project,
    state,
    strategy,
    only,
    team: state.config,
    reportsOf: (id) => reportsOf(state, id),
    mint: idMinter(state.name, state.heads, Math.random),
  });
  // No lock is held while the experiments run. A report that arrives meanwhile gets no experiments, and its
  // bead is revised from the report's own log.
  const tried = request.experiments === false ? undefined : await experiment(ctx, session, inputFor(session));
  const deduce = (state: Session) => planRegeneration({ ...inputFor(state), investigations: tried?.found });
  const advice = namesAgent(request)
    ? await consult(ctx, request, session, project.spec, deduce(session))
    : undefined;
  const planFor = (state: Session) => {
    const deduced = deduce(state);
    for (const { after } of deduced.revised)
      after.lesson?.sections.push(...(advice?.sections.get(after.id) ?? []));
    return deduced;
  };

  let plan: RegenerationPlan = { revised: [], created: [], stuck: [], waiting: [] };
  if (dry_run) {
    plan = planFor(session);
    session = preview(session, plan);
  } else if (latest.length > 0) {
    const decide = (current: Session) => {
      plan = planFor(current);
      return [...plan.created, ...plan.revised.map(({ after }) => after)].map((bead) => ({ bead }));
    };
    session = await reviseBeads(ctx, session, decide, request.actor);
  }
  const drafts = dry_run ? [] : plan.stuck.map((stuck) => ({ ...stuck, actor: request.actor }));
  const raised =
    drafts.length > 0 ? await (await import('../decisions/index.js')).raiseDecisions(ctx, drafts) : [];
  const view = (id: string) => viewBead(session, beadIn(session, id));
  return {
    session: session.name,
    dry_run,
    regenerated: plan.revised.map(({ before, after, strategy, root_cause }) => ({
      bead_id: after.id,
      strategy,
      root_cause,
      suspects: after.lesson?.suspects ?? [],
      // A getter, so that a bead is scored only when it is read. The text output shows only the first few
      // beads.
      get bead() {
        return view(after.id);
      },
      changes: changesBetween(before, after),
    })),
    created: plan.created.map(({ id }) => view(id)),
    stuck: plan.stuck.map(({ bead_id, prompt }, at) => ({ bead_id, prompt, decision: raised[at] ?? null })),
    waiting: plan.waiting,
    warnings: [...(tried?.warnings ?? []), ...(advice?.warnings ?? [])],
  };
}
