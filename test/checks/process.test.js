import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { runProcess } from '../../src/adapters/process/run.js';
import { project } from '../support/project.js';

const WINDOWS = process.platform === 'win32';

/** A parent that forks a child which holds its pipes, then does `next`. */
const family = (next, options = '') => ({
  'child.js': `require('fs').writeFileSync('pid', String(process.pid)); process.on('SIGTERM', () => {}); setTimeout(() => {}, 60000);`,
  'parent.js': `require('child_process').spawn(process.execPath, ['child.js'], { stdio: 'inherit', ${options} }).unref();
    const wait = setInterval(() => { if (require('fs').existsSync('pid')) { console.log('forked'); ${next} } }, 20);`,
});

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // In a container with no init, a killed process stays listed as a zombie.
    return process.platform !== 'linux' || !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z');
  } catch {
    return false;
  }
}

const until = (condition) => vi.waitUntil(condition, { timeout: 30_000 });
const childEnds = async (at) => expect(await until(() => !isRunning(Number(at.read('pid'))))).toBe(true);
const run = (at, options) => runProcess({ cwd: at.dir, env: at.env, timeoutMs: 60_000, ...options });

test('argv meets no shell, and input reaches stdin', async () => {
  const script = 'console.log(process.argv[1], require("fs").readFileSync(0, "utf8"))';
  const result = await run(project(), { argv: [process.execPath, '-e', script, '$HOME; "x"'], input: 'é' });
  expect(result).toMatchObject({ exit: 0, stdout: '$HOME; "x" é\n', missing: false });
});

test('a missing program is told from a missing folder', async () => {
  const at = project();
  expect(await run(at, { argv: ['no-such-program'] })).toMatchObject({ missing: true });
  const lost = await run(at, { argv: [process.execPath], cwd: at.path('gone') });
  expect(lost).toMatchObject({ missing: false, exit: null, stderr: expect.stringContaining('no folder') });
});

test('long output keeps its start and its end', async () => {
  const script = 'console.log("first" + "x".repeat(5e6) + "last")';
  const { stdout, truncated } = await run(project(), {
    argv: [process.execPath, '-e', script],
    maxOutput: 100,
  });
  expect(truncated).toBe(true);
  expect(stdout).toMatch(/^firstx{45}\n\[\d+ characters left out\]\nx{45}last\n$/);
});

test('a child left behind neither holds the result back nor survives', async () => {
  const at = project(family('process.exit(0)'));
  expect(await run(at, { command: 'node parent.js' })).toMatchObject({ exit: 0, timedOut: false });
  await childEnds(at);
});

test('an abort ends a child that made its own process group', async () => {
  const at = project(family('', `detached: ${!WINDOWS}`));
  const stop = new AbortController();
  const result = await run(at, {
    command: 'node parent.js',
    signal: stop.signal,
    onOutput: () => stop.abort(),
  });
  expect(result.aborted).toBe(true);
  await childEnds(at);
});

test('a timeout ends a process that ignores SIGTERM', async () => {
  const result = await run(project(family('')), { argv: [process.execPath, 'child.js'], timeoutMs: 500 });
  expect(result.timedOut).toBe(true);
});

test.runIf(!WINDOWS)('killing intent with SIGKILL leaves no check running', async () => {
  const at = project(family(''));
  const [bead] = await at.plan({ behaviors: [{ name: 'Hang', input: 'node parent.js', output: 'x' }] });
  const { child } = at.start(['check', bead.id]);
  await until(() => at.exists('pid') && at.read('pid') !== '');
  child.kill('SIGKILL');
  await childEnds(at);
});
