import { expect, test } from 'vitest';
import { connect } from '../support/mcp.js';
import { project } from '../support/project.js';
import { isRunning, until } from '../support/run.js';

const slugWith = (mark) => ({
  'slug.js': `console.log(process.argv[2].toLowerCase().replace(' ', '${mark}'));`,
});
const joins = { name: 'Join words', input: 'node slug.js "A b"', output: 'a-b', files: ['slug.js'] };

test('the tool list is small, typed, and leaves waivers and answers to people', async () => {
  const { tools } = await connect(project());
  expect(tools.length).toBeLessThanOrEqual(16);
  expect(Buffer.byteLength(JSON.stringify(tools))).toBeLessThan(14_000);
  for (const { outputSchema } of tools) expect(Object.keys(outputSchema.properties)).not.toEqual([]);
  expect(tools.filter(({ annotations }) => annotations.readOnlyHint).map(({ name }) => name)).toEqual(
    expect.arrayContaining(['questions', 'status', 'show', 'decisions']),
  );
  expect(JSON.stringify(tools)).not.toMatch(/waive|approve|resolve|accept.?commands/i);
});

test('an agent goes round the whole loop', async () => {
  const at = project({ 'package.json': {}, ...slugWith('_') });
  const { call, garbled } = await connect(at);
  expect((await call('questions')).questions.map(({ key }) => key)).toContain('behaviors');
  const answers = { goal: 'Make slugs', behaviors: [joins] };
  const [{ id }] = (await call('interview', { session: 'demo', answers })).beads;
  expect(await call('quality', { session: 'demo' })).toMatchObject({ gated: 0, beads: [{ id }] });
  expect(await call('next', { claim: true, actor: 'coder' })).toMatchObject({
    bead: { id, claimed_by: 'coder' },
  });
  expect(await call('check', { id })).toMatchObject({ passed: false });
  expect(await call('report', { id, status: 'success' })).toMatchObject({
    error: { code: 'check_failed' },
    data: { bead: { status: 'failed' }, checks: [{ expected: 'a-b', actual: 'a_b' }] },
  });
  expect((await call('regenerate', { session: 'demo' })).regenerated).toMatchObject([{ bead_id: id }]);
  expect((await call('show', { id })).brief).toContain('gave `a_b` where `a-b` is expected');
  await call('report', { id, status: 'failed', output: 'TypeError: title is not a function' });
  expect((await at.ok(['history', id])).feedback[1].evidence.kind).toBe('crash');
  at.write(slugWith('-'));
  expect((await call('report', { id, status: 'SUCCESS' })).bead).toMatchObject({ verified: true });
  expect(await call('next')).toMatchObject({ state: 'done', bead: null });
  expect(garbled).toEqual([]);
});

test('an imported plan comes in pages, and the gate refuses it as the CLI does', async () => {
  const at = project({ 'plan.md': [...Array(35).keys()].map((n) => `- [ ] Polish page ${n}\n`).join('') });
  const { call } = await connect(at);
  expect(await call('import', { path: 'plan.md', session: 'demo' })).toMatchObject({ gated: 35, more: 5 });
  expect((await call('status', { offset: 30 })).beads).toHaveLength(5);
  expect((await call('status', { status: 'failed' })).beads).toEqual([]);
  expect((await call('next')).error).toEqual((await at.json(['next'])).error);
  expect((await call('show', { id: 'DEMO-99' })).error).toEqual(
    (await at.json(['bead', 'show', 'DEMO-99'])).error,
  );
});

test('quality asks about a gated bead, and its answer lets the bead through', async () => {
  const at = project();
  const [{ id }] = await at.plan({ behaviors: [{ name: 'Join words', files: ['slug.js'] }] });
  const { call } = await connect(at);
  expect(await call('quality', { session: 'demo', fix: true })).toMatchObject({
    gated: 1,
    questions: expect.arrayContaining([expect.objectContaining({ key: expect.any(String) })]),
  });
  const answers = { [id]: 'node slug.js "A b" -> a-b' };
  expect(await call('quality', { session: 'demo', answers })).toMatchObject({
    gated: 0,
    fixed: [{ bead_id: id }],
  });
  expect((await call('next')).brief).toContain('prints "a-b"');
});

test('bad arguments and unknown tools get a code and a fix', async () => {
  const { call } = await connect(project());
  expect((await call('show', { bead: 'A-1' })).error).toMatchObject({
    code: 'usage',
    fix: 'show takes: id, session.',
  });
  expect((await call('stats')).error.fix).toContain('Did you mean status');
});

test("an agent asks, and gets a person's answer", async () => {
  const at = project();
  const { call } = await connect(at);
  const { decision } = await call('request_decision', {
    prompt: 'Which store?',
    options: ['Redis', 'SQLite'],
  });
  expect((await call('decisions')).decisions).toMatchObject([{ id: decision.id, status: 'open' }]);
  const waiting = call('decisions', { id: decision.id, wait_s: 60 });
  await at.ok(['decision', 'resolve', decision.id, '--choice', '2']);
  expect((await waiting).decisions[0].answer.choice).toBe('SQLite');
});

async function projectWithHangingCheck() {
  const at = project({
    'slug.js': `require('fs').writeFileSync('pid', String(process.pid)); setInterval(() => {}, 100);`,
  });
  const [{ id }] = await at.plan({ behaviors: [joins] });
  const started = () => until(() => at.exists('pid') && at.read('pid') !== '');
  const ended = () => until(() => !isRunning(Number(at.read('pid'))));
  return { at, id, started, ended, ...(await connect(at)) };
}

test('a long check reports progress, and cancelling ends it and records nothing', async () => {
  const { at, id, started, ended, call } = await projectWithHangingCheck();
  const cancel = new AbortController();
  const onprogress = async ({ message }) => {
    await started();
    cancel.abort(message);
  };
  const running = call('report', { id, status: 'success' }, { signal: cancel.signal, onprogress });
  await expect(running).rejects.toThrow('Running node slug.js');
  await ended();
  expect((await call('show', { id })).bead.status).toBe('pending');
  expect(at.exists('.intent/feedback-demo.cue')).toBe(false);
});

test('a client that leaves takes its running check with it', async () => {
  const { id, started, ended, call, client } = await projectWithHangingCheck();
  const running = call('check', { id }).catch((error) => error);
  await started();
  await client.close();
  await ended();
  expect((await running).message).toContain('closed');
});

test('an agent sees the proposed guards, and cannot accept them', async () => {
  const at = project({
    'package.json': { scripts: { lint: 'eslint .' } },
    'todo.md': '- [ ] Greet the user\n',
  });
  const { call } = await connect(at);
  const answers = { goal: 'Greet people', behaviors: ['Greet: node hi.js Ann -> Hi, Ann'] };
  expect(await call('interview', { answers })).toMatchObject({ proposed_guards: ['npm run lint'] });
  expect(await call('import', { path: 'todo.md' })).toMatchObject({ proposed_guards: ['npm run lint'] });
  const refused = await call('import', { path: 'todo.md', acceptGuards: true });
  expect(JSON.stringify(refused)).toContain('Unrecognized key');
  expect(at.exists('.intent/config.yaml')).toBe(false);
});
