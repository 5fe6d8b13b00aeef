import { LogGuard } from '../../adapters/store/log-guard.js';
import { RuleFiles } from '../../adapters/store/rule-files.js';
import { faultOf } from '../../domain/agents/fault.js';
import { decisionsOn, isCompleted, revisionsOf, wasChecked } from '../../domain/beads/state.js';
import { EXIT, IntentError, type Problem } from '../../domain/errors.js';
import { agentOfActor, RUNNER } from '../../domain/run/actor.js';
import { endsByItself, pauseAfter } from '../../domain/run/back-off.js';
import { isStopAtLimit } from '../../domain/run/budget.js';
import { tampered } from '../../domain/run/refusal.js';
import { beadsToStart, type Tally } from '../../domain/run/schedule.js';
import { serialQueue } from '../../domain/serial.js';
import type { AttemptOrder, AttemptResult, Fault } from '../../domain/shapes/attempt.js';
import type { Revision } from '../../domain/shapes/bead.js';
import type { Usage } from '../../domain/shapes/usage.js';
import { oneLine, plural } from '../../domain/text.js';
import { recentReports, reload, type Session } from '../store/session.js';
import { verifyBeads } from '../verify/beads.js';
import { completeParents, regenerateFailed } from './between-attempts.js';
import { claimOrders, resumeOrders, type RunContext } from './orders.js';
import { type AttemptEnding, settle } from './settle.js';

const POLL_MS = 250;

export interface AttemptSummary {
  bead_id: string;
  /** Also the name of its transcript. */
  attempt: string;
  agent: string;
  result: 'success' | 'failed' | 'released';
  reason: string;
  /** The usage that the attempt's agents reported. It is empty if they reported none. */
  usage: Usage;
}

/** Claim, attempt, settle, regenerate: the one loop of local and queued runs. */
export class Loop {
  readonly attempts: AttemptSummary[] = [];
  /** Why no more beads are started. */
  halt?: Problem;
  private readonly busy = new Set<string>();
  private readonly tallies = new Map<string, Tally>();
  private readonly enqueue = serialQueue();
  private readonly rules?: RuleFiles;
  private readonly guard: LogGuard;
  private readonly guardInTurn = serialQueue();
  /** The logs that had to be repaired since an attempt last ended. */
  private readonly mended = new Set<string>();
  /** The beads whose work is in the tree that gets checked, oldest first. */
  private readonly landed: Set<string>;
  private readonly errors: unknown[] = [];
  private swept = false;
  private pausedUntil = 0;
  /** How many pauses there have been since an attempt last reached a verdict. */
  private pauses = 0;
  private wake = () => {};
  private woken = false;

  constructor(
    private readonly runContext: RunContext,
    private readonly abort: () => void,
  ) {
    const { session, integrator } = runContext;
    // A run in copies counts only the work that a run committed. Work that a person completed may be
    // uncommitted, and then a copy does not have it.
    const isCommitted = (id: string) => {
      const report = recentReports(session, id, 1)[0]?.record;
      return report && agentOfActor(report.actor) && report.context.commit;
    };
    const present = ({ id }: Revision) =>
      wasChecked(session, id) && (!integrator.isolated || isCommitted(id));
    this.landed = new Set(
      revisionsOf(session)
        .filter(present)
        .map(({ id }) => id),
    );
    this.guard = new LogGuard(session.workspace, session.name);
    if (integrator.isolated) this.rules = new RuleFiles(session.workspace, session.name);
  }

  tallyOf = (id: string): Tally => {
    if (!this.tallies.has(id)) this.tallies.set(id, { attempts: 0, conflicts: 0 });
    return this.tallies.get(id) as Tally;
  };

  async run(): Promise<void> {
    for (const order of await resumeOrders(this.runContext))
      this.launch(order, this.runContext.journal.of(order.bead.id).open?.result);
    while (await this.step().catch((error: unknown) => this.haltFor(error))) await this.rest();
    if (this.errors.length > 0) throw this.errors[0];
  }

  private get stopping(): boolean {
    return this.halt !== undefined || this.runContext.ctx.signal?.aborted === true;
  }

