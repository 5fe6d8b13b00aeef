import { expect, test } from 'vitest';
import { endsByItself, pauseAfter } from '../../src/domain/run/back-off.js';
import { plannedProject, RATE_LIMITED, scriptedAgent, SUCCEED } from '../support/run.js';

const NOW = new Date('2026-01-01T12:00:00Z');

test.each([
  [1, undefined, 5],
  [2, undefined, 10],
  [8, undefined, 640],
  [9, undefined, 900],
  [5000, undefined, 900],
  [1, '2026-01-01T12:20:00Z', 1205],
  [1, '2026-01-02T12:00:00Z', 3600],
  [3, '2026-01-01T11:00:00Z', 20],
  [3, 'soon', 20],
])('refusal %i in a row, with the reset time %s, gives a pause of %i s', (times, resets_at, seconds) => {
  expect(pauseAfter({ code: 'agent_rate_limited', resets_at }, times, NOW)).toBe(seconds * 1000);
});

test('only a rate limit and an outage are waited out', () => {
  const codes = ['agent_rate_limited', 'agent_outage', 'agent_login', 'agent_missing', 'setup_failed'];
  expect(codes.filter((code) => endsByItself({ code }))).toEqual(['agent_rate_limited', 'agent_outage']);
});

test('run --wait gets past a rate limit, which costs no attempt', async () => {
  const p = await plannedProject(1);
  const agent = scriptedAgent({ '*': [RATE_LIMITED, SUCCEED] });
  const { exit, stderr } = await p.run(['run', 'demo', ...agent.option, '--wait', '--max-attempts', '1']);
  expect([exit, stderr]).toEqual([0, expect.stringContaining('Pausing for 5 s.')]);
  expect(await p.reports('DEMO-001')).toMatchObject([{ result: 'success' }]);
});
