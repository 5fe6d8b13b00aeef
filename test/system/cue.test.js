import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HAND_SPEC } from '../support/hand-spec.js';
import { project, ROOT } from '../support/project.js';
import { plannedProject, scriptedAgent, SUCCEED } from '../support/run.js';
import { fail, formatOne, LOG } from '../support/store.js';

const cueFiles = (folder) =>
  readdirSync(folder).flatMap((name) => (name.endsWith('.cue') ? join(folder, name) : []));

function cue(...args) {
  const { status, stderr, error } = spawnSync('cue', args, { encoding: 'utf8' });
  if (error) throw error;
  return { status, stderr };
}
const vet = (dir) => cue('vet', ...cueFiles(join(ROOT, 'schema')), ...cueFiles(dir.path('.intent')));
const PASSES = { status: 0, stderr: '' };
const ODD = 'quote " slash \\ \\(x) \n 🙂 \u0000 \u001b[2J \uFEFF \u2028 \ud800';

async function workedOn() {
  const dir = project({ 'package.json': {} });
  const behaviors = [
    {
      name: ODD,
      input: 'node -p 1',
      output: '2',
      edge_cases: ['f(1) -> 2', 'POST /a {"b":[1.5,null]} then GET /b -> 200 {}'],
    },
    { name: 'Has a readme', checks: [{ kind: 'file', path: 'README.md' }] },
  ];
  const input = JSON.stringify({ goal: ODD, behaviors, service: 'node server.js', users: ODD });
  await dir.ok(['interview', '--session', 'demo', '--answers', '-'], { input });
  const [first, second] = (await dir.ok(['beads', 'demo'])).beads;
  await dir.ok(['bead-status', first.id, '--status', 'failed', '--reason', 'odd " \\(x) \uFEFF']);
  await dir.ok(['bead', 'waive', second.id, '--reason', 'A readme needs no more']);
  await dir.ok(['bead-status', second.id, '--status', 'in_progress']);
  dir.write({ 'todo.md': '- [x] Write it\n- [ ] Ship it\n' });
  await dir.ok(['import', 'todo.md']);
  return dir;
}

test('cue vet accepts every file written, and beads.cue alone judges the logs', async () => {
  const dir = await workedOn();
  expect(vet(dir)).toEqual(PASSES);
  const logs = ['beads', 'feedback'].map((name) => dir.path(`.intent/${name}-demo.cue`));
  expect(cue('vet', join(ROOT, 'schema', 'beads.cue'), ...logs)).toEqual(PASSES);
});

test('cue vet and validate refuse the same bad records, and allow newer ones', async () => {
  const dir = await workedOn();
  const edits = [
    ['feedback', '"result":"failed"', '"result":"fine"', false],
    ['feedback', '"bead_id":', '"bead":', false],
    ['beads', '"revision":1', '"revision":0', false],
    ['beads', '"kind":"command"', '"kind":"wish"', false],
    ['session', '"goal":', '"gaol":', false],
    ['feedback', '"result":', '"mood":"calm","result":', true],
    ['feedback', /$/, 'later: "01X": {"any": 1}\n', true],
  ];
  for (const [name, from, to, isValid] of edits) {
    const path = `.intent/${name}-demo.cue`;
    const before = dir.read(path);
    dir.write({ [path]: before.replace(from, to) });
    const verdicts = [vet(dir).status === 0, (await dir.run(['validate'])).exit === 0];
    expect([to, ...verdicts]).toEqual([to, isValid, isValid]);
    dir.write({ [path]: before });
  }
});

test('specs give the same beads after cue fmt', async () => {
  const written = await workedOn();
  const byHand = project({ '.intent/session-demo.cue': HAND_SPEC });
  for (const dir of [written, byHand]) {
    const before = await dir.ok(['beads', 'demo']);
    expect(cue('fmt', '--simplify', dir.path('.intent/session-demo.cue'))).toEqual(PASSES);
    expect((await dir.ok(['beads', 'demo'])).beads).toEqual(before.beads);
  }
});

test('cue vet accepts every kind of record, as a run writes them', async () => {
  const p = await plannedProject(2);
  const { argv } = scriptedAgent({ '*': [SUCCEED] });
  const agents = { first: { command: argv, handoff: 'second' }, second: { command: argv, terminal: true } };
  p.write({ '.intent/config.yaml': { agents } });
  const { decision } = await p.ok(['decision', 'request', '--prompt', 'Go "on"?', '--bead', 'DEMO-001']);
  await p.ok(['decision', 'resolve', decision.id, '--choice', 'Yes']);
  await p.ok(fail('first'));
  await p.ok(['beads-regenerate', 'demo']);
  await p.ok(['next', '--claim']);
  await p.ok(['bead', 'release', 'DEMO-001']);
  await p.ok(['run', 'demo']);
  for (const kind of ['claim', 'baseline', 'release', 'route']) expect(p.read(LOG)).toContain(`\n${kind}: `);
  expect([vet(p), vet(formatOne())]).toEqual([PASSES, PASSES]);
});

test('cue vet accepts a log that 64 processes wrote at once', async () => {
  const p = await plannedProject(1);
  await Promise.all(Array.from({ length: 64 }, (_, at) => p.ok(fail(`writer ${at}`))));
  expect([vet(p), (await p.reports('DEMO-001')).length]).toEqual([PASSES, 64]);
});

test.each([
  ['fmt', 'at once'],
  ['fmt --simplify', 'after doctor --fix'],
])('after cue %s, logs read the same %s, and can be appended to', async (line, when) => {
  const p = formatOne();
  const state = () => Promise.all([p.ok(['status', 'slug']), p.ok(['history', 'SLUG-001'])]);
  const before = await state();
  expect(cue(...line.split(' '), ...cueFiles(p.path('.intent')))).toEqual(PASSES);
  if (when !== 'at once') {
    expect((await p.json(['status'])).error.message).toContain('cue fmt -s');
    await p.ok(['doctor', '--fix']);
  }
  expect(await state()).toEqual(before);
  await p.ok(fail('later', 'SLUG-002'));
  expect(vet(p)).toEqual(PASSES);
});