  /** Starts what can start. False when the run is over. */
  private async step(): Promise<boolean> {
    if (!this.runContext.integrator.isolated && this.busy.size > 0) {
      // Write nothing to the logs while an agent works in the user's folder. The agent may have stashed them
      // with everything else, and could not restore the stash if they changed meanwhile.
      this.guard.watch();
      return true;
    }
    await this.mendLogs();
    if (this.stopping) return this.busy.size > 0;
    const { ctx, session, spec, executor, maxAttempts, wait, budget } = this.runContext;
    if (performance.now() < this.pausedUntil && !budget.problem) return true;
    for (const id of await completeParents(this.runContext)) this.landed.add(id);
    await regenerateFailed(this.runContext);
    const floor = { busy: this.busy, capacity: executor.capacity(), maxAttempts, tallyOf: this.tallyOf };
    // Start nothing if an attempt has ended during this step (`woken`). Its bead may have failed, and must be
    // regenerated in the next step before it is tried again.
    const choose = (current: Session) =>
      this.woken || budget.problem ? [] : beadsToStart(current, spec, floor);
    for (const order of await claimOrders(this.runContext, choose, this.tallyOf)) this.launch(order);
    if (this.busy.size > 0 || this.woken) return true;
    if (!this.swept) {
      this.woken = await this.sweep();
      return this.woken;
    }
    const current = reload(ctx, session);
    const isAsked = ({ id }: Revision) => decisionsOn(current, id).some(({ status }) => status === 'open');
    const waits = wait && revisionsOf(current).some(isAsked);
    if (!budget.problem) return waits;
    // Report the budget limit as the reason for stopping only if the run would otherwise have gone on.
    if (waits || beadsToStart(current, spec, floor).length > 0) this.halt = budget.problem;
    return false;
  }

  private async mendLogs(): Promise<void> {
    for (const name of await this.guardInTurn(() => this.guard.mend())) this.mended.add(name);
  }

