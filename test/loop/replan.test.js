import fc from 'fast-check';
import { expect, test } from 'vitest';
import { beadFold, draftRevision } from '../../src/domain/store/bead-log.js';
import { planRemoval } from '../../src/domain/replan/removal.js';
import { planSync } from '../../src/domain/beads/sync.js';
import { connect } from '../support/mcp.js';
import { imported, importInto } from '../support/plans.js';
import { project } from '../support/project.js';

const prints = (name) => ({ kind: 'command', run: `node ${name}.js`, expect: { stdout: name } });
const program = (name) => ({ [`${name}.js`]: 'console.log(__filename.at(-4));' });
const task = (name, ...requires) => ({ key: name, name: `Print ${name}`, checks: [prints(name)], requires });
const show = async (at, id) => (await at.ok(['bead', 'show', id])).bead;
const succeed = (at, id) => at.ok(['bead-status', id, '--status', 'success']);

test('a skip names what it strands, and a removal joins the chain for good, until it is undone', async () => {
  const at = project();
  const behaviors = [task('a'), task('b', 'a'), task('c', 'b'), task('d', 'c')];
  const [a, b, c, d] = (await at.plan({ behaviors })).map(({ id }) => id);
  const skip = await at.ok(['bead-status', b, '--status', 'skipped']);
  expect(skip).toMatchObject({ stranded: [c, d], warnings: [expect.stringContaining(`${c}, ${d}`)] });
  expect((await show(at, c)).warnings).toEqual([expect.stringContaining(`${b}, which is skipped`)]);

  const { bead, rewired } = await at.ok(['bead', 'remove', b, '--reason', 'Not needed']);
  expect([bead.status, rewired]).toMatchObject(['retired', [{ id: c, requires: [a], warnings: [] }]]);
  behaviors[1].name = 'Print it';
  const after = await at.plan({ behaviors: [...behaviors, task('e', 'b')] });
  expect(after.slice(1)).toMatchObject([{ status: 'retired' }, { requires: [a] }, {}, { requires: [a] }]);

  const undone = await at.ok(['bead', 'remove', b, '--undo']);
  expect(undone).toMatchObject({
    bead: { title: 'Print it', status: 'skipped' },
    rewired: [{ requires: [a, b] }],
  });
});

test('whatever is removed, the rest keep their order, and a sync changes nothing', () => {
  const links = fc.array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 2, maxLength: 8 });
  const keepsOrder = (earlier, picks) => {
    const behaviors = earlier.map((some, n) => task(`t${n}`, ...(n > 0 ? some.map((m) => `t${m % n}`) : [])));
    const spec = { goal: 'Print', behaviors, must_not: [], edge_cases: [], codebase: {} };
    const heads = beadFold.empty();
    const store = (changes) =>
      changes.forEach((change) => beadFold.apply(heads, draftRevision(heads, change, {})));
    const before = (id) => heads[id].bead.requires.flatMap((other) => [other, ...before(other)]);
    store(planSync('demo', spec, heads, Math.random));
    const ids = Object.keys(heads);
    const original = new Map(ids.map((id) => [id, before(id)]));
    const removed = new Set(picks.map((pick) => ids[pick % ids.length]));
    for (const id of removed) store(planRemoval(heads, heads[id].bead));
    for (const id of ids.filter((each) => !removed.has(each)))
      expect(new Set(before(id))).toEqual(new Set(original.get(id).filter((other) => !removed.has(other))));
    expect(planSync('demo', spec, heads, Math.random)).toEqual([]);
  };
  fc.assert(fc.property(links, fc.array(fc.nat(), { maxLength: 4 }), keepsOrder));
});

test('an import brings back no removed task, and doubts a finished one that gains a criterion', async () => {
  const plan = (...acceptanceCriteria) => ({
    'plan/prd.json': {
      project: 'Garden',
      userStories: [
        { id: 'US-1', title: 'Sow', acceptanceCriteria, passes: true },
        { id: 'US-2', title: 'Water', acceptanceCriteria: ['It is wet'], passes: false },
      ],
    },
  });
  const { repo, beads } = await imported(plan('Seeds are in'));
  await repo.ok(['bead', 'approve', beads[0].id]);
  await repo.ok(['bead', 'remove', beads[1].id]);
  repo.write(plan('Seeds are in', 'Rows are straight'));
  const again = await importInto(repo);
  expect(again.beads).toMatchObject([
    { verified: false, proof: { level: 'doubted' } },
    { status: 'retired' },
  ]);
  expect(again.warnings).toEqual([expect.stringContaining('"Rows are straight"')]);
  expect((await repo.ok(['bead', 'approve', beads[0].id])).bead).toMatchObject({
    verified: true,
    warnings: [],
  });
});

test('a new criterion stays in doubt through a verify, until success is reported again', async () => {
  const at = project(program('a'));
  const [{ id }] = await at.plan({ behaviors: [{ ...task('a'), done_when: ['It prints'] }] });
  await succeed(at, id);
  const edit = (...options) => at.ok(['bead', 'edit', id, ...options]);
  expect((await edit('--title', 'Say a', '--done-when', 'it prints.')).bead.verified).toBe(true);
  expect(await edit('--done-when', 'It ends with a newline')).toMatchObject({
    bead: { status: 'completed', verified: false, proof: { level: 'doubted' } },
    warnings: [expect.stringContaining('bead approve')],
  });
  expect((await at.ok(['verify', 'demo'])).doubted).toEqual([id]);
  expect((await succeed(at, id)).bead.verified).toBe(true);
});

