import { expect, test } from 'vitest';
import {
  fileBehavior,
  HELLO,
  prints,
  INTENT,
  plannedProject,
  scriptedAgent,
  SUCCEED,
  until,
} from '../../support/run.js';

/** Declares the tests that hold for a run in every mode. `mode` is its options. */
export function testLoop(mode) {
  const run = (p, agent, ...more) => p.json(['run', 'demo', ...agent.option, ...mode, ...more]);

  test('finishes beads in order, and commits each', async () => {
    const p = await plannedProject([fileBehavior(1, { requires: ['b2'] }), fileBehavior(2)]);
    const agent = scriptedAgent({ '*': [SUCCEED] });
    const { exit, data } = await run(p, agent);
    expect([exit, data.state]).toEqual([0, 'done']);
    expect(p.subjects()).toEqual(['DEMO-001: Write file 1', 'DEMO-002: Write file 2', 'Save']);
    expect(await p.reports('DEMO-001')).toMatchObject([
      { verified: true, context: { commit: p.git('rev-parse', 'HEAD') } },
    ]);
    expect(p.git('status', '--porcelain')).toBe('?? .intent/feedback-demo.cue');
    expect(p.git('worktree', 'list').split('\n')).toHaveLength(1);
    expect(p.read(`.intent/local/transcripts/${data.attempts[0].attempt}.log`)).toContain(
      'Done. All the checks pass.',
    );
    expect((await run(p, agent)).data.attempts).toEqual([]);
  });

  test('catches a lie, and gives the next attempt the evidence and the work so far', async () => {
    const p = await plannedProject([HELLO]);
    const first = { write: { ...prints('helo').write, 'notes.md': 'kept' } };
    const agent = scriptedAgent({ '*': [first, prints('hello')] });
    expect((await run(p, agent)).exit).toBe(0);
    expect((await p.reports('DEMO-001')).map(({ result, revision }) => [result, revision])).toEqual([
      ['failed', 1],
      ['success', 2],
    ]);
    expect(agent.calls()[1].brief).toMatch(/What went wrong before[^]*helo/);
    expect(p.git('show', '--format=', '--name-only')).toBe('hello.js\nnotes.md');
  });

  test('does not blame the bead for a missing agent', async () => {
    const p = await plannedProject(1);
    const { exit, error } = await run(p, { option: ['--agent-command', 'no-such-agent-here'] });
    expect([exit, error.code, await p.statuses()]).toEqual([69, 'agent_missing', ['pending']]);
  });

  test('takes a question from a closing line, and goes on once it is answered', async () => {
    const p = await plannedProject(2);
    const question = {
      type: 'tradeoff',
      prompt: 'Which cache?',
      context: { options: ['Redis', 'SQLite'], recommendation: 'Redis' },
    };
    const asks = (body) => ({ say: `I need to know.\nINTENT_DECISION: ${JSON.stringify(body)}\n` });
    const agent = scriptedAgent({
      'DEMO-001': [asks({ ...question, context: {} }), asks(question), SUCCEED],
      '*': [SUCCEED],
    });
    const running = p.start(['run', 'demo', '--wait', ...agent.option, ...mode]);
    await until(
      () => running.stderr.includes('DEMO-002 passes') && running.stderr.includes('waits for decision'),
    );
    const { decisions } = await p.ok(['decision', 'list']);
    expect(decisions).toMatchObject([{ ...question, bead_id: 'DEMO-001' }]);
    await p.ok(['decision', 'resolve', decisions[0].id, '--choice', 'SQLite']);
    expect((await running.done).exit).toBe(0);
    const [, corrected, answered] = agent.calls('DEMO-001');
    expect(corrected.brief).toContain('recommendation');
    expect(answered.brief).toContain('Decided: **SQLite**');
  });

  test("does not take an agent's own report for the runner's", async () => {
    const p = await plannedProject(1);
    const agent = scriptedAgent({ '*': [{ shell: `${INTENT} bead-status DEMO-001 --status skipped` }] });
    expect((await run(p, agent, '--max-attempts', '1')).exit).toBe(1);
    expect((await p.reports('DEMO-001')).map(({ result }) => result)).toEqual(['failed']);
  });

  test("leaves the user's uncommitted work as it is", async () => {
    const p = await plannedProject(1);
    p.write({ 'staged.txt': 'staged', 'README.md': 'edited\n', 'new.txt': 'untracked' });
    p.git('add', 'staged.txt');
    expect((await run(p, scriptedAgent({ '*': [SUCCEED] }))).exit).toBe(0);
    expect(p.git('show', '--format=', '--name-only')).toBe('DEMO-001.txt');
    expect(p.git('status', '--porcelain', '--', ':!.intent')).toBe('M README.md\nA  staged.txt\n?? new.txt');
  });
}
