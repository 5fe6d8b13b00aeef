import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import { existsSync } from 'node:fs';
import { errorCode } from '../errors.js';
import { MB } from '../files/read.js';
import { needsPipes, throughPipes } from './sandbox-pipes.js';
import { endGroups, groupsUnder, watchGroup, WINDOWS } from './tree.js';

/** `command` is run by the platform's shell, as an npm script is. `argv` is run directly, with no shell. */
export type ProcessOptions = ({ command: string } | { argv: readonly string[] }) & {
  cwd: string;
  env: Readonly<Record<string, string | undefined>>;
  timeoutMs: number;
  /** Without it, stdin is closed. */
  input?: string;
  /** Ends the process tree. The call still resolves, with `aborted` set. */
  signal?: AbortSignal;
  /** If the process is stopped, give its children time to finish their output, even after it has exited. */
  awaitsChildren?: boolean;
  /** Characters kept of each stream, half from its start and half from its end. */
  maxOutput?: number;
  onOutput?(chunk: string, stream: 'stdout' | 'stderr'): void;
};

export interface ProcessResult {
  exit: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
  timedOut: boolean;
  aborted: boolean;
  truncated: boolean;
  /** The program of an `argv` does not exist. */
  missing: boolean;
  durationMs: number;
}

const GRACE_MS = 2000;
const DRAIN_MS = 250;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

class Capture {
  private head = '';
  private tail = '';
  private total = 0;

  constructor(private readonly half: number) {}

  add(text: string): void {
    const room = this.half - this.head.length;
    this.total += text.length;
    this.head += text.slice(0, room);
    this.tail += text.slice(room);
    if (this.tail.length > 2 * this.half) this.tail = this.tail.slice(-this.half);
  }

  get cut(): number {
    return Math.max(0, this.total - 2 * this.half);
  }

  get text(): string {
    const gap = this.cut > 0 ? `\n[${this.cut} characters left out]\n` : '';
    return this.head + gap + this.tail.slice(-this.half);
  }
}

async function launch(options: ProcessOptions): Promise<() => ChildProcess> {
  const settings: SpawnOptions = {
    cwd: options.cwd,
    env: options.env,
    detached: !WINDOWS,
    windowsHide: true,
    stdio: [options.input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
  };
  if ('command' in options && needsPipes(options.env))
    return () => spawn('/bin/sh', throughPipes(options.command), settings);
  if ('command' in options) return () => spawn(options.command, { ...settings, shell: true });
  const [program = '', ...args] = options.argv;
  // Only Windows needs help to find and quote for `.cmd` shims.
  const start = WINDOWS ? (await import('cross-spawn')).default : spawn;
  return () => start(program, args, settings);
}

function supervise(child: ChildProcess, options: ProcessOptions, result: ProcessResult): Promise<void> {
  let groups = child.pid === undefined ? [] : [child.pid];
  const dismiss = child.pid === undefined ? undefined : watchGroup(child.pid);
  const timers: NodeJS.Timeout[] = [];
  let childrenLinger = false;
  const stop = (why: 'timedOut' | 'aborted') => {
    if (child.exitCode !== null || child.signalCode !== null) return;
    result[why] = true;
    groups = groups.flatMap(groupsUnder);
    endGroups(groups, 'SIGTERM');
    timers.push(setTimeout(() => endGroups(groups, 'SIGKILL'), GRACE_MS));
  };
  const abort = () => stop('aborted');
  timers.push(setTimeout(() => stop('timedOut'), Math.min(options.timeoutMs, LONGEST_TIMER_MS)));
  options.signal?.addEventListener('abort', abort);

  return new Promise<void>((resolve, reject) => {
    child.on('error', reject).on('close', resolve);
    child.on('exit', (exit, signal) => {
      Object.assign(result, { exit, signal });
      childrenLinger = options.awaitsChildren === true && (result.timedOut || result.aborted);
      if (!WINDOWS && !childrenLinger) endGroups(groups, 'SIGKILL');
      // Wait only briefly for the pipes to close. A daemon that left the group may hold them open for ever.
      timers.push(setTimeout(() => setImmediate(resolve), DRAIN_MS + (childrenLinger ? GRACE_MS : 0)));
    });
  }).finally(() => {
    timers.forEach(clearTimeout);
    if (!WINDOWS && childrenLinger) endGroups(groups, 'SIGKILL');
    options.signal?.removeEventListener('abort', abort);
    for (const stream of child.stdio) stream?.destroy();
    dismiss?.();
  });
}

/** Runs a process to its end, and leaves none of its descendants running. */
export async function runProcess(options: ProcessOptions): Promise<ProcessResult> {
  const start = await launch(options);
  const began = performance.now();
  const half = Math.ceil((options.maxOutput ?? MB) / 2);
  const output = { stdout: new Capture(half), stderr: new Capture(half) };
  const result: ProcessResult = {
    exit: null,
    signal: null,
    stdout: '',
    stderr: '',
    durationMs: 0,
    timedOut: false,
    aborted: options.signal?.aborted ?? false,
    truncated: false,
    missing: false,
  };
  if (result.aborted) return result;
  try {
    const child = start();
    for (const name of ['stdout', 'stderr'] as const) {
      child[name]?.setEncoding('utf8').on('data', (chunk: string) => {
        output[name].add(chunk);
        options.onOutput?.(chunk, name);
      });
    }
    // A program may exit without reading its input.
    child.stdin?.on('error', () => {}).end(options.input);
    await supervise(child, options, result);
  } catch (error) {
    const noFolder = !existsSync(options.cwd);
    result.missing = errorCode(error) === 'ENOENT' && !noFolder;
    output.stderr.add(noFolder ? `There is no folder ${options.cwd}.` : (error as Error).message);
  }
  return {
    ...result,
    stdout: output.stdout.text,
    stderr: output.stderr.text,
    truncated: output.stdout.cut + output.stderr.cut > 0,
    durationMs: Math.round(performance.now() - began),
  };
}
