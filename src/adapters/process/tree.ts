import { spawn, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';

export const WINDOWS = process.platform === 'win32';

const MOST_ANCESTORS = 40;

/** Shells, npx, and the shims of version managers. A login shell's name starts with a dash. */
const LAUNCHER = /^-?(?:(?:ba|da|a|z|k|fi|c|tc)?sh|pwsh|nu|env|timeout|npx|npm(?: .*)?|intent|volta-shim)$/;

interface ProcessEntry {
  pid: number;
  parent: number;
  group: number;
  /** The program, without its folder. */
  name: string;
}

function linuxEntry(name: string): ProcessEntry[] {
  try {
    const stat = readFileSync(`/proc/${name}/stat`, 'latin1');
    const [, parent, group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const program = stat.slice(stat.indexOf('(') + 1, stat.lastIndexOf(')'));
    return [{ pid: Number(name), parent: Number(parent), group: Number(group), name: program }];
  } catch {
    return []; // It ended while the table was being read.
  }
}

function processTable(): ProcessEntry[] {
  if (process.platform === 'linux')
    return readdirSync('/proc').flatMap((name) => (/^\d+$/.test(name) ? linuxEntry(name) : []));
  const { stdout } = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid=', '-o', 'comm='], {
    encoding: 'utf8',
  });
  return [...(stdout ?? '').matchAll(/(\d+) +(\d+) +(\d+) *(.*)/g)].map(
    ([, pid, parent, group, path = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      name: basename(path),
    }),
  );
}

/** This process's ancestors, nearest first, without PID 1. Always empty on Windows. */
export function ancestors(): ProcessEntry[] {
  if (WINDOWS) return [];
  const table = process.platform === 'linux' ? undefined : processTable();
  const find = (pid: number) => (table ?? linuxEntry(String(pid))).find((entry) => entry.pid === pid);
  const line: ProcessEntry[] = [];
  let entry = find(process.ppid);
  while (entry && entry.pid > 1 && line.length < MOST_ANCESTORS) {
    line.push(entry);
    entry = find(entry.parent);
  }
  return line;
}

/** The PID of the nearest ancestor that is not merely a launcher, such as a shell or npx. */
export const hostProcess = () => ancestors().find(({ name }) => !LAUNCHER.test(name))?.pid;

/** The leader's process group, and the groups that its descendants made for themselves. */
export function groupsUnder(leader: number): number[] {
  if (WINDOWS) return [leader];
  const table = processTable();
  const family = new Set([leader, ...table.filter(({ group }) => group === leader).map(({ pid }) => pid)]);
  for (const member of family) for (const { pid, parent } of table) if (parent === member) family.add(pid);
  return [
    leader,
    ...table.filter(({ pid, group }) => pid === group && family.has(pid)).map(({ pid }) => pid),
  ];
}

export function endGroups(groups: readonly number[], signal: 'SIGTERM' | 'SIGKILL'): void {
  for (const group of new Set(groups)) {
    try {
      if (WINDOWS) spawnSync('taskkill', ['/pid', String(group), '/t', '/f'], { windowsHide: true });
      else process.kill(-group, signal);
    } catch {
      // The group has already ended.
    }
  }
}

/**
 * Starts a watchdog that ends the group if this process dies first, even by SIGKILL. It waits for the end of
 * a pipe that only this process holds. Returns a function that stops the watchdog. Windows needs none, since
 * Node's job object ends the child.
 */
export function watchGroup(group: number): () => void {
  if (WINDOWS) return () => {};
  // Send SIGTERM before SIGKILL, so that a running git command can remove its lock files.
  const script = `read _; kill -s TERM -- -${group} && sleep 0.2; kill -s KILL -- -${group}`;
  const watchdog = spawn('/bin/sh', ['-c', script], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    cwd: '/',
  });
  watchdog.on('error', () => {});
  return () => void watchdog.kill('SIGKILL');
}
