import { expect, test } from 'vitest';
import { project } from '../../support/project.js';
import { claimed, nodeTests, SHOP } from '../../support/shop.js';

const EMPTY = nodeTests({ 'ships nothing free': 'assert.equal(shipping(0), 0);' });
const BULK = nodeTests({ 'takes a tenth off': 'assert.equal(total([{ price: 10, count: 10 }]), 90);' });
const mendBulk = (source) => source.replace('0.8', '0.9');
const mendEmpty = (source) => source.replace('sum >= 100', 'sum === 0 || sum >= 100');
const PRE_MORTEM = ['--strategy', 'pre-mortem'];

test('failing test files become beads at the second failure, and the whole completes with the last', async () => {
  const spec = { test_command: 'node --test' };
  const { at, id, fail, report } = await claimed(
    { 'shop.js': SHOP },
    { check: 'node --test test/', files: ['shop.js'], done_when: ['`shipping(0)` gives `0`'] },
    spec,
  );
  at.write({ 'test/bulk.test.js': BULK, 'test/empty.test.js': EMPTY });
  expect((await fail(...PRE_MORTEM)).created).toEqual([]);
  const { created, entry } = await fail(...PRE_MORTEM);
  expect(created).toMatchObject([
    { part_of: id, gated: false, checks: [{ run: 'node --test test/bulk.test.js' }] },
    {
      part_of: id,
      gated: false,
      checks: [{ run: 'node --test test/empty.test.js' }],
      requires: [created[0].id],
    },
  ]);
  expect(entry.bead.waiting_on).toEqual(created.map((part) => part.id));
  const next = await at.ok(['next']);
  expect(next.bead.id).toBe(created[0].id);
  expect(next.brief).toMatch(/What went wrong in DEMO-001[^]*gave `80`[^]*The whole log/);
  expect(next.brief).not.toContain('no longer failed');

  at.write({ 'shop.js': mendBulk(SHOP) });
  expect((await report(created[0].id)).data.bead).toMatchObject({ status: 'completed' });
  expect((await at.ok(['bead', 'show', id])).bead.status).toBe('pending');
  at.write({ 'shop.js': mendEmpty(mendBulk(SHOP)) });
  await report(created[1].id);
  expect((await at.ok(['bead', 'show', id])).bead).toMatchObject({ status: 'completed', verified: true });
});

test.each([
  [
    'different functions, but need each other, are not',
    'assert.equal(shipping(globalThis.order.sum), 0);',
    0,
  ],
  ['different functions are split', 'assert.equal(shipping(0), 0);', 2],
  ['one function are not', 'assert.equal(total([{ price: 1, count: 20 }]), 18);', 0],
])('tests of one file that point to %s', async (_name, second, parts) => {
  const tests = nodeTests({
    first: 'globalThis.order = { sum: 0 }; assert.equal(total([{ price: 10, count: 10 }]), 90);',
    second,
  });
  const files = { 'shop.js': SHOP, 'test/shop.test.js': tests };
  const { report, fail } = await claimed(files, { check: 'node --test test/shop.test.js' });
  await report();
  expect((await fail(...PRE_MORTEM)).created).toHaveLength(parts);
});

test('tests that the attempt wrote are not split by their titles', async () => {
  const { at, id, regenerate } = await claimed(
    { 'shop.js': SHOP },
    { check: 'node --test test/shop.test.js' },
  );
  at.write({
    'test/shop.test.js': nodeTests({ a: 'assert.ok(total([]));', b: 'assert.ok(shipping(100));' }),
  });
  await at.ok(['bead-status', id, '--status', 'failed', '--error-type', 'complex']);
  expect((await regenerate()).created).toEqual([]);
});

const example = (name) => ({ kind: 'command', run: `node ${name}.js`, expect: { stdout: name } });

test('a whole that its parts do not mend is recorded as failed, and is not split again', async () => {
  const files = { 'a.js': '', 'b.js': '' };
  const { at, id, report, fail, regenerate } = await claimed(files, { checks: ['a', 'b'].map(example) });
  await report();
  const { created } = await fail(...PRE_MORTEM);
  at.write({ 'a.js': `console.log(__filename.at(-4));` });
  await report(created[0].id);
  at.write({ 'a.js': '', 'b.js': `console.log(__filename.at(-4));` });
  await report(created[1].id);
  expect((await at.ok(['bead', 'show', id])).bead.status).not.toBe('completed');
  expect((await regenerate(...PRE_MORTEM)).created).toEqual([]);
});

test('a bead that is too large is split at once, and its parts retire if it is finished without them', async () => {
  const { at, id, report, regenerate } = await claimed(
    { 'a.js': '', 'b.js': '' },
    { checks: ['a', 'b'].map(example) },
  );
  await at.ok(['bead-status', id, '--status', 'failed', '--error-type', 'complex']);
  expect((await regenerate()).created).toHaveLength(2);
  at.write({ 'a.js': `console.log(__filename.at(-4));`, 'b.js': `console.log(__filename.at(-4));` });
  await report();
  expect((await at.ok(['next'])).state).toBe('done');
});

test.each([[[]], [['--parallel', '1']]])(
  'a run %j splits a bead that goes round in circles, and keeps its work',
  async (mode) => {
    const agent = `const fs = require('fs');
const brief = fs.readFileSync(0, 'utf8');
const part = /^# .*Make .node (\\w)\\.js/.exec(brief)?.[1];
if (part) fs.writeFileSync(part + '.js', 'console.log(require("./name.js")(__filename));');
else for (const name of 'ab') fs.writeFileSync(name + '.js', 'console.log(' + process.pid + ');');
if (!part) fs.writeFileSync('name.js', 'module.exports = (path) => path.at(-4);');\n`;
    const at = project({ 'agent.js': agent, 'a.js': '', 'b.js': '' });
    await at.plan({ behaviors: [{ name: 'Print each name', checks: ['a', 'b'].map(example) }] });
    at.commit();
    const { attempts } = await at.ok(['run', 'demo', '--agent-command', 'node agent.js', ...mode]);
    expect(attempts.map(({ result }) => result)).toEqual([
      'failed',
      'failed',
      'failed',
      'success',
      'success',
    ]);
    const { beads } = await at.ok(['status', 'demo']);
    expect(beads.map(({ status }) => status)).toEqual(['completed', 'completed', 'completed']);
    expect(at.git('status', '--short', '--', ':!.intent')).toBe('');
  },
);
