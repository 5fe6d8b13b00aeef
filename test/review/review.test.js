import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { project } from '../support/project.js';
import { ID, TAMPERED, textProject } from '../support/proof.js';
import { attentionIn } from '../support/review.js';
import { fileBehavior, idOf, plannedProject, scriptedAgent, SUCCEED } from '../support/run.js';

const withUsageLine = (words, cost) =>
  `${words}\nINTENT_USAGE: {"input_tokens":1000,"output_tokens":200,"cost_usd":${cost}}`;

test('after a run, the review leads with what needs a person, and a clone tells the same', async () => {
  const p = await plannedProject([
    fileBehavior(1),
    fileBehavior(2, { files: ['missing.txt'] }),
    fileBehavior(3),
    fileBehavior(4, { requires: ['b3'] }),
  ]);
  const agent = scriptedAgent({
    [idOf(1)]: [
      { say: withUsageLine('I could not.', 0.1) },
      { ...SUCCEED, say: withUsageLine('Mind the locale.', 0.2) },
    ],
    [idOf(2)]: [SUCCEED],
    [idOf(3)]: [{ say: withUsageLine('No luck.', 0.01) }],
  });
  const ran = await p.run(['run', 'demo', ...agent.option]);
  expect(ran.stdout).toMatch(/## Doubted\n! DEMO-002[^]*## Stuck\n! DEMO-003[^]*2 of 4 completed/);

  const review = await p.ok(['review']);
  expect(attentionIn(review)).toEqual(['doubted DEMO-002', 'stuck DEMO-003']);
  expect(review.beads[0]).toMatchObject({
    id: 'DEMO-001',
    status: 'completed',
    proof: { level: 'proven' },
    commit: p.git('log', '--format=%H', '--grep=^DEMO-001'),
    files: ['DEMO-001.txt'],
    attempts: [
      { result: 'failed', reason: expect.stringContaining('DEMO-001.txt'), usage: { cost_usd: 0.1 } },
      { result: 'success', usage: { cost_usd: 0.2 } },
    ],
    notes: ['Mind the locale.'],
    usage: { input_tokens: 2000, output_tokens: 400, cost_usd: 0.3 },
  });
  expect(review.beads[1].usage).toEqual({});
  expect(review.beads[3]).toMatchObject({ proof: null, commit: null, attempts: [], notes: [] });
  expect(review.usage).toEqual({ input_tokens: 5000, output_tokens: 1000, cost_usd: 0.33 });
  expect(review.runs).toMatchObject([{ attempts: 6, usage: review.usage }]);
  expect(review.warnings).toEqual([expect.stringContaining('.intent/ has uncommitted changes')]);

  const { stdout } = await p.run(['review', 'demo']);
  expect(stdout).toContain('6,000 tokens, $0.33 (no cost from 1 attempt)');
  expect(stdout).toMatch(
    /## Doubted[^]*## Stuck[^]*## Beads[^]*> Mind the locale\.[^]*Next: intent bead diff DEMO-002/,
  );

  p.commit();
  const clone = project();
  clone.git('clone', '-q', p.dir, '.');
  expect(await clone.ok(['review'])).toEqual({ ...review, warnings: [] });
  await clone.ok(['bead', 'approve', idOf(2)]);
  expect(attentionIn(await clone.ok(['review']))).toEqual(['stuck DEMO-003']);
});

test('work at a terminal has its note, its diff and its changed test, and its commit once there is one', async () => {
  const p = await textProject();
  await p.claim();
  p.write(TAMPERED);
  await p.report(ID, '--changed-test', 'test/trim.test.js', '--reason', 'Spaces now stay');
  const before = await p.ok(['review']);
  expect(before.attention[0]).toMatchObject({ kind: 'doubted', file: 'test/trim.test.js' });
  expect(before.beads).toMatchObject([
    { commit: null, notes: ['Spaces now stay'], attempts: [{ result: 'success' }] },
  ]);
  expect((await p.run(['bead', 'diff', ID])).stdout).toMatch(
    /not committed[^]*## src\/text\.js \(modified, \+2 -1\)\n@@[^]*\n\+export const shout/,
  );

  p.commit('Shout');
  const commit = p.git('rev-parse', 'HEAD');
  p.write({ 'later.txt': 'later' });
  p.commit('Later');
  rmSync(p.path('.intent/local'), { recursive: true });
  const [work] = (await p.ok(['bead', 'diff', ID])).diffs;
  expect([work.commit, work.files.map(({ path }) => path)]).toEqual([
    commit,
    ['src/text.js', 'test/shout.test.js', 'test/trim.test.js'],
  ]);
});
