import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { imported, planFiles } from '../support/plans.js';
import { project } from '../support/project.js';

const SPEC = {
  must_not: ['Add a dependency'],
  edge_cases: ['Accents', 'No title: node slug.js "" -> exit 2'],
  test_command: 'node --test',
  behaviors: [
    { name: 'Join words', input: 'node slug.js "A b"', output: 'a-b', priority: 0 },
    {
      name: '=SUM(A1) "quoted" <b>',
      check: 'node --test a.test.js',
      requires: ['1'],
      done_when: ['One; two', 'x\ny'],
    },
    { name: 'Dropped' },
  ],
};

const content = ({ revision, origin, source, ...bead }) => bead;

async function moved(repo, session, format, ...flags) {
  const { stdout } = await repo.run(['export', session, '--format', format]);
  return (await project({ exported: stdout }).ok(['import', 'exported', ...flags])).beads;
}

describe.each(['beads', 'taskmaster'])('an export for %s', (format) => {
  test('imports back to the same beads', async () => {
    const repo = project({ 'slug.js': 'console.log("a-b")' });
    const [first, , third] = await repo.plan(SPEC);
    await repo.ok(['bead', 'add', 'demo', '--title', 'By hand', '--requires', first.id]);
    await repo.ok(['bead-status', first.id, '--status', 'success']);
    await repo.ok(['bead-status', third.id, '--status', 'skipped', '--reason', 'Not needed']);
    const { beads } = await repo.ok(['beads', 'demo']);
    const unproved = ({ verified, proof, warnings, key, ...bead }) => content(bead);
    const back = await moved(repo, 'demo', format, '--accept-commands');
    expect(back.map(unproved)).toEqual(beads.map(unproved));
    expect(back[0]).toMatchObject({ status: 'completed', verified: false });
  });

  test('brings no check along unless accepted', async () => {
    const repo = project();
    await repo.plan(SPEC);
    const back = await moved(repo, 'demo', format);
    expect(back.flatMap(({ checks }) => checks)).toEqual([]);
    expect(back[1].suggested_commands).toEqual(['node --test a.test.js']);
  });

  test('of an imported plan imports back', async () => {
    const { repo, session, beads } = await imported(planFiles('kiro'));
    const own = (bead) => ({ ...content(bead), requires: [], waiting_on: [] });
    expect((await moved(repo, session, format)).map(own)).toEqual(beads.map(own));
  });

  test('keeps any text exactly', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'a -\n\r\t"\\;#*`é😀\u001b'), minLength: 1 });
    const behavior = fc.record({ name: text, description: text, why: text, done_when: fc.array(text) });
    const repo = project();
    const beads = await repo.plan({ behaviors: fc.sample(behavior, { seed: 4, numRuns: 100 }) });
    expect((await moved(repo, 'demo', format)).map(content)).toEqual(beads.map(content));
  });
});

test("users' text stays text in a spreadsheet, a page and a chart", async () => {
  const repo = project();
  await repo.plan(SPEC);
  const as = async (format) => (await repo.run(['export', 'demo', '--format', format])).stdout;
  expect(await as('csv')).toContain(`DEMO-002,"'=SUM(A1) ""quoted"" <b>",pending`);
  expect(await as('markdown')).toContain('- [ ] **DEMO-002** =SUM(A1) "quoted" \\<b\\>');
  expect(await as('mermaid')).toMatch(/b2\["DEMO-002 [^"<]*"\][^]*b1 --> b2/);
  expect(JSON.parse(await as('json')).beads[1].title).toBe(SPEC.behaviors[1].name);
  expect((await repo.json(['export', 'demo', '--format', 'cvs'])).error.fix).toMatch(/Did you mean csv/);
});

test('a Beads export stamps a row with its own last change, so a second one outdates no edit made in bd', async () => {
  const repo = project();
  const [, second] = await repo.plan(SPEC);
  const rows = async () => (await repo.ok(['export', 'demo', '--format', 'beads'])).content.split('\n');
  const before = await rows();
  await repo.ok(['bead-status', second.id, '--status', 'skipped']);
  const after = await rows();
  expect(after.toSpliced(1, 1)).toEqual(before.toSpliced(1, 1));
  const [was, is] = [before[1], after[1]].map((row) => JSON.parse(row));
  expect([is.created_at, is.updated_at > was.updated_at]).toEqual([was.created_at, true]);
});

test('a CSV export holds no control character but tabs and line breaks', async () => {
  const repo = project();
  await repo.plan({ behaviors: [{ name: '=1\u001b[2J\u0007\u009b', description: 'one\ttwo\nthree' }] });
  const { content } = await repo.ok(['export', 'demo', '--format', 'csv']);
  expect(content).toContain("DEMO-001,'=1 [2J  ,pending");
  expect(content).toContain('"one\ttwo\nthree"');
});
