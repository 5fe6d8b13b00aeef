import { expect, test } from 'vitest';
import { slugProject } from '../support/failures.js';
import { project } from '../support/project.js';

const LOG = '.intent/beads-demo.cue';
const slugJoinedWith = (mark) => ({
  'slug.js': `console.log(process.argv[2].toLowerCase().replace(' ', '${mark}'));`,
});
const example = (name, output) => ({ name, input: 'node slug.js "A b"', output, files: ['slug.js'] });

/** A project whose first bead was just falsely reported a success. */
async function projectAfterFalseSuccess() {
  const at = project(slugJoinedWith('_'));
  const [{ id }, other] = await at.plan({
    behaviors: [example('Join words', 'a-b'), { name: 'Shorten titles' }],
  });
  const attempt = () => at.json(['bead-status', id, '--status', 'success']);
  const regenerate = (...more) => at.ok(['beads-regenerate', 'demo', ...more]);
  const show = () => at.ok(['bead', 'show', id]);
  expect((await attempt()).exit).toBe(1);
  return { at, id, other, attempt, regenerate, show };
}

async function projectWithStuckBead() {
  const made = await projectAfterFalseSuccess();
  for (let round = 0; round < 2; round++) {
    await made.regenerate();
    await made.attempt();
  }
  const result = await made.regenerate();
  const answer = (choice, ...more) =>
    made.at.ok(['decision', 'resolve', result.stuck[0].decision.id, '--choice', choice, ...more]);
  return { ...made, result, answer };
}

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

test('a third identical failure asks a person once, and the answer lets the bead move', async () => {
  const { at, result, answer, attempt, regenerate, show } = await projectWithStuckBead();
  expect(result).toMatchObject({ regenerated: [], stuck: [{ decision: { type: 'stuck' } }] });
  expect((await show()).bead).toMatchObject({ status: 'blocked', revision: 3 });
  expect(await regenerate()).toMatchObject({ stuck: [], waiting: [{}] });

  await answer('Try again', '--note', 'Join with a hyphen');
  await regenerate();
  expect((await at.ok(['next'])).brief).toContain('A person decided: Try again. Join with a hyphen');
  await attempt();
  expect(await regenerate()).toMatchObject({ regenerated: [{}], stuck: [] });
});

test('giving a stuck bead up skips it', async () => {
  const { answer, show } = await projectWithStuckBead();
  await answer('skip it');
  expect((await show()).bead.status).toBe('skipped');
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
