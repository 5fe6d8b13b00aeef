import { expect, test } from 'vitest';
import { project } from '../../support/project.js';
import { BROKEN_TRIM, FILES, HONEST, ID, SHOUT, textProject } from '../../support/proof.js';

async function completed(options) {
  const p = await textProject(options);
  await p.claim();
  p.write(HONEST);
  await p.report();
  return p;
}

test('check and verify agree on a suite that broke later, and verify restores the bead once it is mended', async () => {
  const p = await completed();
  p.write({ 'src/text.js': BROKEN_TRIM + SHOUT });
  expect((await p.json(['check', ID])).exit).toBe(1);
  const broken = await p.json(['verify', 'demo']);
  expect([broken.exit, broken.data.reopened, broken.data.results[0].proof.findings[0].code]).toEqual([
    1,
    [ID],
    'regression',
  ]);
  expect(await p.json(['verify', 'demo'])).toMatchObject({ exit: 1, data: { reopened: [], broken: [ID] } });

  p.write(HONEST);
  expect((await p.ok(['verify', 'demo'])).restored).toEqual([ID]);
  expect(await p.bead()).toMatchObject({ status: 'completed', verified: true, proof: { level: 'proven' } });
});

test('a fresh clone, with no snapshots, finds the broken suite too', async () => {
  const p = await completed();
  p.write({ 'src/text.js': BROKEN_TRIM + SHOUT });
  p.commit();
  const clone = project();
  clone.git('clone', '-q', p.dir, '.');
  expect((await clone.json(['verify', 'demo'])).data.reopened).toEqual([ID]);
});

test('a test that failed all along reopens nothing', async () => {
  const p = await completed({
    files: {
      'test/old.test.js': "import test from 'node:test';\ntest('old', () => { throw new Error('old'); });\n",
    },
  });
  expect((await p.ok(['verify', 'demo'])).results).toMatchObject([{ passed: true }]);
});

test("a stale branch's failure does not undo a success that it never saw, and an agent's later word does", async () => {
  const p = await textProject();
  p.git('checkout', '-q', '-b', 'stale');
  for (const reason of ['One', 'Two', 'Three', 'Four'])
    await p.ok(['bead-status', ID, '--status', 'failed', '--reason', reason]);
  p.commit();
  p.git('checkout', '-q', 'main');
  await p.claim();
  p.write(HONEST);
  await p.report();
  p.commit();
  p.git('merge', '-q', '--no-edit', 'stale');
  expect(await p.bead()).toMatchObject({ status: 'completed', verified: true, failures: 4 });

  await p.ok(['bead-status', ID, '--status', 'failed', '--reason', 'It shouts too little']);
  await p.ok(['verify', 'demo']);
  expect((await p.bead()).status).toBe('failed');
});

test('verify proves a task that its plan calls done, once it is given a check', async () => {
  const p = project({ ...FILES, 'plan.md': '# Text\n\n- [x] Trim a value\n- [x] Shout a value\n' });
  const [trim, shout] = (await p.ok(['import', 'plan.md', '--session', 'demo'])).beads;
  await p.ok(['bead', 'edit', trim.id, '--check', 'node --test test/trim.test.js']);
  await p.ok(['bead', 'edit', shout.id, '--check', 'node --test test/shout.test.js']);
  expect((await p.json(['verify', 'demo'])).data.reopened).toEqual([shout.id]);
  expect((await p.ok(['status'])).beads).toMatchObject([
    { status: 'completed', verified: true, proof: { level: 'passed' } },
    { status: 'failed' },
  ]);
});
