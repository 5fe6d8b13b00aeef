import { expect, test } from 'vitest';
import { HONEST, textProject } from '../support/proof.js';
import { fileHashes } from '../support/file-hashes.js';

test("a claim and a verdict write nothing to the user's files, index, stash or objects", async () => {
  const p = await textProject();
  p.write({ 'staged.txt': 'one', 'large.bin': Buffer.alloc(6 * 1024 * 1024) });
  p.git('add', 'staged.txt');
  p.write({ 'staged.txt': 'two' });
  p.git('init', '-q', 'inner');
  const atClaim = fileHashes(p);
  await p.claim();
  expect(fileHashes(p)).toEqual(atClaim);
  p.write(HONEST);
  const atReport = fileHashes(p);
  const { level, findings } = await p.report();
  expect(fileHashes(p)).toEqual(atReport);
  expect([level, findings]).toEqual([
    'proven',
    [{ code: 'left_out', message: expect.stringContaining('inner, large.bin') }],
  ]);
});
