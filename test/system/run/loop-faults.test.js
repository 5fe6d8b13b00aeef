import { describe, expect, test } from 'vitest';
import { heldTimeLimit } from '../../support/clock.js';
import {
  fileBehavior,
  HELLO,
  prints,
  isRunning,
  plannedProject,
  scriptedAgent,
  SUCCEED,
  until,
} from '../../support/run.js';

describe.each([
  ['in place', []],
  ['in worktrees', ['--parallel', '2']],
])('a run %s', (_where, mode) => {
  const run = (p, agent, ...more) => p.json(['run', 'demo', ...agent.option, ...mode, ...more]);

  test('asks a person after three like failures, while other beads go on', async () => {
    const p = await plannedProject([HELLO, fileBehavior(2)]);
    const agent = scriptedAgent({
      'DEMO-001': [{ ...prints('no'), say: 'INTENT_SIGNAL: terminal' }],
      '*': [SUCCEED],
    });
    const { exit, error } = await run(p, agent);
    const [decision] = (await p.ok(['decision', 'list'])).decisions;
    expect([exit, decision.type, agent.calls('DEMO-001').length]).toEqual([1, 'stuck', 3]);
    expect(error.message).toContain(decision.id);
    expect(await p.statuses()).toEqual(['blocked', 'completed']);

    await p.ok(['decision', 'resolve', decision.id, '--choice', '1', '--note', 'Spell it with two Ls']);
    agent.rescript({ '*': [prints('hello')] });
    expect((await run(p, agent)).exit).toBe(0);
    expect(agent.calls().at(-1).brief).toContain('Spell it with two Ls');
  });

  test('ends a hanging agent with its children, and reports a crash', async () => {
    const p = await plannedProject(1);
    const limit = heldTimeLimit();
    Object.assign(p.env, limit.env);
    const agent = scriptedAgent({
      '*': [
        { hang: true, fork: true, timeIsUp: limit.file },
        { exit: 3, complain: 'out of cheese' },
      ],
    });
    const { exit, error } = await run(p, agent, `--timeout=${limit.seconds}`, '--max-attempts', '2');
    expect([exit, error.message]).toEqual([1, expect.stringContaining('limit of attempts')]);
    expect(await p.reports('DEMO-001')).toMatchObject([
      { error: { type: 'timeout' }, reason: expect.stringContaining(`stopped after ${limit.seconds} s`) },
      { reason: expect.stringContaining('exited 3: out of cheese') },
    ]);
    const [{ pids }] = agent.calls();
    expect(pids).toHaveLength(2);
    await until(() => !pids.some(isRunning));
  });

  test.each([
    ['Error: Not logged in. Please run /login', 'agent_login'],
    ['API Error: 429 Too Many Requests', 'agent_rate_limited'],
  ])('does not blame the bead for "%s"', async (complain, code) => {
    const p = await plannedProject(1);
    const { exit, error } = await run(p, scriptedAgent({ '*': [{ exit: 1, complain }] }));
    expect([exit, error.code]).toEqual([69, code]);
    expect([await p.statuses(), await p.reports('DEMO-001')]).toEqual([['pending'], []]);
  });

  test.each(['SIGINT', 'SIGKILL'])(
    'resumes after %s, with no orphan and no bead done twice',
    async (signal) => {
      const p = await plannedProject([fileBehavior(1), fileBehavior(2, { requires: ['b1'] })]);
      const agent = scriptedAgent({
        'DEMO-002': [{ ...SUCCEED, hang: true, fork: true }, SUCCEED],
        '*': [SUCCEED],
      });
      const running = p.start(['run', 'demo', ...agent.option, ...mode]);
      const [{ pids }] = await until(() => agent.calls('DEMO-002').length > 0 && agent.calls('DEMO-002'));
      running.child.kill(signal);
      expect((await running.done).exit).toBe(signal === 'SIGINT' ? 130 : null);
      await until(() => !pids.some(isRunning));
      expect((await run(p, agent)).exit).toBe(0);
      expect(agent.calls('DEMO-001')).toHaveLength(1);
      expect(p.subjects()).toEqual(['DEMO-002: Write file 2', 'DEMO-001: Write file 1', 'Save']);
      expect(p.git('worktree', 'list').split('\n')).toHaveLength(1);
    },
  );

  test('stops at its time limit, and gives the bead back', async () => {
    const p = await plannedProject(1);
    const limit = heldTimeLimit();
    Object.assign(p.env, limit.env);
    const agent = scriptedAgent({ '*': [{ hang: true, timeIsUp: limit.file }] });
    const { exit, error } = await run(p, agent, `--max-minutes=${limit.seconds / 60}`);
    expect([exit, error.code, await p.statuses()]).toEqual([1, 'time_limit', ['pending']]);
  });

  test('blames a bead that breaks finished work', async () => {
    const p = await plannedProject([fileBehavior(1), fileBehavior(2, { requires: ['b1'] })]);
    const wreck = { write: { '{id}.txt': 'ok', 'DEMO-001.txt': 'gone' } };
    const repair = { write: { 'DEMO-001.txt': 'ok' } };
    expect((await run(p, scriptedAgent({ 'DEMO-002': [wreck, repair], '*': [SUCCEED] }))).exit).toBe(0);
    expect(await p.reports('DEMO-002')).toMatchObject([
      { error: { type: 'regression' } },
      { result: 'success' },
    ]);
    expect(p.git('log', '--format=%s', '--', 'DEMO-001.txt')).toBe('DEMO-001: Write file 1');
  });

  test('reopens finished work that has broken since', async () => {
    const p = await plannedProject(1);
    const agent = scriptedAgent({ '*': [SUCCEED] });
    await run(p, agent);
    p.write({ 'DEMO-001.txt': 'gone' });
    p.commit();
    expect((await run(p, agent)).exit).toBe(0);
    expect((await p.reports('DEMO-001')).map(({ result }) => result)).toEqual([
      'success',
      'failed',
      'success',
    ]);
  });
});
