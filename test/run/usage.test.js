import { dirname, join } from 'node:path';
import { mkdirSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readClosingLines, splitUsageLines } from '../../src/domain/routing/closing-lines.js';
import { statedUsage } from '../../src/domain/agents/stated-usage.js';
import { heldTimeLimit } from '../support/clock.js';
import { fileBehavior, plannedProject, RATE_LIMITED, scriptedAgent, SUCCEED } from '../support/run.js';
import { standIn } from '../support/stand-in.js';

const USED = { input_tokens: 1000, output_tokens: 200, cost_usd: 0.1 };
const LINE = `INTENT_USAGE: ${JSON.stringify(USED)}`;
const PAID = { ...SUCCEED, say: `Done.\n${LINE}\n` };

const usages = ({ attempts }) => attempts.map(({ usage }) => usage);

describe("a command's usage", () => {
  test('is kept however its turn ends', async () => {
    const p = await plannedProject(4);
    const limit = heldTimeLimit();
    Object.assign(p.env, limit.env);
    const agent = scriptedAgent({
      'DEMO-001': [{ say: LINE, exit: 3 }],
      'DEMO-002': [{ lastWords: LINE, hang: true, timeIsUp: limit.file }],
      'DEMO-003': [{ say: `INTENT_DECISION: {"prompt":"Which?"}\r\n${LINE}\r\n` }],
      'DEMO-004': [{ ...RATE_LIMITED, say: LINE }],
    });
    // The shell stays above the agent, and ends before it when both are stopped.
    const command = `${agent.option[1]}; exit $?`;
    const { exit, data } = await p.json([
      'run',
      'demo',
      '--agent-command',
      command,
      '--max-attempts=1',
      `--timeout=${limit.seconds}`,
    ]);
    expect([exit, usages(data)]).toEqual([69, [USED, USED, USED, USED]]);
    expect(data.attempts.map(({ result }) => result)).toEqual(['failed', 'failed', 'released', 'released']);
    expect(data.usage).toEqual({ input_tokens: 4000, output_tokens: 800, cost_usd: 0.4 });
    expect((await p.ok(['history', 'DEMO-004'])).attempts).toMatchObject([{ usage: USED }]);
  });

  test('is read below an open fence, and anywhere in the output of a turn that was stopped', () => {
    expect(splitUsageLines(`\`\`\`js\nlet a;\n${LINE}\n`).usage).toHaveLength(1);
    const output = `${LINE}\nStep two`;
    expect([splitUsageLines(output).usage.length, splitUsageLines(output, true).usage.length]).toEqual([
      0, 1,
    ]);
  });

  test.each([
    ['collects', ['--parallel=1'], {}, [0.1]],
    ['makes again', [], USED, [0.1, 0.1]],
  ])('counts for the run that made an attempt which the next one %s', async (_how, mode, usage, costs) => {
    const p = await plannedProject(1);
    const shell = `echo 'threshold: 79' > '${p.path('.intent/config.yaml')}'`;
    const run = ['run', 'demo', ...scriptedAgent({ '*': [{ ...PAID, shell }, PAID] }).option];
    const first = await p.json([...run, '--parallel=1']);
    expect([first.error.code, first.data.usage]).toEqual(['rules_changed', USED]);
    expect((await p.ok([...run, ...mode])).usage).toEqual(usage);
    expect((await p.ok(['review'])).runs.map((each) => each.usage.cost_usd)).toEqual(costs);
  });

  test('is summed over a handoff, and a bad or repeated line fails nothing and counts for nothing', async () => {
    const agent = scriptedAgent({
      'DEMO-001': [PAID, { say: 'Fine.\nINTENT_USAGE: {"input_tokens":5,"cost_usd":null,"model":"m"}' }],
      'DEMO-002': [
        { ...SUCCEED, say: 'INTENT_USAGE: {"cost_usd":"$2"}' },
        { say: 'INTENT_SIGNAL: terminal\nINTENT_USAGE:' },
      ],
      'DEMO-003': [{ ...SUCCEED, echo: true }],
    });
    const agents = { writer: { command: agent.argv, handoff: 'reader' }, reader: { command: agent.argv } };
    const behaviors = [fileBehavior(1), fileBehavior(2), fileBehavior(3, { name: LINE })];
    const p = await plannedProject(behaviors, { files: { '.intent/config.yaml': { agents } } });
    const { exit, data, stderr } = await p.json(['run', 'demo']);
    expect([exit, usages(data)]).toEqual([0, [{ ...USED, input_tokens: 1005 }, {}, {}]]);
    expect(stderr).toContain(
      'DEMO-002: An INTENT_USAGE line of writer is left out: cost_usd should be number',
    );
    expect(stderr).toContain('line of reader is left out: it is not a JSON object');
    expect(agent.calls('DEMO-003')[0].brief).not.toContain('INTENT_USAGE:');
    const [attempt] = (await p.ok(['history', 'DEMO-001'])).attempts;
    expect(attempt.note).toBe('Fine.');
  });

  test('is read from any line without an error, and leaves the other closing lines as they were', () => {
    const figure = fc.oneof(fc.nat(), fc.double(), fc.jsonValue({ maxDepth: 1 }));
    const fields = fc.record({ input_tokens: figure, cost_usd: figure }, { requiredKeys: [] });
    const text = fc.oneof(fc.string(), fields.map(JSON.stringify));
    fc.assert(
      fc.property(fc.array(text, { maxLength: 3 }), (texts) => {
        const answer = 'Done.\nINTENT_SIGNAL: review';
        const { usage, rest } = splitUsageLines(
          [answer, ...texts.map((each) => `INTENT_USAGE: ${each}`)].join('\n'),
        );
        expect([usage.length, readClosingLines(rest)]).toEqual([texts.length, readClosingLines(answer)]);
        const figures = Object.values(statedUsage(usage).usage);
        expect(figures.filter((each) => !(Number.isFinite(each) && each >= 0))).toEqual([]);
      }),
    );
  });
});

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
