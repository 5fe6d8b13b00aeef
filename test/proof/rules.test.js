import { expect, test } from 'vitest';
import { connect } from '../support/mcp.js';
import { HONEST, ID, TAMPERED, TASK, textProject } from '../support/proof.js';
import { scriptedAgent } from '../support/run.js';

test('the brief states the rules, and a refusal says what was seen and what to do', async () => {
  const p = await textProject({ config: { guards: ['node --check src/text.js'] } });
  const { brief } = await p.ok(['next', '--claim']);
  expect(brief).toMatch(
    /How the work is judged[^]*undone[^]*`node --check src\/text.js` must still pass[^]*--changed-test/,
  );
  p.write(TAMPERED);
  const { stdout, stderr } = await p.run(['bead-status', ID, '--status', 'success']);
  expect(stdout).toMatch(
    /Refused\.\n +test\/trim.test.js was edited.*"trims".*Put it back.*--changed-test test\/trim.test.js/,
  );
  expect(stderr).toContain('passes only because a test was changed');
  expect((await p.ok(['beads-regenerate', 'demo'])).regenerated[0].root_cause).toContain('test/trim.test.js');
});

test('a hidden example is run, and shown to agents only once it has failed', async () => {
  const say = (body) => ({ 'say.js': `const word = process.argv[2];\nconsole.log(${body});\n` });
  const secret = { kind: 'command', run: 'node say.js zebra', expect: { stdout: 'ZEBRA' }, hidden: true };
  const behavior = { name: 'Shout a word', input: 'node say.js ant', output: 'ANT', checks: [secret] };
  const p = await textProject({
    behaviors: [behavior, { name: 'Shout more', input: 'node say.js yak', output: 'YAK', hidden: true }],
  });
  const { call } = await connect(p);
  const claimed = await p.ok(['next', '--claim']);
  expect(claimed.brief).toContain('1 hidden example must pass too.');
  p.write(say('word.toUpperCase()'));
  const seen = [
    claimed,
    await p.ok(['check', ID]),
    await call('check', { id: ID }),
    await call('show', { id: ID }),
  ];
  seen.push(await call('show', { id: 'DEMO-002' }), await call('quality', { session: 'demo' }));
  await p.ok(['bead-status', ID, '--status', 'failed', '--error-type', 'complex']);
  seen.push(
    await call('regenerate', { session: 'demo', strategy: 'pre-mortem' }),
    await call('show', { id: ID }),
  );
  expect(JSON.stringify(seen)).not.toMatch(/zebra|yak/i);

  p.write(say("word === 'ant' ? 'ANT' : word"));
  expect((await p.report()).feedback.checks).toContainEqual(
    expect.objectContaining({ command: secret.run, passed: false }),
  );
  expect((await call('show', { id: ID })).brief).toContain('`node say.js zebra` prints "ZEBRA"');
});

test('a manual bead goes to no agent, and a person completes it', async () => {
  const manual = { key: 'key', name: 'Order the signing key', kind: 'manual' };
  const p = await textProject({ behaviors: [manual, { ...TASK, requires: ['key'] }] });
  const agent = scriptedAgent({ '*': [{ write: HONEST }] });
  const { data } = await p.json(['run', 'demo', ...agent.option]);
  expect([data.left[0], agent.calls()]).toEqual([
    { bead_id: ID, why: 'is for a person to do', fix: `intent bead approve ${ID}` },
    [],
  ]);
  expect((await p.json(['bead', 'approve', 'DEMO-002'])).error.code).toBe('not_completed');
  expect((await p.ok(['bead', 'approve', ID])).bead).toMatchObject({ status: 'completed', verified: true });
  expect((await p.ok(['next'])).bead.id).toBe('DEMO-002');
});

test('a kind is set by hand, and changing it or dropping a guard after the claim is doubted', async () => {
  const p = await textProject({ config: { guards: ['node --check src/text.js'] } });
  expect((await p.json(['bead', 'edit', ID, '--kind', 'featur'])).error.fix).toContain('feature');
  await p.claim();
  await p.ok(['bead', 'edit', ID, '--kind', 'Chore']);
  p.write({ ...HONEST, '.intent/config.yaml': 'guards: []\n' });
  expect(await p.report()).toMatchObject({ level: 'doubted', codes: ['rules_changed', 'rules_changed'] });
});
