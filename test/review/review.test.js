import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ID, TAMPERED, textProject } from '../support/proof.js';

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
