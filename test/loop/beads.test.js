import { expect, test } from 'vitest';
import { heldTimeLimit } from '../support/clock.js';
import { project } from '../support/project.js';
import { fileBehavior, plannedProject } from '../support/run.js';

const report = (id, status, ...more) => ['bead-status', id, '--status', status, ...more];

test('a bead has every field of the contract', async () => {
  const behaviors = [{ name: 'Join words', input: 'node slug.js "A b"', output: 'a-b' }];
  const [bead] = await project().plan({ behaviors, must_not: ['Add a dependency'], edge_cases: ['Accents'] });
  expect(bead).toMatchObject({
    id: 'DEMO-001',
    revision: 1,
    title: 'Join words',
    what: 'Join words',
    why: 'Turn page titles into URL slugs',
    checks: [{ kind: 'command', role: 'main', expect: { stdout: 'a-b' } }],
    done_when: [expect.stringContaining('a-b')],
    files: ['slug.js'],
    edge_cases: ['Accents'],
    input_example: 'node slug.js "A b"',
    output_example: 'a-b',
    must_return: ['a-b'],
    must_not: ['Add a dependency'],
    requires: [],
    effort: 'small',
    origin: { kind: 'spec' },
    codebase: { language: 'unknown' },
    status: 'pending',
    quality: { testability: 100 },
  });
});

test('beads follows a reordered, reworded and extended spec, and keeps ids, history and edits', async () => {
  const p = await plannedProject(3, { files: { 'DEMO-002.txt': 'ok' } });
  await p.ok(report('DEMO-002', 'success'));
  await p.ok(['bead', 'edit', 'DEMO-001', '--must-not', 'Mine']);
  const edited = {
    behaviors: [
      fileBehavior(2, { name: 'Reworded' }),
      fileBehavior(9),
      fileBehavior(1, { must_not: ['Theirs'] }),
    ],
  };
  expect(await p.plan(edited)).toMatchObject([
    { id: 'DEMO-002', title: 'Reworded', status: 'completed' },
    { id: expect.stringMatching(/^DEMO-(?!00\d$)/), status: 'pending' },
    { id: 'DEMO-001', must_not: ['Theirs', 'Mine'] },
    { id: 'DEMO-003', status: 'retired' },
  ]);
  const log = p.read('.intent/beads-demo.cue');
  await p.plan(edited);
  expect(p.read('.intent/beads-demo.cue')).toBe(log);
});

test('a cycle is an error that names it', async () => {
  const p = await plannedProject([fileBehavior(1), fileBehavior(2, { requires: ['b1'] })]);
  const { exit, error } = await p.json(['bead', 'edit', 'DEMO-001', '--requires', 'demo-002']);
  expect([exit, error.message]).toEqual([2, expect.stringMatching(/DEMO-001.*DEMO-002.*DEMO-001/)]);
  p.writeSpec({ behaviors: [fileBehavior(1, { requires: ['b1'] })] });
  await expect(p.ok(['beads', 'demo'])).rejects.toThrow(/b1.*b1/);
});

test('a false success is stored as failed, with the intent and the values', async () => {
  const p = await plannedProject([{ name: 'Greet', input: 'node hi.js', output: 'hi' }], {
    files: { 'hi.js': "console.log('ho');" },
  });
  const { exit, ok, data } = await p.json(report('demo-001', 'SUCCESS'));
  expect([exit, ok, data.bead.status]).toEqual([1, false, 'failed']);
  expect(data.feedback).toMatchObject({
    result: 'failed',
    verified: false,
    checks: [{ expected: 'hi', actual: 'ho' }],
    error: { type: 'assertion' },
    context: {
      goal: 'Turn page titles into URL slugs',
      behavior: 'Greet',
      commit: p.git('rev-parse', 'HEAD'),
    },
  });
});

test('a report names the commit, also from packed refs and a detached head', async () => {
  const p = await plannedProject(1);
  for (const change of [
    ['pack-refs', '--all'],
    ['checkout', '-q', '--detach'],
    ['commit', '--allow-empty', '-m', 'More'],
  ]) {
    p.git(...change);
    expect((await p.ok(report('DEMO-001', 'failed'))).feedback.context.commit).toBe(
      p.git('rev-parse', 'HEAD'),
    );
  }
});

test('check records nothing, a new check reopens a bead, and removing one needs a reason', async () => {
  const p = await plannedProject(1, { files: { 'DEMO-001.txt': 'ok' } });
  await p.ok(['check', 'DEMO-001']);
  expect(await p.reports('DEMO-001')).toEqual([]);
  await p.ok(report('DEMO-001', 'success'));
  expect((await p.ok(['bead', 'edit', 'DEMO-001', '--check', 'node --test a.test.js'])).bead.status).toBe(
    'pending',
  );
  const clear = ['bead', 'edit', 'DEMO-001', '--clear', 'checks'];
  expect((await p.json(clear)).error.code).toBe('reason_required');
  await p.ok([...clear, '--reason', 'Too strict']);
  expect((await p.run(['status'])).stdout).toContain('Too strict');
});