  private async rest(): Promise<void> {
    if (!this.woken) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, POLL_MS);
        this.wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
    this.woken = false;
  }

  /**
   * Stops the run from starting beads when work cannot land. Attempts under way may finish, and their results
   * are kept for the next run.
   */
  private haltFor(error: unknown): boolean {
    const isObstacle =
      error instanceof IntentError && (error.exit === EXIT.unavailable || error.exit === EXIT.failed);
    if (!isObstacle || this.runContext.ctx.signal?.aborted) return this.fail(error);
    this.halt ??= faultOf(error);
    return true;
  }

  private fail(error: unknown): boolean {
    if (!this.runContext.ctx.signal?.aborted) this.errors.push(error);
    this.abort();
    return true;
  }

  private finished = (current: Session): Revision[] =>
    [...this.landed].flatMap(
      (id) => (isCompleted(current, id) && current.heads[id.toUpperCase()]?.bead) || [],
    );

  /** Checks all finished work once more, and reopens what a later bead broke. */
  private async sweep(): Promise<true> {
    const { ctx, session, integrator, spec } = this.runContext;
    const current = reload(ctx, session);
    const beads = this.finished(current);
    this.swept = true;
    if (beads.length === 0) return true;
    await integrator.assertSteady();
    ctx.progress(`› Checking the finished work once more`);
    const { reopened } = await integrator.inCurrent((inside, root) =>
      verifyBeads({ ...inside, progress: () => {} }, current, beads, { root, spec, actor: RUNNER }),
    );
    for (const id of reopened) ctx.progress(`✗ ${id} no longer passes`);
    return true;
  }

  private launch(order: AttemptOrder, earlier?: AttemptResult): void {
    const { ctx, executor, journal, budget } = this.runContext;
    const { id, title } = order.bead;
    this.busy.add(id);
    const tally = this.tallyOf(id);
    tally.attempts += 1;
    ctx.progress(`› ${id}: ${oneLine(title, 100)} (attempt ${tally.attempts})`);
    this.tellOfTakeover(order);
    const performAndSettle = async () => {
      const result = earlier ?? (await executor.perform(order));
      if (!earlier) budget.add(result);
      for (const warning of result.usage_warnings ?? []) ctx.progress(`! ${id}: ${oneLine(warning, 400)}`);
      const { open } = journal.of(id);
      if (open && !result.fault) journal.note(id, { open: { ...open, result } });
      await this.enqueue(() => this.conclude(order, result)).catch((error: unknown) => this.haltFor(error));
    };
    void performAndSettle()
      .catch((error: unknown) => this.fail(error))
      .finally(() => {
        this.busy.delete(id);
        this.woken = true;
        this.wake();
      });
  }

  private tellOfTakeover({ bead: { id }, team, takeover }: AttemptOrder): void {
    const previous = takeover && this.attempts.findLast(({ bead_id }) => bead_id === id);
    if (!takeover || previous?.agent === team.agent) return;
    const failures = plural(takeover.after, 'failed attempt');
    this.runContext.ctx.progress(
      `› ${id}: ${team.agent} takes over from ${takeover.from}, after ${failures}`,
    );
  }

  private async conclude(order: AttemptOrder, returned: AttemptResult): Promise<void> {
    const { ctx, session, integrator, journal, executor } = this.runContext;
    const { id } = order.bead;
    await this.mendLogs();
    const logs = [...this.mended];
    this.mended.clear();
    // Blame the agent for a damaged log only if it worked alone, in the user's folder. With agents in copies,
    // there is no telling which one made the edit.
    const blamed = logs.length > 0 && !integrator.isolated;
    const result = blamed ? { ...returned, findings: tampered(logs) } : returned;
    const edited = [...(blamed ? [] : logs), ...(this.rules?.changed().map(({ name }) => name) ?? [])];
    if (edited.length > 0) {
      const message = `${edited.join(', ')} changed while an agent worked on ${id}.`;
      this.halt ??= {
        code: 'rules_changed',
        message,
        fix: `${logs.length > 0 ? 'The records that the logs lost have been restored. ' : ''}Undo any other change that is not yours, and run the same command.`,
      };
    }
    // If the spec, the config or a log was edited, or the run was interrupted, leave the attempt unsettled.
    // The journal keeps its result for the next run.
    if (!result.fault && (edited.length > 0 || ctx.signal?.aborted)) return;
    if (!result.fault) await integrator.assertSteady();
    const run = journal.of(id).open?.run ?? this.runContext.started_at;
    const ending = await settle(
      { ctx, session, integrator, actor: RUNNER, run, finished: this.finished },
      order,
      result,
    );
    const outcome = ending.kind === 'judged' ? ending.outcome : undefined;
    const conflict = outcome?.evidence?.kind === 'conflict';
    if (outcome?.result === 'success') journal.forget(id);
    else
      journal.note(id, {
        open: undefined,
        carry: conflict ? undefined : (result.patch ?? journal.of(id).carry),
      });
    if (conflict) this.tallyOf(id).conflicts += 1;
    this.take(order, result, ending);
    await executor.forget?.(order);
  }

  private take(
    { bead: { id }, token }: AttemptOrder,
    { agent, usage = {} }: AttemptResult,
    ending: AttemptEnding,
  ): void {
    const { ctx, wait } = this.runContext;
    const about = { bead_id: id, attempt: token, agent, usage };
    if (ending.kind === 'judged') {
      const { result, reason, error, proof } = ending.outcome;
      const words = oneLine([...new Set([reason, error?.message])].filter(Boolean).join(' '), 300);
      this.attempts.push({ ...about, result, reason: words });
      this.swept = false;
      this.pauses = 0;
      this.landed.delete(id);
      if (result === 'success') this.landed.add(id);
      if (result === 'failed') return ctx.progress(`✗ ${id}: ${words}`);
      if (proof?.level !== 'doubted') return ctx.progress(`✓ ${id} passes`);
      return ctx.progress(
        `! ${id} passes, but is doubted: ${oneLine(proof.findings[0]?.message ?? '', 300)}`,
      );
    }
    this.attempts.push({ ...about, result: 'released', reason: ending.why });
    if (ending.kind === 'held') this.tallyOf(id).held = ending.why;
    if (ending.kind !== 'fault') return ctx.progress(`! ${id} ${oneLine(ending.why, 300)}`);
    this.tallyOf(id).attempts -= 1;
    if (ctx.signal?.aborted) return;
    // An attempt that was stopped at the cost limit need not halt the run here. Its usage has been added to
    // the budget, and `step` ends the run once the budget is spent.
    if (isStopAtLimit(ending.fault)) return ctx.progress(`! ${id}: ${ending.why}`);
    if (wait && endsByItself(ending.fault)) this.pause(ending.fault);
    else this.halt ??= ending.fault;
  }

  private pause(fault: Fault): void {
    const { ctx } = this.runContext;
    // Parallel attempts all hit the same outage, so start only one pause for it.
    if (performance.now() < this.pausedUntil) return;
    this.pauses += 1;
    const ms = pauseAfter(fault, this.pauses, ctx.now());
    this.pausedUntil = performance.now() + ms;
    ctx.progress(`! ${fault.message} Pausing for ${Math.round(ms / 1000)} s.`);
  }
}
