import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Excerpt } from '../../domain/failure/excerpt.js';
import type { Service as ServiceSpec } from '../../domain/shapes/spec.js';
import { type CheckEnvironment, type CommandRun, ending, type Observation } from './environment.js';

const READY_TIMEOUT_S = 60;
const A_DAY_S = 86_400;

/** The address of a path on a server. A whole address stays as it is. */
export function addressOn(base: string, path: string): string {
  return /^https?:\/\//i.test(path) ? path : `${base.replace(/\/$/, '')}/${path.replace(/^\//, '')}`;
}

function portIsOpen(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect({ port, host: 'localhost', timeout: 1000 });
    const answer = (open: boolean) => () => {
      socket.destroy();
      resolve(open);
    };
    socket.on('connect', answer(true)).on('error', answer(false)).on('timeout', answer(false));
  });
}

async function answers(url: string): Promise<boolean> {
  try {
    const response = await fetch(url, { redirect: 'manual', signal: AbortSignal.timeout(5000) });
    await response.body?.cancel();
    return response.status < 500;
  } catch {
    return false;
  }
}

/** The spec's service, on a port of its own for one run of checks. */
export class RunningService {
  readonly url: string;
  readonly env: Record<string, string>;
  /** Set when it did not come up, which fails every check that needs it. */
  failure?: Observation;
  private output = new Excerpt();
  private readonly stopper = new AbortController();
  private running?: Promise<CommandRun>;

  constructor(
    private readonly environment: CheckEnvironment,
    private readonly spec: ServiceSpec,
    private readonly port: number,
  ) {
    this.url = `http://localhost:${port}`;
    this.env = { PORT: String(port), BASE_URL: this.url };
  }

  async start(): Promise<void> {
    const { environment, spec, env } = this;
    if (spec.setup) await environment.prepare('service.setup', spec.setup, { env });
    this.running = environment.run(
      spec.start,
      { env, timeout_s: A_DAY_S },
      { signal: this.stopper.signal, onOutput: (chunk, stream) => this.output.add(chunk, stream) },
    );
    this.failure = await environment.announce(spec.start, () => this.waitUntilReady());
    this.output = new Excerpt();
  }

  /**
   * What the service printed since the last call. Waits briefly first, since a stack trace may be printed
   * just after the reply that it explains.
   */
  async takeOutput(): Promise<string[]> {
    await sleep(100);
    const lines = this.output.lines();
    this.output = new Excerpt();
    return lines;
  }

  async stop(): Promise<void> {
    this.stopper.abort();
    await this.running;
    if (!this.spec.teardown) return;
    const run = await this.environment.run(this.spec.teardown, { env: this.env }, { signal: undefined });
    if (run.exit !== 0) this.environment.ctx.progress(`The spec's service.teardown ${ending(run)}.`);
  }

  private async waitUntilReady(): Promise<Observation | undefined> {
    const { start, ready, timeout_s = READY_TIMEOUT_S } = this.spec;
    const deadline = performance.now() + timeout_s * 1000;
    while (performance.now() < deadline && !this.environment.ctx.signal?.aborted) {
      if (await (ready ? answers(`${this.url}/${ready.replace(/^\//, '')}`) : portIsOpen(this.port))) return;
      const ended = await Promise.race([this.running, sleep(50)]);
      if (!ended) continue;
      const actual = `got no reply: the service (${start}) ${ending(ended)} before it was ready`;
      return { passed: false, otherwise: 'crash', actual, message: actual, lines: ended.lines };
    }
    const actual = `got no reply: the service (${start}) did not answer on $PORT${ready ?? ''} within ${timeout_s} s`;
    return {
      passed: false,
      kind: 'connection_refused',
      subject: '$PORT',
      actual,
      message: actual,
      lines: this.output.lines(),
    };
  }
}
