import { setMaxListeners } from 'node:events';
import { hostname } from 'node:os';
import * as v from 'valibot';
import { MB, tooLarge } from '../../adapters/files/read.js';
import type { Repository } from '../../adapters/git/git.js';
import { LargeFileStore } from '../../adapters/git/large-files.js';
import { packFor } from '../../adapters/git/packs.js';
import { QueueClient, type QueueServer, serve } from '../../adapters/queue/calls.js';
import { Transcript } from '../../adapters/store/run-files.js';
import { clearWorkers, writeWorkers } from '../../adapters/store/workers-file.js';
import { costLeft, ifReported, totalUsage } from '../../domain/agents/usage.js';
import type { Context } from '../../domain/context.js';
import { EXIT, IntentError } from '../../domain/errors.js';
import { refused } from '../../domain/run/refusal.js';
import type { AttemptOrder, AttemptResult, Fault } from '../../domain/shapes/attempt.js';
import { describeIssue } from '../../domain/shapes/common.js';
import type { Usage } from '../../domain/shapes/usage.js';
import { digest, oneLine, plural } from '../../domain/text.js';
import type { Executor } from '../run/interfaces.js';
import type { Session } from '../store/session.js';
import { emptyResult, PackRequest, QueueLink, QueueReply, withinSize } from './link.js';
import { withoutSecrets } from './secret-settings.js';
import { StallDetector } from './stall-detector.js';

const MAX_PACK_BYTES = 100 * MB;
const GIVE_UP_MS = 120_000;
const LEAST_QUEUED = 4;

/** Runs attempts on the queue's workers. The rest of the run is handled by the same loop as a local run. */
class QueueExecutor implements Executor {
  readonly outlivesRunner = true;
  private readonly caller: QueueClient;
  private readonly commits: QueueServer;
  /**
   * The name of the queue on which workers ask for commits. It stays the same after a restart, because jobs
   * that were queued before the restart still use it.
   */
  private readonly source: string;
  private readonly open = new Map<string, AttemptOrder>();
  private readonly lost = new AbortController();
  private readonly told = new Set<string>();
  private readonly stallDetector = new StallDetector();
  /** The fault for which the run has given up on its workers. */
  private fault?: Fault;
  private slots?: number;
  private closed = false;

  constructor(
    private readonly ctx: Context,
    private readonly session: Session,
    private readonly link: QueueLink,
    private readonly options: {
      repository: Repository;
      largeFiles: LargeFileStore;
      parallel: number | undefined;
      wait: boolean;
      hasBudget: boolean;
    },
  ) {
    setMaxListeners(0, this.lost.signal);
    this.source = `commits-${digest([hostname(), session.workspace.dir])}`;
    this.caller = new QueueClient(link.channel('attempts'));
    this.commits = serve(link.channel(this.source), 2, (data) => this.pack(v.parse(PackRequest, data)));
    void link.keepAlive(this.beat, (ms, error) => ms > GIVE_UP_MS && this.lost.abort(error));
  }

  capacity(): number {
    const { parallel, hasBudget } = this.options;
    const slots = this.slots ?? 0;
    // With a budget, queue no more jobs than there are slots. A job left waiting in the queue would still
    // start after the budget was spent.
    if (hasBudget) return Math.min(parallel ?? Infinity, Math.max(1, slots));
    // Queue twice as many jobs as there are slots, so that workers stay busy while results wait to be merged.
    return parallel ?? Math.max(LEAST_QUEUED, 2 * slots);
  }

  beat = async (): Promise<void> => {
    const { ctx, session } = this;
    const peers = (await this.link.announce({ role: 'coordinator', slots: 0, beads: [] })).filter(
      ({ role }) => role === 'worker',
    );
    if (this.closed) return;
    for (const { name, version } of peers.filter((peer) => peer.version !== INTENT_VERSION))
      this.warnOnce(
        `The worker ${name} is refused: it has version ${version} of intent, and this run has ${INTENT_VERSION}.`,
      );
    const accepted = peers.filter(({ version }) => version === INTENT_VERSION);
    if (!this.options.wait && this.open.size > 0) this.fault ??= this.stallDetector.observe(accepted);
    if (this.fault) this.lost.abort();
    const workers = accepted.map(({ name, host, slots, beads }) => ({ name, host, slots, beads }));
    const slots = workers.reduce((sum, worker) => sum + worker.slots, 0);
    if (slots !== this.slots) {
      const start = `Waiting for a worker. In a clone of this project, run: intent worker --queue ${this.link.connection.address}`;
      ctx.progress(
        `› ${slots === 0 ? start : `${plural(workers.length, 'worker')}, with ${plural(slots, 'slot')}`}`,
      );
    }
    this.slots = slots;
    writeWorkers(session.workspace, session.name, workers, ctx.now());
  };

