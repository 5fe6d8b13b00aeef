import { setMaxListeners } from 'node:events';
import { defaultAgent, mayReport } from '../../adapters/agents/index.js';
import { Journal } from '../../adapters/store/run-files.js';
import { lockRun } from '../../adapters/store/run-lock.js';
import { localPath } from '../../adapters/store/workspace.js';
import { inSpecOrder } from '../../domain/beads/order.js';
import { type Bead, isOpen, viewBead } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import type { Problem } from '../../domain/errors.js';
import { agentIn, agentsAtWork } from '../../domain/routing/team.js';
import { Budget, limitedMeasures, type Limits, neverReports } from '../../domain/run/budget.js';
import { whyLeft } from '../../domain/run/schedule.js';
import type { Team } from '../../domain/shapes/team.js';
import type { Usage } from '../../domain/shapes/usage.js';
import { teamLedBy } from '../agents/ask.js';
import { withBeads } from '../beads/find.js';
import { specDrift } from '../beads/sync.js';
import { openSession, reload, specOf } from '../store/session.js';
import { assertWithin, MAX_PARALLEL } from './limits.js';
import { type AttemptSummary, Loop } from './loop.js';
import { openRunMode } from './modes.js';
import type { RunContext } from './orders.js';
import type { ProjectFolder } from './project-folder.js';
import { openBackupsOf, recoverAll, usersProject } from './recover.js';
import type { RunRequest } from './request.js';

export interface RunSummary {
  session: string;
  /** `done` when no bead is open, `stalled` when none can move, `halted` when `problem` stopped the run. */
  state: 'done' | 'stalled' | 'halted';
  problem?: Problem;
  attempts: AttemptSummary[];
  /** What this run's agents used. It excludes attempts whose results were left by an earlier run. */
  usage: Usage;
  /** The open beads, each with why it did not move. */
  left: { bead_id: string; why: string; fix?: string }[];
  beads: Bead[];
  transcripts: string;
  duration_ms: number;
}

function assertMeasurable(team: Team, limits: Limits): void {
  const spenders = agentsAtWork(team).concat(team.auditor ?? []);
  for (const measure of limitedMeasures(limits)) {
    const silent = spenders.find((name) => !mayReport(agentIn(team, name), measure));
    if (silent !== undefined) throw neverReports(silent, measure);
  }
}

async function planRun(ctx: Context, folder: ProjectFolder, request: RunRequest): Promise<RunContext> {
  const session = await withBeads(ctx, await openSession(ctx, request.session));
  const spec = await specOf(ctx, session);
  const { run } = session.config;
  const team = teamLedBy(session.config, request);
  const open = inSpecOrder(session, spec).some((bead) => isOpen(viewBead(session, bead).status));
  // A queued run needs no default agent, since each worker may choose its own.
  if (request.queue === undefined && open) team.agent = await defaultAgent(ctx, team);
  const limits = { cost: request.max_cost, tokens: request.max_tokens };
  assertMeasurable(team, limits);
  for (const warning of await specDrift(ctx, session)) ctx.progress(`! ${warning}`);
  const setup = run.setup ?? spec.codebase.setup_command;
  const journal = new Journal(session.workspace, session.name);
  const settings = { spec, setup, copy: run.copy };
  const { integrator, executor } = await openRunMode(
    ctx,
    { session, folder, journal, settings, limits },
    request,
  );
  return {
    ...settings,
    ctx,
    session,
    team,
    journal,
    integrator,
    executor,
    started_at: ctx.now().toISOString(),
    timeout_s: request.timeout_s ?? run.agent_timeout_s,
    maxAttempts: request.max_attempts ?? run.max_attempts,
    budget: new Budget(limits),
    wait: request.wait ?? false,
  };
}

function endState(problem: Problem | undefined, left: readonly unknown[]): RunSummary['state'] {
  if (problem) return 'halted';
  return left.length > 0 ? 'stalled' : 'done';
}

function summarise(
  runContext: RunContext,
  loop: Loop,
  problem: Problem | undefined,
): Omit<RunSummary, 'duration_ms'> {
  const session = reload(runContext.ctx, runContext.session);
  const beads = inSpecOrder(session, runContext.spec).map((bead) => viewBead(session, bead));
  const left = beads
    .filter(({ status }) => isOpen(status))
    .map((bead) => ({
      bead_id: bead.id,
      ...whyLeft(session, bead, loop.tallyOf(bead.id), runContext.maxAttempts),
    }));
  return {
    session: session.name,
    state: endState(problem, left),
    problem,
    attempts: loop.attempts,
    usage: runContext.budget.used,
    left,
    beads,
    transcripts: localPath(session.workspace, 'transcripts'),
  };
}

/** Drives agents round the loop until every bead passes or nothing more can move. */
export async function runSession(caller: Context, request: RunRequest): Promise<RunSummary> {
  assertWithin('parallel', request.parallel, MAX_PARALLEL);
  assertWithin('max-attempts', request.max_attempts, 1000);
  assertWithin('timeout', request.timeout_s, 86_400, false);
  assertWithin('max-minutes', request.max_minutes, 30_000, false);
  assertWithin('max-cost', request.max_cost, 1_000_000, false);
  assertWithin('max-tokens', request.max_tokens, 1e12);
  const started = performance.now();
  const folder = await usersProject(caller);
  // Open the session early, to fail fast on a wrong name. Skip that if a killed run left a backup: its agent
  // may have deleted the session's files, which must be restored first.
  if (openBackupsOf(folder).length === 0) await openSession(caller, request.session);
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, caller.signal ?? stop.signal]);
  setMaxListeners(0, signal);
  let problem: Problem | undefined;
  const halt = (code: string, message: string) => () => {
    problem ??= { code, message, fix: 'Run the same command to go on.' };
    stop.abort();
  };
  const unlock = await lockRun(folder, halt('run_replaced', 'Another run took over this checkout.'));
  const { max_minutes } = request;
  const outOfTime = halt('time_limit', `The run reached its limit of ${max_minutes} minutes.`);
  const timer = max_minutes === undefined ? undefined : setTimeout(outOfTime, max_minutes * 60_000);
  let runContext: RunContext | undefined;
  try {
    const { cwd, env, now, progress } = caller;
    const ctx = { cwd, env, now, progress, signal };
    const recovery = await recoverAll(ctx, folder);
    for (const notice of recovery.notices) progress(`! ${notice}`);
    runContext = await planRun(ctx, folder, request);
    const loop = new Loop(runContext, () => stop.abort());
    loop.halt = recovery.problem;
    await loop.run();
    caller.signal?.throwIfAborted();
    return {
      ...summarise(runContext, loop, problem ?? loop.halt),
      duration_ms: Math.round(performance.now() - started),
    };
  } finally {
    clearTimeout(timer);
    try {
      await runContext?.executor.close?.();
      if (problem?.code !== 'run_replaced') await runContext?.integrator.leave();
    } finally {
      await unlock();
    }
  }
}
