import { expect, onTestFinished, test, vi } from 'vitest';
import { runProcess } from '../../src/adapters/process/run.js';
import { project } from '../support/project.js';
import { isRunning, until } from '../support/run.js';

const WINDOWS = process.platform === 'win32';

/** It ignores SIGTERM. It outlives the test's time limit, so a test passes only if something kills it. */
const CHILD = `process.on('SIGTERM', () => {});
  require('fs').writeFileSync('pid', String(process.pid));
  console.log('ready');
  setTimeout(() => {}, 300_000);`;

/** A parent that starts the child, which holds its pipes, and then does `next`. */
const parentAndChild = (next, options = '') => ({
  'child.js': CHILD,
  'parent.js': `const fs = require('fs');
    require('child_process').spawn(process.execPath, ['child.js'], { stdio: 'inherit', ${options} }).unref();
    setInterval(() => { if (fs.existsSync('pid') && fs.statSync('pid').size > 0) { ${next} } }, 20);`,
});

const childStarts = (at) => until(() => at.exists('pid') && at.read('pid') !== '');
const childEnds = (at) => until(() => !isRunning(Number(at.read('pid'))));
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
  const at = project(parentAndChild('process.exit(0)'));
  expect(await run(at, { command: 'node parent.js' })).toMatchObject({ exit: 0, timedOut: false });
  await childEnds(at);
});

test('an abort ends a child that made its own process group', async () => {
  const at = project(parentAndChild('', `detached: ${!WINDOWS}`));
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
  const at = project({ 'child.js': CHILD });
  // The time runs out only once the child is ready to ignore the signal.
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const result = await run(at, { argv: [process.execPath, 'child.js'], onOutput: () => vi.runAllTimers() });
  expect(result.timedOut).toBe(true);
  expect(isRunning(Number(at.read('pid')))).toBe(false);
  if (!WINDOWS) expect(result.signal).toBe('SIGKILL');
});

test.runIf(!WINDOWS)('killing intent with SIGKILL leaves no check running', async () => {
  const at = project(parentAndChild(''));
  const [bead] = await at.plan({ behaviors: [{ name: 'Hang', input: 'node parent.js', output: 'x' }] });
  const { child } = at.start(['check', bead.id]);
  await childStarts(at);
  child.kill('SIGKILL');
  await childEnds(at);
});