test('a claim notices a check that already passes, and holds the work to a suite that passed', async () => {
  const files = { 'DEMO-001.txt': 'ok', 'suite.cjs': '' };
  const p = await plannedProject(1, { files, spec: { test_command: 'node suite.cjs' } });
  await p.ok(['next', '--claim']);
  expect((await p.run(['status'])).stdout).toContain('proves nothing');
  p.write({ 'suite.cjs': 'process.exit(1);' });
  expect((await p.json(report('DEMO-001', 'success'))).data.feedback.error.type).toBe('regression');
});

test('next follows requires and blockers, and says why it has nothing', async () => {
  const p = await plannedProject([fileBehavior(1, { requires: ['b2'] }), fileBehavior(2), fileBehavior(3)]);
  const finish = (id) => {
    p.write({ [`${id}.txt`]: 'ok' });
    return p.ok(report(id, 'success'));
  };
  await p.ok(report('DEMO-003', 'blocked', '--blocked-by', 'DEMO-001'));
  for (const id of ['DEMO-002', 'DEMO-001', 'DEMO-003']) {
    expect((await p.ok(['next', '--claim'])).bead.id).toBe(id);
    expect(await p.ok(['next'])).toMatchObject({ state: 'waiting', bead: null });
    await finish(id);
  }
  expect((await p.ok(['next'])).state).toBe('done');
});

test('the gate refuses to start a weak bead, until a person waives that revision', async () => {
  const p = await plannedProject([{ name: 'Tidy up' }]);
  for (const args of [
    ['next'],
    ['quality', 'demo'],
    report('DEMO-001', 'in_progress'),
    report('DEMO-001', 'success'),
  ])
    expect((await p.json(args)).exit).toBe(3);
  await p.ok(report('DEMO-001', 'failed'));
  expect((await p.ok(['bead', 'show', 'DEMO-001'])).brief).not.toMatch(/waive/i);
  const waive = ['bead', 'waive', 'DEMO-001', '--reason', 'By eye'];
  await p.ok(waive);
  expect((await p.ok(['bead', 'edit', 'DEMO-001', '--what', 'More'])).bead.gated).toBe(true);
  await p.ok(waive);
  expect((await p.ok(report('DEMO-001', 'success'))).feedback).toMatchObject({
    result: 'success',
    verified: false,
  });
  expect((await p.run(['status'])).stdout).toContain('waived: By eye');
});

test('a setup that fails is exit 69, and nothing is recorded', async () => {
  const p = await plannedProject(1, { spec: { setup: 'node -e "process.exit(3)"' } });
  expect([(await p.run(report('DEMO-001', 'success'))).exit, await p.reports('DEMO-001')]).toEqual([69, []]);
});

test('an id that two sessions hold asks for --session', async () => {
  const p = await plannedProject(1);
  for (const name of ['session', 'beads'])
    p.write({ [`.intent/${name}-other.cue`]: p.read(`.intent/${name}-demo.cue`) });
  expect((await p.ok(['sessions'])).sessions.map(({ name }) => name)).toEqual(['demo', 'other']);
  expect((await p.json(['check', 'DEMO-001'])).error.fix).toContain('--session');
  expect((await p.ok(['bead', 'show', 'DEMO-001', '--session', 'OTHER'])).bead.session).toBe('other');
});

test('a bead is found straight after the interview', async () => {
  const p = project({ 'a.yaml': 'goal: Count\nbehaviors:\n  - "Print one: node -p 1 -> 1"\n' });
  await p.ok(['interview', '--light', '--session', 'demo', '--answers', 'a.yaml']);
  expect((await p.ok(['check', 'DEMO-001'])).passed).toBe(true);
});

test('a claim is renewed under its own name, with a warning, and refused under another', async () => {
  const p = await plannedProject(1);
  const claim = (name) => p.json(report('DEMO-001', 'in_progress', '--as', name));
  expect(await claim('one')).toMatchObject({ exit: 0, data: { bead: { status: 'in_progress' } } });
  expect((await claim('one')).data.warnings).toEqual([expect.stringContaining('--as NAME')]);
  expect((await claim('two')).error.code).toBe('already_claimed');
});

test('a check that times out ends the run of checks, but not the baseline of a claim', async () => {
  const limit = heldTimeLimit();
  const script = `require('fs').writeFileSync(${JSON.stringify(limit.file)}, ''); setInterval(() => {}, 1000);`;
  const hang = { kind: 'command', run: 'node hang.cjs', expect: { stdout: 'ok' }, timeout_s: limit.seconds };
  const p = await plannedProject([{ name: 'Finish', checks: [hang] }], {
    files: { 'hang.cjs': script, 'suite.cjs': '' },
    spec: { test_command: 'node suite.cjs' },
  });
  Object.assign(p.env, limit.env);
  await p.ok(['next', '--claim']);
  expect((await p.json(['check', 'DEMO-001'])).data.checks).toMatchObject([{ timed_out: true }]);
  p.write({ 'hang.cjs': 'console.log("ok");' });
  expect((await p.ok(['check', 'DEMO-001'])).checks.map(({ role }) => role)).toEqual(['main', 'guard']);
});
