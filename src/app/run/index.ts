import { setMaxListeners } from 'node:events';
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { defaultAgent } from '../../adapters/agents/index.js';
import { requireRepository } from '../../adapters/git/git.js';
import { Worktrees } from '../../adapters/git/worktrees.js';
import { Journal, localFolder, Transcript } from '../../adapters/store/run-files.js';
import { lockRun } from '../../adapters/store/run-lock.js';
import { localPath } from '../../adapters/store/workspace.js';
import type { Context } from '../../domain/context.js';
import type { Problem } from '../../domain/errors.js';
import { inSpecOrder } from '../../domain/order.js';
import { whyLeft } from '../../domain/run/schedule.js';
import { type Bead, isOpen, viewBead } from '../../domain/state.js';
import { type AgentChoice, teamLedBy } from '../ask-agent.js';
import { specDrift } from '../beads.js';
import { openSession, reload, type Session, specOf, withBeads } from '../session.js';
import { InPlace } from './in-place.js';
import { attemptInWorktree } from './in-worktree.js';
import { assertWithin, MAX_PARALLEL } from './limits.js';
import { type AttemptSummary, Loop } from './loop.js';
import { Merger } from './merge.js';
import type { Plan } from './orders.js';
import type { Executor } from './site.js';

export interface RunRequest extends AgentChoice {
  session: string;
  /** Given at all, even as 1, each bead gets a worktree. */
  parallel?: number;
  /** A Redis URL. The attempts then run on workers. */
  queue?: string;
  max_attempts?: number;
  /** For one agent's turn. */
  timeout_s?: number;
  /** For the whole run. */
  max_minutes?: number;
  wait?: boolean;
}

export interface RunSummary {
  session: string;
  /** `done` when no bead is open, `stalled` when none can move, `halted` when `problem` stopped the run. */
  state: 'done' | 'stalled' | 'halted';
  problem?: Problem;
  attempts: AttemptSummary[];
  /** The open beads, each with why it did not move. */
  left: { bead_id: string; why: string; fix?: string }[];
  beads: Bead[];
  transcripts: string;
  duration_ms: number;
}

async function placesFor(
  ctx: Context,
  session: Session,
  request: RunRequest,
  journal: Journal,
  setup?: string,
) {
  const { workspace } = session;
  const { parallel, queue } = request;
  if (parallel === undefined && queue === undefined) {
    const place = await InPlace.open(ctx, session, journal);
    return { site: place, executor: place };
  }
  const repository = await requireRepository(workspace.root, ctx.env, queue ? '--queue' : '--parallel');
  const worktrees = new Worktrees(repository, join(realpathSync(localFolder(workspace, 'run')), 'worktrees'));
  await worktrees.clear();
  if (
    await repository.git.text([
      '--no-optional-locks',
      'status',
      '--porcelain',
      '--',
      '.',
      ':(exclude,glob)**/.intent/**',
    ])
  )
    ctx.progress('! Agents start from the last commit, so they do not see your uncommitted changes.');
  const resumed = journal.all().flatMap(([, { open }]) => open?.order.token ?? []);
  const executor: Executor =
    queue === undefined
      ? {
          capacity: () => parallel ?? 1,
          perform: (order) =>
            attemptInWorktree(ctx, order, {
              ...{ worktrees, workspace, intentDir: workspace.dir },
              transcript: new Transcript(workspace, order.token),
            }),
        }
      : await (
          await import('../queue/coordinator.js')
        ).openQueue(ctx, session, repository, { url: queue, parallel, wait: request.wait });
  return { site: new Merger(ctx, repository, worktrees, { workspace, setup, resumed }), executor };
}

async function planRun(ctx: Context, opened: Session, request: RunRequest): Promise<Plan> {
  const session = await withBeads(ctx, reload(ctx, opened));
  const spec = await specOf(ctx, session);
  const { run } = session.config;
  const team = teamLedBy(session.config, request);
  const open = inSpecOrder(session, spec).some((bead) => isOpen(viewBead(session, bead).status));
  // A worker may bring its own agent.
  if (request.queue === undefined && open) team.agent = await defaultAgent(ctx, team);
  for (const warning of await specDrift(ctx, session)) ctx.progress(`! ${warning}`);
  const setup = run.setup ?? spec.codebase.setup_command;
  const journal = new Journal(session.workspace, session.name);
  return {
    ...{ ctx, session, spec, team, setup, journal },
    ...(await placesFor(ctx, session, request, journal, setup)),
    timeout_s: request.timeout_s ?? run.agent_timeout_s,
    maxAttempts: request.max_attempts ?? run.max_attempts,
    wait: request.wait ?? false,
  };
}

function summarise(plan: Plan, loop: Loop, problem: Problem | undefined): Omit<RunSummary, 'duration_ms'> {
  const session = reload(plan.ctx, plan.session);
  const beads = inSpecOrder(session, plan.spec).map((bead) => viewBead(session, bead));
  const left = beads
    .filter(({ status }) => isOpen(status))
    .map((bead) => ({
      bead_id: bead.id,
      ...whyLeft(session, bead, loop.tallyOf(bead.id), plan.maxAttempts),
    }));
  return {
    session: session.name,
    state: problem ? 'halted' : left.length > 0 ? 'stalled' : 'done',
    ...{ problem, attempts: loop.attempts, left, beads },
    transcripts: localPath(session.workspace, 'transcripts'),
  };
}

/** Drives agents round the loop until every bead passes or nothing more can move. */
export async function runSession(caller: Context, request: RunRequest): Promise<RunSummary> {
  assertWithin('parallel', request.parallel, MAX_PARALLEL);
  assertWithin('max-attempts', request.max_attempts, 1000);
  assertWithin('timeout', request.timeout_s, 86_400, false);
  assertWithin('max-minutes', request.max_minutes, 30_000, false);
  const started = performance.now();
  const session = await openSession(caller, request.session);
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, caller.signal ?? stop.signal]);
  setMaxListeners(0, signal);
  let problem: Problem | undefined;
  const halt = (code: string, message: string) => () => {
    problem ??= { code, message, fix: 'Run the same command to go on.' };
    stop.abort();
  };
  const unlock = await lockRun(
    session.workspace,
    halt('run_replaced', 'Another run took over this checkout.'),
  );
  const { max_minutes } = request;
  const outOfTime = halt('time_limit', `The run reached its limit of ${max_minutes} minutes.`);
  const timer = max_minutes === undefined ? undefined : setTimeout(outOfTime, max_minutes * 60_000);
  let plan: Plan | undefined;
  try {
    const { cwd, env, now, progress } = caller;
    plan = await planRun({ cwd, env, now, progress, signal }, session, request);
    const loop = new Loop(plan, () => stop.abort());
    await loop.run();
    caller.signal?.throwIfAborted();
    return {
      ...summarise(plan, loop, problem ?? loop.halt),
      duration_ms: Math.round(performance.now() - started),
    };
  } finally {
    clearTimeout(timer);
    await plan?.executor.close?.();
    if (problem?.code !== 'run_replaced') await plan?.site.close?.();
    await unlock();
  }
}
