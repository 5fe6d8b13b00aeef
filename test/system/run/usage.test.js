import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readClosingLines, splitUsageLines } from '../../../src/domain/routing/closing-lines.js';
import { statedUsage } from '../../../src/domain/agents/stated-usage.js';
import { heldTimeLimit } from '../../support/clock.js';
import { fileBehavior, plannedProject, RATE_LIMITED, scriptedAgent, SUCCEED } from '../../support/run.js';
import { USAGE_LINE, PAID, USED } from '../../support/usage.js';

const usages = ({ attempts }) => attempts.map(({ usage }) => usage);

describe("a command's usage", () => {
  test('is kept however its turn ends', async () => {
    const p = await plannedProject(4);
    const limit = heldTimeLimit();
    Object.assign(p.env, limit.env);
    const agent = scriptedAgent({
      'DEMO-001': [{ say: USAGE_LINE, exit: 3 }],
      'DEMO-002': [{ lastWords: USAGE_LINE, hang: true, timeIsUp: limit.file }],
      'DEMO-003': [{ say: `INTENT_DECISION: {"prompt":"Which?"}\r\n${USAGE_LINE}\r\n` }],
      'DEMO-004': [{ ...RATE_LIMITED, say: USAGE_LINE }],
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
    expect(splitUsageLines(`\`\`\`js\nlet a;\n${USAGE_LINE}\n`).usage).toHaveLength(1);
    const output = `${USAGE_LINE}\nStep two`;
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
    const behaviors = [fileBehavior(1), fileBehavior(2), fileBehavior(3, { name: USAGE_LINE })];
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
