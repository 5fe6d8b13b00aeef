import { delimiter, dirname, join, resolve } from 'node:path';
import type { Context, Env } from '../../domain/context.js';
import { EXIT, IntentError } from '../../domain/errors.js';
import { Excerpt } from '../../domain/failure/excerpt.js';
import { WholeLog } from '../../domain/failure/whole-log.js';
import { maskSecrets, maskValues } from '../../domain/secrets.js';
import type { Check } from '../../domain/shapes/check.js';
import type { FailureKind } from '../../domain/shapes/evidence.js';
import type { Spec } from '../../domain/shapes/spec.js';
import type { TestResult } from '../../domain/shapes/test-result.js';
import { withoutRoot } from '../failure/own-files.js';
import { type ProcessOptions, type ProcessResult, runProcess } from '../process/run.js';

export const DEFAULT_TIMEOUT_S = 300;
/**
 * A value in a reply is masked as a token if it is at least this long. A shorter one is taken for an id, and
 * stays visible because it helps the reader.
 */
const SHORTEST_TOKEN = 12;

export type CheckOf<K extends Check['kind']> = Extract<Check, { kind: K }>;
export type CheckSettings = Pick<Check, 'cwd' | 'env' | 'timeout_s'>;
export type CommandRun = ProcessResult & { lines: string[]; whole: WholeLog };

interface RunOptions extends Partial<Pick<ProcessOptions, 'input' | 'signal' | 'onOutput'>> {
  /** Makes a last change to the command's environment. */
  changeEnv?(env: Env): Env;
}

/** What one check did, before masking and cutting. */
export interface Observation {
  passed: boolean;
  expected?: string;
  actual?: string;
  /** The failure in one sentence, for when the output has no better one. */
  message?: string;
  /** Set when the check knows the kind of failure whatever the output says. */
  kind?: FailureKind;
  /** The kind, if the output shows none. */
  otherwise?: FailureKind;
  subject?: string;
  lines?: string[];
  process?: CommandRun;
  /** Each test that the command ran. Missing if no runner gave a report. */
  tests?: TestResult[];
  /** The first test runner that gave a report. */
  runner?: string;
  /** The whole text of the page on which a browser check failed. */
  page?: string;
  /** A PNG of that page. */
  screenshot?: Buffer;
}

export function unavailable(code: string, message: string, fix: string): IntentError {
  return new IntentError(code, `${message} Nothing was recorded.`, fix, EXIT.unavailable);
}

function binFolders(folder: string): string[] {
  const parent = dirname(folder);
  return [join(folder, 'node_modules', '.bin'), ...(parent === folder ? [] : binFolders(parent))];
}

/** What the checks of one run share: the place, the environment, and the secrets they came across. */
export class CheckEnvironment {
  readonly secrets = new Set<string>();

  constructor(
    readonly ctx: Context,
    readonly root: string,
    readonly spec: Spec,
  ) {}

  cwd(place: CheckSettings): string {
    return resolve(this.root, place.cwd ?? '.');
  }

  /** Fills in each `${env.X}`, and remembers the value so that it is masked. */
  expand(text: string, encode = (value: string) => value, own: CheckSettings['env'] = {}): string {
    return text.replace(/\$\{env\.(\w+)\}/g, (_whole, name: string) => {
      const value = own[name] === undefined ? this.ctx.env[name] : this.expand(own[name]);
      if (value === undefined)
        throw unavailable('env_missing', `A check needs the variable ${name}.`, `Set ${name} and try again.`);
      if (value.length >= 4) this.secrets.add(value);
      return encode(value);
    });
  }

  maskIfToken(value: unknown): void {
    if (typeof value === 'string' && value.length >= SHORTEST_TOKEN) this.secrets.add(value);
  }

  /** Masks secrets and makes paths relative, so that the text can be stored. */
  scrub(text: string, place: CheckSettings = {}): string {
    return withoutRoot(
      maskSecrets(maskValues(text, this.secrets), { ...this.ctx.env, ...place.env }),
      this.root,
    );
  }

