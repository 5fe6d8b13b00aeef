import { once } from 'node:events';
import { join } from 'node:path';
import * as v from 'valibot';
import { localFilesOf } from '../../adapters/copy/local-files.js';
import { clearLeftovers } from '../../adapters/copy/scratch.js';
import { requireRepository } from '../../adapters/git/git.js';
import { LargeFileStore, pointedToBy } from '../../adapters/git/large-files.js';
import { serve } from '../../adapters/queue/calls.js';
import { readConfig } from '../../adapters/store/config-file.js';
import { Transcript } from '../../adapters/store/run-files.js';
import { locate, proofFolder, type Workspace } from '../../adapters/store/workspace.js';
import { agentUnavailable, faultOf } from '../../domain/agents/fault.js';
import type { Context } from '../../domain/context.js';
import { IntentError } from '../../domain/errors.js';
import { endsByItself } from '../../domain/run/back-off.js';
import type { AttemptOrder, AttemptResult, Fault } from '../../domain/shapes/attempt.js';
import type { Config } from '../../domain/shapes/config.js';
import type { Peer } from '../../domain/shapes/peer.js';
import { oneLine, plural } from '../../domain/text.js';
import { type AgentChoice, teamLedBy } from '../agents/ask.js';
import { InCopies } from '../run/in-copy.js';
import { assertWithin, MAX_PARALLEL } from '../run/limits.js';
import { Fetcher } from './fetcher.js';
import { emptyResult, Job, QueueLink, type QueueReply, withinSize } from './link.js';
import { Pause } from './pause.js';
import { ownSetup, SETUP_SETTING, withOwnSecrets } from './secret-settings.js';
import { WorkerSecrets } from './worker-secrets.js';

/** True for a fault of this worker and not of the bead or the run. The worker's next job would hit it too. */
const liesWithWorker = ({ code }: Fault) => code.startsWith('agent_') || code === 'setup_failed';

export interface WorkerRequest extends AgentChoice {
  queue: string;
  parallel?: number;
}

/** Takes jobs in one clone. */
class JobProcessor {
  readonly beads = new Map<object, string>();
  attempts = 0;

  constructor(
    private readonly ctx: Context,
    private readonly place: {
      workspace: Workspace;
      fetcher: Fetcher;
      largeFiles: LargeFileStore;
      inCopies: InCopies;
      config: Config;
    },
    private readonly choice: AgentChoice,
  ) {}

  async attempt(data: unknown, signal: AbortSignal, secrets: WorkerSecrets): Promise<QueueReply> {
    const { source, order, withheld } = v.parse(Job, data);
    if (withheld.includes(SETUP_SETTING)) order.setup = ownSetup(this.place.config);
    const { workspace, inCopies, fetcher, largeFiles } = this.place;
    const { cwd, env, now, progress } = this.ctx;
    const { id, title } = order.bead;
    this.beads.set(order, id);
    progress(`› ${id}: ${oneLine(title, 100)}`);
    try {
      await fetcher.fetch(source, order, signal);
      const transcript = new Transcript(workspace, order.token);
      const { INTENT_DIR, INTENT_QUEUE_PASSWORD, ...rest } = env;
      const ctx = { cwd, env: rest, now, progress, signal };
      const made = await inCopies.attempt(ctx, this.withOwnAgents(order), { transcript });
      const result = withinSize(made, largeFiles.sizeOf(pointedToBy(made.patch)));
      signal.throwIfAborted();
      this.attempts += 1;
      const { findings, fault } = result;
      progress(
        findings?.result === 'success'
          ? `✓ ${id} passes here`
          : `✗ ${id}: ${oneLine(fault?.message ?? findings?.error?.message ?? 'asks a person')}`,
      );
      const reply = secrets.removeFrom(result, transcript.tail);
      return { ...reply, large_files: largeFiles.read(pointedToBy(reply.patch)) };
    } finally {
      this.beads.delete(order);
    }
  }

