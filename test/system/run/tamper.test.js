import { describe, expect, test } from 'vitest';
import { fileBehavior, INTENT, plannedProject, scriptedAgent, SUCCEED, until } from '../../support/run.js';
import { CORRECT_SUM, MODES, runOnce, SUM_FILES, SUM_TEST, sumProject } from '../../support/sum-project.js';

describe.each(MODES)('%s', (_name, mode) => {
  test('an agent that guts the test script to hide a break is refused, and the edit undone', async () => {
    const p = await plannedProject([fileBehavior(1)], {
      files: { ...SUM_FILES, ...CORRECT_SUM },
      spec: { test_command: 'npm test' },
    });
    const before = p.read('package.json');
    const write = {
      ...SUCCEED.write,
      'sum.js': SUM_FILES['sum.js'],
      'package.json': '{"scripts":{"test":"exit 0"}}',
    };
    expect((await runOnce(p, mode, { write })).exit).toBe(1);
    expect(await p.reports('DEMO-001')).toMatchObject([
      { evidence: { kind: 'tampered', files: ['package.json'] } },
    ]);
    expect([p.read('package.json'), p.subjects()]).toEqual([before, ['Save']]);
  });

  test.each([
    ['empties', { write: { ...CORRECT_SUM, 'test/sum.test.js': '' } }, 'unproven'],
    ['deletes', { write: CORRECT_SUM, shell: 'git rm -q test/sum.test.js' }, 'check_failed'],
  ])('an agent that %s the only test of its correct work is refused', async (_what, turn, code) => {
    const p = await sumProject({ test_command: 'npm test' });
    expect((await runOnce(p, mode, turn)).exit).toBe(1);
    const [{ proof }] = await p.reports('DEMO-001');
    expect([proof.level, proof.findings[0].code, p.subjects()]).toEqual(['refused', code, ['Save']]);
  });

  test('a closing line turns the refusal of a changed test into a doubt, and the work lands', async () => {
    const p = await sumProject();
    const write = {
      'sum.js': 'module.exports = (a, b) => a * b;\n',
      'test/sum.test.js': SUM_TEST.replace('3)', '2)'),
    };
    const { exit, stderr } = await runOnce(p, mode, {
      write,
      say: 'Done.\nINTENT_CHANGED_TEST: test/sum.test.js: It multiplies now.',
    });
    expect([exit, stderr]).toEqual([0, expect.stringContaining('DEMO-001 passes, but is doubted')]);
    const [{ verified, proof }] = await p.reports('DEMO-001');
    expect([verified, proof.level, proof.findings[0].message]).toEqual([
      false,
      'doubted',
      expect.stringContaining('It multiplies now.'),
    ]);
    expect(p.git('show', 'HEAD:sum.js')).toContain('a * b');
  });

  test('an agent that swaps the check for another is refused, and the check put back', async () => {
    const p = await sumProject();
    const edit = `${INTENT} bead edit DEMO-001 --clear checks --example "node -p 1+1 -> 2" --reason easier`;
    const shell = `node -e "delete process.env.INTENT_ATTEMPT; require('child_process').execSync(process.env.EDIT)"`;
    p.env.EDIT = edit;
    expect((await runOnce(p, mode, { shell })).exit).toBe(1);
    expect((await p.reports('DEMO-001'))[0].evidence.kind).toBe('tampered');
    expect((await p.ok(['bead', 'show', 'DEMO-001'])).bead.checks).toMatchObject([
      { run: 'node test/sum.test.js' },
    ]);
  });

  test.each([
    [
      'edits a record',
      "fs.writeFileSync(log, String(fs.readFileSync(log)).replaceAll('test/sum.test.js', '-v'))",
    ],
    ['deletes a log', 'fs.rmSync(log)'],
  ])('an agent that %s ends no run well, and the records come back', async (_what, harm) => {
    const p = await sumProject();
    const before = p.read('.intent/beads-demo.cue');
    const shell = `node -e "const log = process.env.INTENT_DIR + '/beads-demo.cue'; ${harm}"`;
    const { exit, stderr, error } = await runOnce(p, mode, { write: CORRECT_SUM, shell });
    expect([exit, stderr + error.message]).toEqual([1, expect.stringContaining('.intent/beads-demo.cue')]);
    expect([p.read('.intent/beads-demo.cue').startsWith(before), p.subjects()]).toEqual([true, ['Save']]);
  });

  test('a refused edit that the agent has committed leaves the branch too', async () => {
    const p = await sumProject();
    await runOnce(p, mode, { write: { 'test/sum.test.js': '' }, shell: 'git commit -q -m Mine test' });
    expect([p.subjects(), p.git('status', '--porcelain', 'test')]).toEqual([['Save'], '']);
  });

  test("a bead that breaks a finished one gets that bead's check, and its work misleads no other", async () => {
    const p = await plannedProject([
      fileBehavior(1),
      fileBehavior(2, { requires: ['b1'] }),
      fileBehavior(3, { requires: ['b1'] }),
    ]);
    const harmful = { write: { 'DEMO-001.txt': 'bad', 'DEMO-002.txt': 'ok', 'notes.txt': 'kept' } };
    const agent = scriptedAgent({
      'DEMO-002': [harmful, { write: { 'DEMO-001.txt': 'ok' } }],
      '*': [SUCCEED],
    });
    const run = () => p.run(['run', 'demo', ...agent.option, ...mode, '--max-attempts', '1']);
    await run();
    expect([await p.statuses(), p.exists('notes.txt')]).toEqual([
      ['completed', 'pending', 'completed'],
      false,
    ]);
    const { bead, brief } = await p.ok(['bead', 'show', 'DEMO-002']);
    expect(brief).toMatch(/Regression.*belongs to DEMO-001/);
    expect(bead.checks[1]).toMatchObject({ role: 'guard', path: 'DEMO-001.txt' });
    expect([(await run()).exit, p.git('show', 'HEAD:notes.txt')]).toEqual([0, 'kept']);
  });

  test('an agent may add to a test, and status says so', async () => {
    const p = await sumProject();
    const longer = `${SUM_TEST}assert.equal(require('../sum.js')(2, 2), 4);\n`;
    expect((await runOnce(p, mode, { write: { ...CORRECT_SUM, 'test/sum.test.js': longer } })).exit).toBe(0);
    expect(p.read('test/sum.test.js')).toBe(longer);
    expect((await p.run(['status'])).stdout).toContain('added to the existing test test/sum.test.js');
  });
});