test('a bead with no check is split by hand, and its parts prove it before what follows starts', async () => {
  const at = project();
  const [whole, later] = await at.plan({
    behaviors: [{ key: 'all', name: 'Print things' }, task('c', 'all')],
  });
  at.commit();
  expect((await at.json(['bead', 'split', whole.id])).error.code).toBe('bad_parts');
  const lines = ['--part', 'First: node a.js -> a', '--part', 'Second: node b.js -> b'];
  const { bead, parts } = await at.ok(['bead', 'split', whole.id, ...lines]);
  expect(bead.gated).toBe(false);
  expect(parts).toMatchObject([{ title: 'First', part_of: whole.id }, { requires: [parts[0].id] }]);
  for (const [index, name] of ['a', 'b'].entries()) {
    expect((await at.ok(['next'])).bead.id).toBe(parts[index].id);
    at.write(program(name));
    await succeed(at, parts[index].id);
  }
  expect(await show(at, whole.id)).toMatchObject({ verified: true, proof: { level: 'proven' } });
  expect((await at.ok(['next'])).bead.id).toBe(later.id);
});

test('an agent proposes the parts without sight of a hidden check, and removing the whole takes them along', async () => {
  const agent = `const prompt = require('fs').readFileSync(0, 'utf8');
const parts = prompt.match(/c-[0-9a-f]{6}/g).map((id) => ({ title: 'Mend ' + id, checks: [id] }));
console.log(JSON.stringify({ parts }));`;
  const at = project({ 'agent.js': agent });
  const checks = [prints('a'), prints('b'), { ...prints('h'), hidden: true }];
  const [whole, later] = await at.plan({
    behaviors: [{ key: 'all', name: 'Print', checks }, task('c', 'all')],
  });
  expect((await at.ok(['bead', 'split', whole.id, '--dry-run'])).parts).toHaveLength(2);
  const { parts } = await at.ok(['bead', 'split', whole.id, '--agent-command', 'node agent.js']);
  expect(parts).toMatchObject([{ checks: [prints('a')] }, { checks: [prints('b')] }]);
  expect((await at.ok(['bead', 'remove', whole.id])).rewired).toMatchObject([{ id: later.id, requires: [] }]);
  expect((await at.ok(['status'])).sessions).toMatchObject([
    { counts: { retired: 3, pending: 1 }, stale: false },
  ]);
});

test('over MCP an agent files, adds, splits and releases, and loosens nothing', async () => {
  const at = project({ 'test/old.test.js': '' });
  const tests = { key: 'tests', name: 'Test z', kind: 'test', check: 'node --test test/z.test.js' };
  const mine = { name: 'Print', checks: [prints('a')], files: [], suggested_commands: ['node wipe.js'] };
  const [{ id }, other] = await at.plan({ behaviors: [mine, tests] });
  const { call } = await connect(at);
  const refusal = async (name, args) => (await call(name, args)).error?.code;
  await call('next', { claim: true });
  const filed = await call('add_bead', { session: 'demo', title: 'Print z', examples: ['node z.js -> z'] });
  expect(filed.bead).toMatchObject({ status: 'pending' });

  for (const field of ['clear', 'remove_checks', 'kind', 'title', 'accept'])
    expect(await refusal('edit_bead', { id, [field]: ['checks'] })).toBe('usage');
  expect(await refusal('edit_bead', { id, checks: ['node wipe.js'] })).toBe('not_for_agents');
  expect(await refusal('edit_bead', { id, checks: ['true'] })).toBe('hollow_check');
  expect(await refusal('add_bead', { session: 'demo', title: 'Z', requires: [other.id] })).toBe(
    'not_for_agents',
  );
  expect(await refusal('release_bead', { id, actor: 'someone-else' })).toBe('already_claimed');
  const answers = { goal: 'Print', behaviors: ['Print: node a.js -> exit 0'] };
  expect(await refusal('interview', { session: 'demo', answers, force: true })).toBe('not_for_agents');
  const retitled = await call('quality', { session: 'demo', answers: { [id]: { title: 'Refactor it' } } });
  expect(retitled.warnings).toEqual([expect.stringContaining('is left out')]);
  const edit = await call('edit_bead', { id, examples: ['node b.js -> b'], files: ['test/old.test.js'] });
  expect(edit.warnings).toEqual([expect.stringContaining('test/old.test.js is not listed')]);
  expect((await call('release_bead', { id })).bead.status).toBe('pending');
  await call('report', { id, status: 'in_progress' });

  const weak = ['x', 'y'].map((name) => ({
    title: `Docs: ${name}`,
    examples: [`node ${name}.js -> ${name}`],
  }));
  const { parts } = await call('split_bead', { id, parts: weak });
  expect((await show(at, parts[0].id)).kind).toBe('feature');
  at.write({ ...program('x'), ...program('y') });
  for (const part of parts) await call('report', { id: part.id, status: 'success' });
  expect(await show(at, id)).toMatchObject({ status: 'failed', checks: [{}, { from_agent: true }] });
});

test('a check that the agent added does not prove work that its given check cannot', async () => {
  const at = project(program('a'));
  const [{ id }] = await at.plan({ behaviors: [task('a')] });
  at.commit();
  const { call } = await connect(at);
  await call('edit_bead', { id, examples: ['node b.js -> b'] });
  await call('next', { claim: true });
  at.write(program('b'));
  expect((await call('report', { id, status: 'success' })).proof.level).toBe('doubted');
});