  /** The run's routing, with this worker's choice of agent and the agents that only this clone defines. */
  private withOwnAgents(order: AttemptOrder): AttemptOrder {
    const { config } = this.place;
    const team = {
      ...order.team,
      agent: order.team.agent ?? config.agent,
      agents: withOwnSecrets(order.team.agents, config.agents),
    };
    // In a takeover, keep the run's choice of agent. This worker's own choice is the agent that the bead is
    // being taken away from.
    if (order.takeover) return { ...order, team };
    const { agent } = this.choice;
    const own = agent === undefined ? undefined : config.agents[agent];
    if (agent !== undefined && own) team.agents[agent] = own;
    return { ...order, team: teamLedBy(team, this.choice) };
  }
}

function otherVersion(peers: Peer[]): IntentError | undefined {
  const runs = peers.filter(({ role }) => role === 'coordinator');
  if (!runs[0] || runs.some(({ version }) => version === INTENT_VERSION)) return undefined;
  const message = `The run has version ${runs[0].version} of intent, and this worker has ${INTENT_VERSION}.`;
  return new IntentError('version_mismatch', message, 'Install the same version on both.');
}

/** Works for a project's queued runs until the caller's signal aborts. */
export async function runWorker(ctx: Context, request: WorkerRequest): Promise<{ attempts: number }> {
  assertWithin('parallel', request.parallel, MAX_PARALLEL);
  const { parallel: slots = 1 } = request;
  const workspace = locate(ctx);
  const config = await readConfig(workspace);
  const repository = await requireRepository(workspace.root, ctx.env, 'A worker');
  const link = await QueueLink.open(ctx, request.queue, repository, config);
  const stop = new AbortController();
  const stopped = once(AbortSignal.any([stop.signal, ctx.signal ?? stop.signal]), 'abort');
  const cleanUp: (() => Promise<unknown>)[] = [() => link.close()];
  try {
    clearLeftovers(proofFolder(workspace));
    const inCopies = new InCopies(workspace, repository);
    const largeFiles = await LargeFileStore.of(repository);
    const fetcher = new Fetcher(link, repository, largeFiles);
    const processor = new JobProcessor(ctx, { workspace, fetcher, largeFiles, inCopies, config }, request);
    cleanUp.unshift(fetcher.close, async () => inCopies.copies.close());
    const localFiles = async () => {
      const { taken } = await localFilesOf(repository, { patterns: config.run.copy, buildOutput: false });
      return taken.map((path) => join(repository.git.cwd, path));
    };
    const pause = new Pause(ctx);
    const beat = async () => {
      const refusal = otherVersion(
        await link.announce({
          role: 'worker',
          slots,
          beads: [...processor.beads.values()],
          paused_by: pause.fault,
        }),
      );
      if (refusal) stop.abort(refusal);
    };
    await beat();
    stop.signal.throwIfAborted();
    void link.keepAlive(beat);
    const giveBack = (result: AttemptResult, fault: Fault, error?: IntentError): QueueReply => {
      if (endsByItself(fault)) pause.start(fault, service);
      else {
        service.pause();
        stop.abort(error ?? agentUnavailable(fault.code, fault.message, fault.fix));
      }
      return { ...result, fault, given_back: true };
    };
    const service = serve(link.channel('attempts'), slots, async (data, signal): Promise<QueueReply> => {
      if (pause.fault) return giveBack(emptyResult(), pause.fault);
      const secrets = new WorkerSecrets(ctx.env, config, await localFiles());
      try {
        const result = await processor.attempt(data, signal, secrets);
        if (result.fault && liesWithWorker(result.fault)) return giveBack(result, result.fault);
        pause.startCountAgain();
        return result;
      } catch (error) {
        // Throw a new error with a masked message, because BullMQ stores the message and stack of what is
        // thrown.
        if (!(error instanceof IntentError) || signal.aborted)
          throw new Error(secrets.mask((error as Error).message));
        return giveBack(emptyResult(), secrets.maskFault(faultOf(error)), error);
      }
    });
    cleanUp.unshift(service.close);
    ctx.progress(`› ${link.name} takes work from ${link.connection.address}, with ${plural(slots, 'slot')}.`);
    if (!ctx.signal?.aborted) await stopped;
    stop.signal.throwIfAborted();
    return { attempts: processor.attempts };
  } finally {
    for (const step of cleanUp) await step();
  }
}
