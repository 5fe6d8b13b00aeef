import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { scoreBead } from '../../dist/index.js';
import { project, ROOT } from '../support/project.js';

const LABELLED = parse(readFileSync(join(ROOT, 'test', 'fixtures', 'quality', 'beads.yaml'), 'utf8'));
const labelledBeads = () =>
  project().plan({ profile: 'library', behaviors: LABELLED.map(({ ready, ...behavior }) => behavior) });
const scored = async (behavior) =>
  (await project().plan({ behaviors: [{ name: 'Join the words', ...behavior }] }))[0];

test('the gate agrees with the model-labelled beads, but for those that docs/quality.md names', async () => {
  const beads = await labelledBeads();
  const missed = beads.filter(({ gated }, index) => gated === LABELLED[index].ready);
  expect(beads.length).toBeGreaterThanOrEqual(60);
  expect(missed.map(({ title }) => title)).toEqual([
    'Polish the animations',
    'Fix the bug',
    'Améliorer un peu tout',
  ]);
});

test('the overall score follows the formula, and findings account for every lost point', async () => {
  for (const { quality } of await labelledBeads()) {
    const { completeness, testability, clarity, overall, findings } = quality;
    expect(overall).toBe(Math.floor((2 * completeness + 3 * testability + 2 * clarity) / 7));
    for (const dimension of ['completeness', 'testability', 'clarity']) {
      const own = findings.filter((finding) => finding.dimension === dimension);
      expect(quality[dimension]).toBe(Math.max(0, 100 - own.reduce((sum, { points }) => sum + points, 0)));
    }
    for (const { field, problem, question } of findings) expect([field, problem, question]).not.toContain('');
  }
});

test('padding a bead with words never raises its score', async () => {
  const words = fc.lorem({ maxCount: 30 });
  fc.assert(
    fc.property(fc.constantFrom(...(await labelledBeads())), words, (bead, padding) => {
      const longer = (field) => [...bead[field], padding];
      const lists = {
        done_when: longer('done_when'),
        edge_cases: longer('edge_cases'),
        must_not: longer('must_not'),
        files: longer('files'),
      };
      const padded = { ...bead, ...lists, what: `${bead.what} ${padding}`, why: padding };
      expect(scoreBead(padded).overall).toBeLessThanOrEqual(bead.quality.overall);
    }),
    { numRuns: 400 },
  );
});

test.each([
  [{ input: 'node slug.js "A b"', output: 'a-b' }, 100],
  [{ check: 'npx vitest run test/slug.test.js' }, 88],
  [{ check: 'cargo test --test=slug' }, 88],
  [{ check: 'npm test', files: ['slug.js'], done_when: ['`A b` gives `a-b`'] }, 75],
  [{ done_when: ['`A b` gives `a-b`'] }, 40],
  ...['true', 'echo ok', 'npm test || true', 'npm test; exit 0', 'npm test | tee log', 'node -e ""'].map(
    (check) => [{ check }, 0],
  ),
])('%j has testability %i', async (behavior, testability) => {
  expect((await scored(behavior)).quality.testability).toBe(testability);
});

test.each([
  [{ done_when: ['Joins various words correctly', 'Splits them properly'] }, 80],
  [{ done_when: ['Joins the words quickly', 'Is robust'] }, 60],
  [{ name: 'Join various words correctly' }, 60],
])('%j has clarity %i', async (behavior, clarity) => {
  expect((await scored(behavior)).quality.clarity).toBe(clarity);
});

test('a bead with no check that can fail is gated even at threshold 0', async () => {
  const p = project({ '.intent/config.yaml': 'threshold: 0\n' });
  await p.plan({ behaviors: [{ name: 'Join the words', check: 'echo ok' }] });
  expect((await p.run(['quality', 'demo'])).exit).toBe(3);
});