  async perform(order: AttemptOrder): Promise<AttemptResult> {
    const { ctx } = this;
    const { token, bead } = order;
    const signal = AbortSignal.any([this.lost.signal, ctx.signal ?? this.lost.signal]);
    this.open.set(token, order);
    let { carry } = order;
    // Add up the usage of every try, since a worker may use tokens or money before it gives the bead back.
    let usage: Usage | undefined;
    try {
      for (;;) {
        const cost_left = order.cost_left === undefined ? undefined : costLeft(order.cost_left, usage);
        const { given_back, ...result } = await this.send({ ...order, carry, cost_left }, signal);
        usage = ifReported(totalUsage([usage, result.usage]));
        this.stallDetector.lastFault = given_back ? result.fault : undefined;
        if (!given_back) return { ...result, usage };
        this.tellGivenBack(order, result.fault?.message ?? '');
        carry = result.patch ?? carry;
        await this.caller.remove(token);
      }
    } catch (error) {
      await this.caller.withdraw(token);
      if (this.fault) return { ...emptyResult(), patch: carry, usage, fault: this.fault };
      if (signal.aborted || error instanceof IntentError) throw signal.reason ?? error;
      const fix = "Look at the workers' output, then run the same command.";
      throw new IntentError(
        'workers_failed',
        `${bead.id}: ${oneLine((error as Error).message)}`,
        fix,
        EXIT.unavailable,
      );
    } finally {
      this.open.delete(token);
    }
  }

  forget = ({ token }: AttemptOrder) => this.caller.remove(token);

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([this.caller.close(), this.commits.close()]);
    await this.link.close();
    clearWorkers(this.session.workspace);
  }

  private warnOnce(warning: string): void {
    if (!this.told.has(warning)) this.ctx.progress(`! ${warning}`);
    this.told.add(warning);
  }

  private tellGivenBack({ bead }: AttemptOrder, reason: string): void {
    this.ctx.progress(`! ${bead.id} goes back in the queue: ${oneLine(reason)}`);
  }

  /** Sends the order to one worker, and waits for its reply. */
  private async send(whole: AttemptOrder, signal: AbortSignal): Promise<QueueReply> {
    const { order, withheld } = withoutSecrets(whole);
    if (withheld.length > 0)
      this.warnOnce(`Secrets are not sent to workers, so each needs its own ${withheld.join(', ')}.`);
    const job = { source: this.source, order, withheld };
    const onFailure = (reason: string) => this.tellGivenBack(order, reason);
    return this.accept(order, await this.caller.call(order.token, job, signal, onFailure));
  }

  private accept({ token }: AttemptOrder, returned: unknown): QueueReply {
    const parsed = v.safeParse(QueueReply, returned);
    if (!parsed.success) {
      const findings = refused(`The worker's result is refused: ${describeIssue(parsed.issues[0])}.`);
      return { ...emptyResult(), findings };
    }
    const { transcript = '', large_files = {}, ...sent } = parsed.output;
    new Transcript(this.session.workspace, token).add(transcript);
    const result = withinSize(sent, Buffer.byteLength(Object.values(large_files).join(''), 'base64'));
    if (result.patch) this.options.largeFiles.add(large_files);
    return result;
  }

  private async pack({ commit, known, large_files }: v.InferOutput<typeof PackRequest>) {
    if (![...this.open.values()].some(({ base }) => base === commit))
      throw new Error('No open attempt starts from that commit.');
    const pack = await packFor(this.options.repository.git, commit, known);
    const { largeFiles } = this.options;
    if (pack.length + largeFiles.sizeOf(large_files) > MAX_PACK_BYTES)
      throw new Error(`${tooLarge('What the clone lacks', MAX_PACK_BYTES).message} Fetch first.`);
    return { pack: pack.toString('base64'), large_files: largeFiles.read(large_files) };
  }
}

interface QueueOptions {
  url: string;
  parallel: number | undefined;
  wait?: boolean | undefined;
  /** True when the run has a limit of cost or tokens. */
  hasBudget: boolean;
}

export async function openQueue(
  ctx: Context,
  session: Session,
  repository: Repository,
  { url, parallel, wait = false, hasBudget }: QueueOptions,
): Promise<Executor> {
  const largeFiles = await LargeFileStore.of(repository);
  const link = await QueueLink.open(ctx, url, repository, session.config);
  const executor = new QueueExecutor(ctx, session, link, {
    repository,
    largeFiles,
    parallel,
    wait,
    hasBudget,
  });
  await executor.beat().catch(async (error: unknown) => {
    await executor.close();
    throw error;
  });
  return executor;
}
