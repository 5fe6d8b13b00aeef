import { dirname, join } from 'node:path';
import { mkdirSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { plannedProject, scriptedAgent } from '../../support/run.js';
import { standIn } from '../../support/stand-in.js';
import { PAID, USED } from '../../support/usage.js';

describe('a limit', () => {
  test('starts no more attempts, and is no failure of a run that finishes', async () => {
    const p = await plannedProject(3);
    const run = ['run', 'demo', ...scriptedAgent({ '*': [PAID] }).option];
    const { exit, error, data } = await p.json([...run, '--max-cost', '0.2']);
    expect([exit, data.state, error.code]).toEqual([1, 'halted', 'cost_limit']);
    expect(error.message).toBe('The run reached its limit of $0.20: it has used $0.20.');
    expect(await p.statuses()).toEqual(['completed', 'completed', 'pending']);
    expect(await p.ok([...run, '--max-cost', '0.05'])).toMatchObject({ state: 'done', usage: USED });
  });

  test('lets the attempts under way finish and land', async () => {
    const p = await plannedProject(3);
    const agent = scriptedAgent({ '*': [{ ...PAID, together: 2 }] });
    const { exit, error, data } = await p.json([
      'run',
      'demo',
      ...agent.option,
      '--parallel=2',
      '--max-tokens=1200',
    ]);
    expect([exit, error.code, data.usage.input_tokens]).toEqual([1, 'token_limit', 2000]);
    expect(await p.statuses()).toEqual(['completed', 'completed', 'pending']);
  });

  test('refuses an agent that is known to give no figure, and stops at one that turns out to give none', async () => {
    const agent = scriptedAgent({ writer: [PAID], reader: [{ say: 'INTENT_USAGE: {"input_tokens":5}' }] });
    const agents = {
      writer: { command: agent.argv, handoff: 'reader' },
      reader: { command: agent.argv },
      passing: { command: agent.argv, handoff: 'codex' },
      weak: { command: agent.argv, escalate: { to: 'gemini' } },
    };
    const p = await plannedProject(2, { files: { '.intent/config.yaml': { agents } } });
    for (const [lead, silent] of Object.entries({ copilot: 'copilot', passing: 'codex', weak: 'gemini' })) {
      const { exit, error } = await p.json(['run', 'demo', '--agent', lead, '--max-cost', '5']);
      expect([exit, error.message]).toEqual([2, expect.stringContaining(`${silent} reports no cost`)]);
    }
    expect((await p.json(['run', 'demo', '--max-cost', '0'])).error.code).toBe('bad_limit');
    expect((await p.ok(['history', 'DEMO-001'])).events).toEqual([]);
    const { exit, error } = await p.json(['run', 'demo', '--max-cost', '5']);
    expect([exit, error.code]).toEqual([1, 'usage_not_reported']);
    expect(error.message).toContain('reader reported no cost');
    expect(await p.statuses()).toEqual(['completed', 'pending']);
  });
});

// The stand-ins print what the real programs do. The system tests read the usage of each real program's good turn.
describe.skipIf(process.platform === 'win32')("a preset's usage", () => {
  const claudeReply = (id) => ({
    type: 'assistant',
    message: { id, usage: { input_tokens: 6, cache_read_input_tokens: 4, output_tokens: 1 } },
  });
  const opencodeStep = { type: 'step_finish', part: { tokens: { input: 7, output: 3 }, cost: 0.25 } };
  const geminiReply = (id) => JSON.stringify({ id, tokens: { input: 10, output: 3, thoughts: 2 } });

  test.each([
    ['claude', ['a', 'a', 'b'].map(claudeReply), { input_tokens: 20, output_tokens: 2 }],
    ['opencode', [opencodeStep, opencodeStep], { input_tokens: 14, output_tokens: 6, cost_usd: 0.5 }],
    ['gemini', [{ type: 'init', session_id: '9f6fedb4-c493' }], { input_tokens: 20, output_tokens: 10 }],
  ])('%s: outlasts a turn that gives no result', async (agent, lines, usage) => {
    const p = await plannedProject(1);
    const record = join(p.home, '.gemini/tmp/demo/chats/session-2031-01-02T05-15-9f6fedb4.jsonl');
    mkdirSync(dirname(record), { recursive: true });
    writeFileSync(record, ['a', 'a', 'b'].map(geminiReply).join('\n'));
    const env = { HOME: p.home, PATH: standIn(agent, { lines }).PATH };
    const { data } = await p.json(['run', 'demo', '--agent', agent, '--max-attempts', '1'], { env });
    expect(data.usage).toEqual(usage);
  });
});
