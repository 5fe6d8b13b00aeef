import { chmodSync, cpSync, lstatSync, renameSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, scratch } from '../../support/project.js';
import { plannedProject } from '../../support/run.js';
import { fail, inParallel, LOG, loggedProject } from '../../support/store.js';

test('16 processes that claim at once never share a bead', async () => {
  const p = await plannedProject(12);
  const ids = await inParallel(16, async () => (await p.ok(['next', '--claim'])).bead?.id);
  expect(ids.filter(Boolean)).toHaveLength(12);
  expect(new Set(ids.filter(Boolean)).size).toBe(12);
});

test('a log that is written through two names stays a link, keeps its mode, and loses nothing', async () => {
  const p = await loggedProject();
  const real = join(scratch(), 'log.cue');
  const other = project();
  renameSync(p.path(LOG), real);
  chmodSync(real, 0o640);
  cpSync(p.path('.intent'), other.path('.intent'), { recursive: true });
  for (const each of [p, other]) symlinkSync(real, each.path(LOG));
  await inParallel(12, (at) => (at % 2 ? p : other).ok(fail(`writer ${at}`)));
  expect(await p.reasons()).toHaveLength(13);
  expect([lstatSync(p.path(LOG)).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o640]);
});
