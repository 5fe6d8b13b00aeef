import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { crc32 } from 'node:zlib';
import { errorCode } from '../errors.js';

/** A process that holds a lock. */
export interface Holder {
  /** Identifies the machine and the pid namespace, outside which the pid means nothing. */
  place: number;
  pid: number;
  /** The start time, which tells this process from a later one with the same pid. */
  started: number;
}

/** A process that sleeps, or waits for its turn on the CPU, counts as running. */
export type HolderState = 'running' | 'stopped' | 'ended' | 'unknown';

interface Process {
  /** The letter that `ps` shows. */
  state: string;
  started: number;
}

/** Linux counts the start in clock ticks since the machine booted. */
function fromProc(pid: number): Process {
  const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
  // The program's name comes before these fields, and may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return { state: fields[0] ?? '', started: Number(fields[19]) };
}

/** `ps` gives the start to the second. */
function fromPs(pid: number): Process {
  // Loaded on demand, since every write takes a lock but few need to start a process.
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const { stdout } = spawnSync('ps', ['-o', 'state=', '-o', 'lstart=', '-p', String(pid)], {
    encoding: 'utf8',
    env: { PATH: '/bin:/usr/bin', LC_ALL: 'C', TZ: 'UTC' },
  });
  const [state = '', ...date] = stdout.trim().split(/\s+/);
  return { state: state.charAt(0), started: Date.parse(`${date.join(' ')} UTC`) / 1000 };
}

function identify(): Holder {
  const { pid } = process;
  if (process.platform !== 'linux')
    return { place: crc32(hostname()), pid, started: Math.ceil(performance.timeOrigin / 1000) };
  try {
    // Check that /proc describes our own pids. A sandbox may have its own, and still show the machine's
    // /proc.
    if (readlinkSync('/proc/self') === String(pid)) {
      const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'latin1');
      const place = crc32(boot + readlinkSync('/proc/self/ns/pid'));
      return { place, pid, started: fromProc(pid).started };
    }
  } catch {
    // There is no /proc to read.
  }
  // Use a random place that no other process shares, so that none will draw a conclusion from this pid.
  return { place: Math.floor(Math.random() * 2 ** 32), pid, started: 0 };
}

let self: Holder | undefined;

export function thisProcess(): Holder {
  self ??= identify();
  return self;
}

/** True only if the holder has certainly ended. It is cheap enough to call on every try for a lock. */
export function hasEnded({ place, pid }: Holder): boolean {
  if (place !== thisProcess().place) return false;
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return errorCode(error) === 'ESRCH';
  }
}

function lookUp(pid: number): Process | undefined {
  if (process.platform === 'win32') return undefined;
  try {
    return process.platform === 'linux' ? fromProc(pid) : fromPs(pid);
  } catch {
    return undefined;
  }
}

/** What the system says of a holder. Outside Linux, this starts a process. */
export function stateOf(holder: Holder): HolderState {
  if (hasEnded(holder)) return 'ended';
  const found = holder.place === thisProcess().place ? lookUp(holder.pid) : undefined;
  if (!found?.state) return 'unknown';
  const isSuccessor = found.started > holder.started;
  if (isSuccessor || found.state === 'Z') return 'ended';
  return found.state.toUpperCase() === 'T' ? 'stopped' : 'running';
}
