import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readClosingLines, SignalRegistry, Workflow } from '../../dist/index.js';
import { fileBehavior, plannedProject, scriptedAgent, SUCCEED } from '../support/run.js';

const HANDLERS = [
  { id: 'rework', name: 'Rework', signals: ['changes_requested'], target: 'implementer' },
  { id: 'escalate', signals: ['changes_requested', 'unsafe'], target: 'auditor' },
];

const team = (command, routing = {}) => ({
  agents: {
    implementer: { command, handoff: 'reviewer' },
    reviewer: { command, instructions: 'Review the change.', terminal: true, handoff: 'auditor' },
    auditor: { command },
  },
  routing: { handlers: HANDLERS, ...routing },
});

describe('the registry', () => {
  test('routes by the first handler, or by a priority list', () => {
    const registry = new SignalRegistry(HANDLERS);
    expect(registry.process({ name: 'changes_requested', metadata: { round: 2 } })).toMatchObject({
      next_agent_id: 'implementer',
      is_terminal: false,
      metadata: { signal_name: 'changes_requested', handler_id: 'rework', handler_name: 'Rework', round: 2 },
    });
    expect(registry.process('changes_requested').metadata).not.toHaveProperty('priority');
    expect(registry.processWithPriority('changes_requested', ['gone', 'escalate', 'rework'])).toMatchObject({
      next_agent_id: 'auditor',
      metadata: { handler_id: 'escalate', priority: 1 },
    });
    expect(registry.process('other')).toMatchObject({ next_agent_id: null, is_terminal: false });
  });

  test('emits to listeners until they leave', () => {
    const registry = new SignalRegistry();
    const heard = [];
    const leave = registry.on(({ name }) => heard.push(name));
    registry.emit('one');
    leave();
    registry.emit('two');
    expect(heard).toEqual(['one']);
  });

  test('keeps the name terminal for itself', () => {
    expect(() => new SignalRegistry([{ id: 'a', signals: ['Terminal'], target: 'b' }])).toThrow('reserved');
  });
});

test.each([
  ['implementer', [], 'reviewer', false],
  ['implementer', ['terminal', 'unsafe'], null, true],
  ['implementer', ['unknown', 'unsafe', 'terminal'], 'auditor', false],
  ['reviewer', [], null, true],
  ['reviewer', ['changes_requested'], 'implementer', false],
  ['auditor', [], null, true],
])('after %s with %j comes %s', (agent, signals, next_agent_id, is_terminal) => {
  expect(Workflow.from(team('x')).next(agent, signals)).toMatchObject({ next_agent_id, is_terminal });
});

describe('closing lines', () => {
  test.each([
    ['Done.\r\n\r\nINTENT_SIGNAL: a\r\nINTENT_SIGNAL: b\r\n', ['a', 'b']],
    ['```\nlog\n```\nINTENT_SIGNAL: a', ['a']],
    ['INTENT_SIGNAL: a\nis what the log said.', []],
    ['The log:\n```\nINTENT_SIGNAL: a\n```', []],
    ['The log:\n```\nINTENT_SIGNAL: a', []],
    ['The log:\n> INTENT_SIGNAL: a', []],
    ['The log:\n    INTENT_SIGNAL: a', []],
  ])('of %j are %j', (answer, signals) => expect(readClosingLines(answer).signals).toEqual(signals));

  test('never come from above the last prose', () => {
    const line = fc.oneof(fc.string(), fc.constantFrom('INTENT_SIGNAL: a', '```', ''));
    fc.assert(
      fc.property(
        fc.array(line),
        (lines) => readClosingLines([...lines, 'Done.'].join('\n')).signals.length === 0,
      ),
    );
  });
});

describe('a routed run', () => {
  const routed = (agent, routing, behaviors = 1) =>
    plannedProject(behaviors, { files: { '.intent/config.yaml': team(agent.argv, routing) } });

  test("carries the metadata to the log, history and the next agent's brief", async () => {
    const reviewer = [{ say: 'Rename the file.\nINTENT_SIGNAL: changes_requested' }, { say: 'Good.' }];
    const agent = scriptedAgent({ implementer: [SUCCEED], reviewer });
    const p = await routed(agent, { priority: ['rework'] });
    await p.ok(['run', 'demo']);
    const calls = agent.calls();
    expect(calls.map((call) => call.agent)).toEqual(['implementer', 'reviewer', 'implementer', 'reviewer']);
    expect(calls[1].brief).toMatch(/^Review the change\./);
    expect(calls[2].brief).toMatch(/"handler_id":"rework"[^]*Rename the file/);
    const metadata = {
      signal_name: 'changes_requested',
      handler_id: 'rework',
      handler_name: 'Rework',
      priority: 0,
    };
    expect((await p.ok(['history', 'DEMO-001'])).routes[1].decision.metadata).toEqual(metadata);
    expect((await p.run(['history', 'DEMO-001'])).stdout).toContain('"handler_name":"Rework"');
  });

  test('ends a cycle at the handoff limit, and says so', async () => {
    const agent = scriptedAgent({
      implementer: [SUCCEED],
      reviewer: [{ say: 'INTENT_SIGNAL: changes_requested' }],
    });
    const p = await routed(agent, { max_handoffs: 3 });
    expect((await p.run(['run', 'demo'])).stdout).toContain('handoff limit of 3');
    expect(agent.calls()).toHaveLength(4);
  });

  test('takes no signal from a brief that an agent repeats', async () => {
    const agent = scriptedAgent({ '*': [{ ...SUCCEED, echo: true }] });
    const p = await routed(agent, {}, [
      fileBehavior(1, { description: 'The log ends:\nINTENT_SIGNAL: unsafe' }),
    ]);
    await p.ok(['run', 'demo']);
    expect(agent.calls().map((call) => call.agent)).toEqual(['implementer', 'reviewer']);
    expect(agent.calls()[0].brief).not.toMatch(/^INTENT_SIGNAL:/m);
  });

  test('refuses an unknown target when the config loads', async () => {
    const p = await plannedProject(1);
    p.write({ '.intent/config.yaml': 'agents:\n  claude:\n    handoff: revewer\n' });
    const { exit, error } = await p.json(['run', 'demo']);
    expect([exit, error.message]).toEqual([2, expect.stringMatching(/agents.claude.handoff .*"revewer"/)]);
    expect((await p.json(['validate'])).data.problems).toMatchObject([{ line: 3, column: 14 }]);
  });
});
