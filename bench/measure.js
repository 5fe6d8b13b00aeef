import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../scripts/prepare.js';

// Each of these slows every start of Node, which would flatter the ratios.
const { NODE_EXTRA_CA_CERTS, NODE_OPTIONS, ...inherited } = process.env;
export const ENV = {
  ...inherited,
  GIT_AUTHOR_NAME: 'bench',
  GIT_AUTHOR_EMAIL: 'bench@example.com',
  GIT_COMMITTER_NAME: 'bench',
  GIT_COMMITTER_EMAIL: 'bench@example.com',
};

export const intent = (...args) => [process.execPath, join(ROOT, 'dist', 'cli.cjs'), ...args];
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const count = (number) => number.toLocaleString('en');

/** Runs a program to its end, and insists on its exit code. */
export function once([program, ...args], cwd, { exit = 0, env = ENV, input } = {}) {
  const began = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, env, input, maxBuffer: 2 ** 30 });
  const ms = performance.now() - began;
  if (status !== exit) throw error ?? new Error(`${args.join(' ')} exited ${status}: ${stderr}${stdout}`);
  return { ms, stdout: stdout.toString(), stderr: stderr.toString() };
}

/** The median time of a job, and its ratio to the median of the `node -e 0` runs between. `before` is not timed. */
export function timed(argv, cwd, { runs = 15, before = () => {}, env, input } = {}) {
  const pairs = Array.from({ length: runs + 1 }, (_, at) => {
    before(at);
    const job = typeof argv === 'function' ? argv(at) : argv;
    return [once([process.execPath, '-e', '0'], cwd).ms, once(job, cwd, { env, input }).ms];
  }).slice(1);
  const [bare, ms] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
  return { ms, bare, ratio: ms / bare };
}

/** The same command, made to print its own CPU time and peak memory as it ends. */
export const watched = ([node, ...args]) => [node, '--require', join(ROOT, 'bench', 'usage.cjs'), ...args];
export const usageIn = (stderr) => JSON.parse(/^usage (.*)/m.exec(stderr)[1]);

export function table(title, head, rows) {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`\n## ${title}\n\n${lines.join('\n')}`);
}