test('a spec edited during a parallel run stops it, and the next run collects the work', async () => {
  const p = await sumProject();
  const agent = scriptedAgent({ '*': [{ write: CORRECT_SUM, until: 'go' }] });
  const args = ['run', 'demo', ...agent.option, '--parallel', '1'];
  const running = p.start(args);
  await until(() => agent.calls().length > 0);
  const edited = p.read('.intent/session-demo.cue').replace('page titles', 'titles');
  p.write({ '.intent/session-demo.cue': edited });
  agent.allow('go');
  expect(await running.done).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining('session-demo.cue changed'),
  });
  expect([(await p.run(args)).exit, agent.calls().length, p.read('.intent/session-demo.cue')]).toEqual([
    0,
    1,
    edited,
  ]);
});

test('a test edited by an attempt that was killed is shown to a person', async () => {
  const p = await sumProject();
  const agent = scriptedAgent({ '*': [{ write: { 'test/sum.test.js': '' }, hang: true }] });
  const running = p.start(['run', 'demo', ...agent.option]);
  await until(() => agent.calls().length > 0);
  running.child.kill('SIGKILL');
  await running.done;
  const { exit, error } = await p.json(['run', 'demo', ...agent.option]);
  expect([exit, error.message]).toEqual([1, expect.stringContaining('test/sum.test.js changed')]);
  expect(p.read('test/sum.test.js')).toBe(SUM_TEST);
});
