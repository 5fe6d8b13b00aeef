import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fail, inParallel, LOG, loggedProject } from '../../support/store.js';

test.each([
  ['no log', 0],
  ['a 3 MB log', 3_000_000],
])('64 processes that report at once on %s all succeed, and all are kept', async (_name, bytes) => {
  const p = await loggedProject({ bytes });
  if (bytes === 0) rmSync(p.path(LOG));
  const before = (await p.reasons()).length;
  const exits = await inParallel(64, async (at) => (await p.run(fail(`writer ${at}`))).exit);
  expect(exits).toEqual(Array(64).fill(0));
  const added = (await p.reasons()).slice(before);
  expect([added.length, new Set(added).size, p.leftovers()]).toEqual([64, 64, []]);
  await p.ok(['validate']);
});
