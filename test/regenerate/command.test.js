import { expect, test } from 'vitest';
import { slugProject } from '../support/failures.js';
import { example, projectAfterFalseSuccess, slugJoinedWith } from '../support/false-success.js';
import { project } from '../support/project.js';

const LOG = '.intent/beads-demo.cue';

test('a false success comes back quoting both outputs, and the second try is verified', async () => {
  const { at, attempt, regenerate, show } = await projectAfterFalseSuccess();
  const { stdout } = await at.run(['beads-regenerate', 'demo']);
  expect(stdout).toContain(
    '+ must_not: Repeat this failure: `node slug.js "A b"` giving `a_b` instead of `a-b`',
  );
  const { bead, brief } = await show();
  expect(bead).toMatchObject({ revision: 2, status: 'pending' });
  expect(brief).toContain('gave `a_b` where `a-b` is expected');

  const before = at.read(LOG);
  expect((await regenerate()).regenerated).toEqual([]);
  expect(at.read(LOG)).toBe(before);
  at.write(slugJoinedWith('-'));
  expect((await attempt()).data.bead).toMatchObject({ status: 'completed', verified: true });
});

test('the four strategies differ, and a dry run writes nothing', async () => {
  const { at, done, bead, later } = await slugProject();
  await at.json(['bead-status', bead.id, '--status', 'success']);
  const before = at.read(LOG);
  const by = async (strategy) =>
    (await at.ok(['beads-regenerate', 'demo', '--dry-run', '--strategy', strategy])).regenerated[0];
  const all = await Promise.all(['Inversion', 'second-order', 'pre-mortem', 'HYBRID'].map(by));
  const [inversion, secondOrder, premortem, hybrid] = all;
  const fields = ({ changes }) => changes.map(({ field }) => field);
  const own = (entry) => entry.bead.lesson.sections.slice(1);
  const headings = (entry) => own(entry).map(({ heading }) => heading);

  expect(all.map(({ strategy }) => strategy)).toEqual([
    'inversion_driven',
    'second_order_driven',
    'premortem_driven',
    'hybrid',
  ]);
  expect(fields(inversion)).toEqual(['must_not', 'edge_cases']);
  expect(inversion.suspects).toMatchObject([{ file: 'src/slug.js', line: 2, function: 'exports.slug' }]);
  expect(secondOrder.bead.checks.at(-1)).toMatchObject({ role: 'guard', run: done.checks[0].run });
  expect(own(secondOrder)[0].items.join()).toContain(later.id);
  expect(fields(premortem)).toEqual([]);
  expect(own(premortem)[0].items.join()).toMatch(/It is steady.*Its test is new/);
  expect(headings(hybrid).sort()).toEqual([inversion, secondOrder, premortem].flatMap(headings).sort());
  expect(at.read(LOG)).toBe(before);
});

test('the reported error type chooses the strategy', async () => {
  const types = {
    auth: 'inversion_driven',
    Network: 'second_order_driven',
    complex: 'premortem_driven',
    odd: 'hybrid',
  };
  const at = project();
  const beads = await at.plan({ behaviors: Object.keys(types).map((name) => ({ name })) });
  for (const { id, title } of beads)
    await at.ok(['bead-status', id, '--status', 'failed', '--error-type', title]);
  const { regenerated } = await at.ok(['beads-regenerate', 'demo']);
  expect(regenerated.map(({ strategy }) => strategy)).toEqual(Object.values(types));
});

test('a blocked bead comes to require its blocker, and --bead leaves the rest', async () => {
  const { at, id, other, regenerate } = await projectAfterFalseSuccess();
  await at.ok(['bead-status', other.id, '--status', 'blocked', '--blocked-by', id]);
  const { regenerated } = await regenerate('--bead', other.id.toLowerCase());
  expect(regenerated).toMatchObject([{ bead_id: other.id, bead: { requires: [id] } }]);
});

test('a file that is missing twice becomes a prerequisite bead that passes the gate', async () => {
  const { at, id, attempt, regenerate } = await projectAfterFalseSuccess();
  at.write({ 'slug.js': `require('./words.js');` });
  await attempt();
  expect((await regenerate()).created).toEqual([]);
  await attempt();
  const { created, regenerated } = await regenerate();
  expect(created).toMatchObject([{ title: 'Create words.js', gated: false }]);
  expect(regenerated).toMatchObject([{ bead_id: id, bead: { requires: [created[0].id] } }]);
});

test('an unknown strategy is refused with the near match', async () => {
  const { exit, error } = await project().json(['beads-regenerate', 'demo', '--strategy', 'inverson']);
  expect([exit, error.fix]).toEqual([2, expect.stringContaining('Did you mean inversion')]);
});

test('what was learnt from a check goes when a person corrects that check', async () => {
  const { at, attempt, regenerate, show } = await projectAfterFalseSuccess();
  await regenerate();
  await attempt();
  await at.plan({ behaviors: [example('Join words', 'a+b')] });
  await regenerate();
  const { brief } = await show();
  expect(brief).toContain('a+b');
  expect(brief).not.toContain('a-b');
});

test('secrets in a log or a check never reach a file', async () => {
  const { at, id, attempt, regenerate } = await projectAfterFalseSuccess();
  const token = `ghp_${'Ab1'.repeat(12)}`;
  const env = { DB_PASSWORD: 'open sesame' };
  const input = `Error: login with ${token} and open sesame failed\n`;
  await at.ok(['bead-status', id, '--status', 'failed', '--output', '-'], { input, env });
  expect((await regenerate()).regenerated[0].root_cause).toContain('login with [masked] and [masked] failed');
  at.write({ 'slug.js': `console.log('${token}');` });
  await attempt();
  await regenerate();
  expect(at.read(LOG) + at.read('.intent/feedback-demo.cue')).not.toMatch(/Ab1Ab1|sesame/);
});

test.each([
  ['spec', undefined, './words.js'],
  ['check', ['./text.js'], './text.js'],
])('a name that is not exported is sought in the imports of the %s', async (owner, imports, module) => {
  const at = project({ 'words.js': 'exports.words = 1;', 'text.js': 'exports.other = 1;' });
  const checks = [{ kind: 'call', call: 'slug("A")', imports, expect: { value: '"a"' } }];
  const [{ id }] = await at.plan({
    runner: 'node',
    imports: ['./words.js'],
    behaviors: [{ name: 'Add slug', checks }],
  });
  expect(await at.json(['bead-status', id, '--status', 'success'])).toMatchObject({ exit: 1 });
  const [{ root_cause }] = (await at.ok(['beads-regenerate', 'demo', '--log-only'])).regenerated;
  expect(root_cause).toContain(`finds no \`slug\` in the ${owner}'s imports (\`${module}\`)`);
});
