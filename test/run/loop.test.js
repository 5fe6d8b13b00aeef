import { readdirSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { plannedProject, scriptedAgent, SUCCEED, until } from '../support/run.js';

test('a run needs no repository, unless it is parallel', async () => {
  const p = await plannedProject(1);
  rmSync(p.path('.git'), { recursive: true });
  const { option } = scriptedAgent({ '*': [SUCCEED] });
  expect((await p.json(['run', 'demo', ...option, '--parallel', '2'])).error.code).toBe('no_repository');
  expect((await p.run(['run', 'demo', ...option])).stdout).toContain('1 of 1 completed');
  expect(readdirSync(p.dir).sort()).toEqual(['.intent', 'DEMO-001.txt', 'README.md']);
});

test('a gated bead never reaches an agent, and the run says why', async () => {
  const p = await plannedProject([{ name: 'Make it nice' }]);
  const agent = scriptedAgent({ '*': [SUCCEED] });
  const { exit, error } = await p.json(['run', 'demo', ...agent.option]);
  expect([exit, agent.calls()]).toEqual([1, []]);
  expect(error.fix).toContain('intent quality demo --fix');
});

test('a second run in the same checkout is refused', async () => {
  const p = await plannedProject(1);
  const agent = scriptedAgent({ '*': [{ ...SUCCEED, until: 'go' }] });
  const first = p.start(['run', 'demo', ...agent.option]);
  await until(() => agent.calls().length > 0);
  expect((await p.run(['run', 'demo', ...agent.option])).exit).toBe(75);
  agent.allow('go');
  expect((await first.done).exit).toBe(0);
});

test.each([
  [['--agent', 'claud'], 'Did you mean claude?'],
  [['--parallel', '0', '--agent', 'claude'], 'above 0'],
  [['--queue', 'http://localhost'], 'redis://'],
])('run %j is a usage error', async (options, fix) => {
  const { exit, error } = await (await plannedProject(1)).json(['run', 'demo', ...options]);
  expect([exit, error.fix]).toEqual([2, expect.stringContaining(fix)]);
});

test('a waived bead with no check fails when its agent crashes', async () => {
  const p = await plannedProject([{ name: 'Reword the README' }]);
  await p.ok(['bead', 'waive', 'DEMO-001', '--reason', 'Checked by eye']);
  await p.run(['run', 'demo', ...scriptedAgent({ '*': [{ exit: 3 }] }).option, '--max-attempts', '1']);
  expect(await p.reports('DEMO-001')).toMatchObject([{ result: 'failed', verified: false }]);
});