  async run(
    command: string,
    place: CheckSettings,
    { changeEnv = (env) => env, ...more }: RunOptions = {},
  ): Promise<CommandRun> {
    const excerpt = new Excerpt();
    const whole = new WholeLog();
    const result = await runProcess({
      command,
      cwd: this.cwd(place),
      env: changeEnv(this.env(place)),
      timeoutMs: (place.timeout_s ?? DEFAULT_TIMEOUT_S) * 1000,
      signal: this.ctx.signal,
      ...more,
      onOutput(chunk, stream) {
        excerpt.add(chunk, stream);
        whole.add(chunk);
        more.onOutput?.(chunk, stream);
      },
    });
    return { ...result, lines: excerpt.lines(), whole };
  }

  /** Runs a command that the checks depend on. If it fails, this throws rather than blaming the bead. */
  async prepare(field: string, command: string, place: CheckSettings = {}): Promise<void> {
    const run = await this.announce(command, () => this.run(command, { timeout_s: 900, ...place }));
    if (run.exit === 0) return;
    const output = run.lines.filter(Boolean).slice(-10).join('\n');
    throw unavailable(
      'setup_failed',
      this.scrub(`The spec's ${field} (${command}) ${ending(run)}.\n${output}\n`),
      `Fix the machine or the spec's ${field}, then try again.`,
    );
  }

  /** Reports the progress of slow work, and throws if the caller has interrupted it. */
  async announce<T>(what: string, work: () => Promise<T>): Promise<T> {
    let seconds = 0;
    const timer = setInterval(() => {
      seconds += 2;
      if (seconds === 2 || seconds % 20 === 0)
        this.ctx.progress(`Running ${this.scrub(what)} (${seconds} s)`);
    }, 2000);
    try {
      const result = await work();
      this.assertNotInterrupted();
      return result;
    } finally {
      clearInterval(timer);
    }
  }

  assertNotInterrupted(): void {
    if (this.ctx.signal?.aborted)
      throw unavailable('interrupted', 'The checks were interrupted.', 'Run the command again.');
  }

  private env(place: CheckSettings): Env {
    // Drop NODE_TEST_CONTEXT. With it set, a nested `node --test` runs nothing and exits 0.
    const { NODE_TEST_CONTEXT, ...inherited } = this.ctx.env;
    const own = Object.entries(place.env ?? {}).map(([name, value]) => [name, this.expand(value)] as const);
    // Stop Python from writing bytecode. It would use the stale cache for a file that is edited within the
    // same second and keeps its size.
    const env: Record<string, string | undefined> = {
      ...inherited,
      CI: '1',
      PYTHONDONTWRITEBYTECODE: '1',
      ...Object.fromEntries(own),
    };
    const path = 'PATH' in env ? 'PATH' : (Object.keys(env).find((name) => /^path$/i.test(name)) ?? 'PATH');
    return { ...env, [path]: [...binFolders(this.cwd(place)), env[path]].filter(Boolean).join(delimiter) };
  }
}

/** How a process ended, as a phrase. */
export function ending(run: ProcessResult): string {
  if (run.timedOut) return 'did not finish in time';
  if (run.signal) return `was ended by ${run.signal}`;
  return run.exit === null ? `could not start (${run.stderr})` : `exited ${run.exit}`;
}

/** The observation for a process that timed out, was killed or could not start. */
export function unfinished(run: CommandRun, place: CheckSettings): Observation | undefined {
  const failed = { passed: false, lines: run.lines, process: run };
  if (run.timedOut) {
    const actual = `was still running after ${place.timeout_s ?? DEFAULT_TIMEOUT_S} s`;
    return { ...failed, kind: 'timeout', actual, message: actual };
  }
  if (run.exit !== null) return undefined;
  const cause = run.signal ? ({ otherwise: 'crash' } as const) : ({ kind: 'broken_check' } as const);
  return { ...failed, ...cause, actual: ending(run), message: ending(run) };
}
