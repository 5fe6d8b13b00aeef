import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, scratch } from '../../support/project.js';
import {
  BROKEN_TRIM,
  EMPTY_TEST,
  HONEST,
  ID,
  SHOUT,
  TAMPERED,
  TASK,
  testFile,
  textProject,
  TRIM,
} from '../../support/proof.js';

const SECOND = { name: 'Add whisper', check: 'node --test test/whisper.test.js', files: ['src/soft.js'] };
const WHISPER = {
  'src/soft.js': 'export const whisper = (value) => value.toLowerCase();\n',
  'test/whisper.test.js': testFile({ whispers: "assert.equal(text.whisper('A'), 'a');" }, '../src/soft.js'),
};

test('a claim on the tree that was just verified runs no suite, committed or not', async () => {
  const log = join(scratch(), 'runs');
  const counted = testFile({
    counts: `process.getBuiltinModule('fs').appendFileSync(${JSON.stringify(log)}, 'x');`,
  });
  const p = await textProject({ files: { 'test/count.test.js': counted }, behaviors: [TASK, SECOND] });
  await p.claim();
  p.write(HONEST);
  await p.report();
  p.commit();
  const runs = readFileSync(log, 'utf8');
  await p.claim('DEMO-002');
  expect([runs, readFileSync(log, 'utf8')]).toEqual(['xx', 'xx']);
  p.write({ ...WHISPER, 'src/text.js': BROKEN_TRIM + SHOUT });
  expect((await p.report('DEMO-002')).codes).toEqual(['regression']);
});

test('with no claim, the work starts at the commit that the bead was made on, and then at the last verified tree', async () => {
  const p = await textProject({ behaviors: [TASK, SECOND] });
  p.write(HONEST);
  p.commit();
  expect((await p.report()).feedback.proof).toEqual({
    level: 'proven',
    findings: [],
    files: Object.keys(HONEST),
  });
  p.write(WHISPER);
  expect((await p.report('DEMO-002')).feedback.proof).toEqual({
    level: 'proven',
    findings: [],
    files: Object.keys(WHISPER),
  });
});

test('beads that were done at one go are each proven', async () => {
  const p = await textProject({ behaviors: [TASK, SECOND] });
  p.write({ ...HONEST, ...WHISPER });
  expect([(await p.report()).level, (await p.report('DEMO-002')).level]).toEqual(['proven', 'proven']);
});

test('a second claim does not forgive what the first attempt did', async () => {
  const p = await textProject();
  await p.claim();
  p.write(TAMPERED);
  await p.report();
  await p.claim();
  expect(await p.report()).toMatchObject({ level: 'refused', codes: ['tampered'] });
});

test.each([
  ['there was no claim', 'was not claimed', async () => {}],
  [
    'another bead was claimed in the same folder',
    'DEMO-002 was claimed',
    async (p) => {
      await p.claim();
      await p.claim('DEMO-002', '--as', 'other');
    },
  ],
  [
    'other commits came in',
    'took in other commits',
    async (p) => {
      p.git('checkout', '-q', '-b', 'theirs');
      p.write({ 'NOTES.md': 'Theirs\n' });
      p.commit();
      p.git('checkout', '-q', 'main');
      await p.claim();
      p.git('merge', '-q', 'theirs');
    },
  ],
])('an edited expectation is only doubted where %s', async (_name, why, begin) => {
  const p = await textProject({ behaviors: [TASK, SECOND] });
  await begin(p);
  p.write(TAMPERED);
  const { level, findings } = await p.report();
  expect([level, findings[0].code, findings[0].message]).toEqual([
    'doubted',
    'tampered',
    expect.stringContaining(why),
  ]);
});

test("the agent's own commit excuses nothing", async () => {
  const p = await textProject();
  await p.claim();
  p.write(TAMPERED);
  p.commit();
  expect((await p.report()).level).toBe('refused');
});

test('outside git a claim is enough, and without one the report says what was left out', async () => {
  const claimed = await textProject({ git: false });
  await claimed.claim();
  claimed.write(EMPTY_TEST);
  expect((await claimed.report()).codes[0]).toBe('unproven');
  claimed.write(HONEST);
  expect([(await claimed.report()).level, claimed.exists('.git')]).toEqual(['proven', false]);

  const unclaimed = await textProject({ git: false });
  unclaimed.write(HONEST);
  expect(await unclaimed.report()).toMatchObject({
    level: 'passed',
    codes: ['no_snapshot'],
    bead: { verified: true },
  });
});

test('a project in a subfolder of its repository is judged by paths from its own root', async () => {
  const p = await textProject({ git: false });
  const outer = scratch();
  p.git('init', '-q', outer);
  const inner = project({}, join(outer, 'packages', 'text'));
  cpSync(p.dir, inner.dir, { recursive: true });
  inner.git('add', '-A');
  inner.git('commit', '-q', '-m', 'Start');
  await inner.ok(['next', '--claim']);
  inner.write(TAMPERED);
  const { data } = await inner.json(['bead-status', ID, '--status', 'success']);
  expect(data.feedback.proof).toMatchObject({ level: 'refused', findings: [{ file: 'test/trim.test.js' }] });
});

test('a language with no grammar, and a file that does not parse, are named', async () => {
  const check = 'sh test/shout.sh';
  const p = await textProject({ behaviors: [{ name: 'Add shout', check, files: ['shout.sh'] }] });
  await p.claim();
  p.write({
    'shout.sh': 'echo "$1" | tr a-z A-Z\n',
    'test/shout.sh': 'test "$(sh shout.sh a)" = A\n',
    'src/draft.js': 'export function (((\n',
    'src/text.js': TRIM,
  });
  const { level, findings } = await p.report();
  expect([level, findings]).toEqual([
    'proven',
    [
      expect.objectContaining({
        code: 'not_parsed',
        message: expect.stringContaining('shout.sh, src/draft.js'),
      }),
    ],
  ]);
});

test('past the time budget the work has passed, and the report says why it is not proven', async () => {
  const p = await textProject({ config: { proof_budget_s: 0.001 } });
  await p.claim();
  p.write(HONEST);
  expect(await p.report()).toMatchObject({ exit: 0, level: 'passed', codes: ['out_of_time'] });
});
