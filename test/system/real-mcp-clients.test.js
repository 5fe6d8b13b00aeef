// The real agent programs as clients of `intent mcp`.
import { execFile } from 'node:child_process';
import { appendFileSync, chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { modelServer } from '../support/model-server.js';
import { agentEnv } from '../support/real-agents.js';
import { INTENT, plannedProject } from '../support/run.js';

const call = (tool, input) => ({ namespace: 'mcp__intent', tool, input });
const LOOP = [
  call('next', { claim: true }),
  call('report', { id: 'DEMO-001', status: 'success' }),
  { say: 'Done.' },
];
const APPROVE = 'default_tools_approval_mode = "approve"\n';

/** A project whose one check passes only where GREETING is set, and does not say so. */
async function connected(name, steps = []) {
  const p = await plannedProject([{ name: 'Greet', input: 'node greet.js', output: 'hello' }], {
    files: {
      'bin/intent': `#!/bin/sh\nexec ${INTENT} "$@"\n`,
      'greet.js': "console.log(process.env.GREETING ?? '');\n",
    },
  });
  chmodSync(p.path('bin/intent'), 0o755);
  await p.ok(['init', '--agents', name]);
  const model = await modelServer({ steps });
  const env = {
    ...agentEnv(name, p, model),
    PATH: p.path('bin') + delimiter + process.env.PATH,
    GREETING: 'hello',
  };
  if (name === 'codex')
    appendFileSync(join(p.home, '.codex', 'config.toml'), `[projects."${p.dir}"]\ntrust_level = "trusted"\n`);
  const start = (...args) => {
    const running = promisify(execFile)(name, args, { cwd: p.dir, env });
    running.child.stdin.end();
    return running;
  };
  const choose = (line) => appendFileSync(p.path('.codex/config.toml'), line);
  return { p, model, env, start, choose };
}

test.each(['claude', 'codex', 'gemini'])('%s finds the server that init --agents registers', async (name) => {
  const { start } = await connected(name);
  const { stdout, stderr } = await start('mcp', 'list');
  expect(stdout + stderr).toMatch(/intent:? +intent +mcp/);
});

test('each choice that doctor names brings the loop under Codex a step further', async () => {
  const { p, model, env, start, choose } = await connected('codex', LOOP);
  // Codex does not wait for a server that it can do without.
  choose('required = true\n');
  const advice = async () => (await p.run(['doctor'], { env })).stdout;

  await start('exec', 'Work.');
  expect(await p.statuses()).toEqual(['pending']);
  expect(await advice()).toContain(APPROVE.trim());

  choose(APPROVE);
  await start('exec', 'Work.');
  expect([await p.statuses(), await p.reports('DEMO-001')]).toEqual([['in_progress'], []]);
  expect(model.results[1]).toContain('env_hidden');
  expect(await advice()).toContain('env_vars');

  choose('env_vars = ["GREETING"]\n');
  await start('exec', 'Work.');
  expect(await p.statuses()).toEqual(['completed']);
  expect(await advice()).not.toContain('codex');
});

test('Codex in a run cannot report for itself through the server', async () => {
  const skip = call('report', { id: 'DEMO-001', status: 'skipped' });
  const { p, env, choose } = await connected('codex', [skip, { say: 'Done.' }]);
  choose(`required = true\n${APPROVE}`);
  await p.run(['run', 'demo', '--agent', 'codex', '--max-attempts', '1'], { env });
  expect((await p.reports('DEMO-001')).map(({ actor }) => actor)).toEqual(['run:codex']);
});
