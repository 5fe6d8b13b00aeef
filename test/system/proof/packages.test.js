import { expect, test } from 'vitest';
import { project } from '../../support/project.js';
import { BROKEN_TRIM, EMPTY_TEST, HONEST, ID, testFile, TRIM } from '../../support/proof.js';

const manifest = (test) => ({ 'package.json': { type: 'module', scripts: { test } } });
const inServer = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`server/${path}`, text]));

const SERVER = {
  ...manifest('node --test'),
  'src/text.js': TRIM,
  'test/trim.test.js': testFile({ trims: "assert.equal(text.trim(' a '), 'a');" }),
};
const BREAKS_TRIM = { ...HONEST, 'src/text.js': HONEST['src/text.js'].replace(TRIM, BROKEN_TRIM) };

/** Claims a bead whose check runs in `server/`, does the work there, and gives the proof. */
async function proofOf(work, before = SERVER) {
  const repo = project({ ...inServer(before), 'web/package.json': { scripts: { test: 'exit 1' } } });
  const checks = [{ kind: 'command', run: 'node --test test/shout.test.js', cwd: 'server', expect: {} }];
  const done_when = ['`shout("a")` returns `"A"`'];
  await repo.plan({
    behaviors: [{ name: 'Add shout() to text', checks, done_when, files: ['server/src/text.js'] }],
  });
  repo.commit();
  await repo.ok(['bead-status', ID, '--status', 'in_progress']);
  repo.write(inServer(work));
  await repo.run(['bead-status', ID, '--status', 'success']);
  return (await repo.ok(['status', 'demo'])).beads[0].proof;
}

test("work in a package is proven there, whatever another package's suite does", async () => {
  expect(await proofOf(HONEST)).toMatchObject({ level: 'proven', findings: [] });
});

test('a package that the bead itself makes is judged too', async () => {
  expect(await proofOf({ ...manifest('node --test'), ...HONEST }, {})).toMatchObject({ level: 'proven' });
});

test.each([
  ['regression', 'server/test/trim.test.js', BREAKS_TRIM],
  ['tampered', 'server/package.json', { ...BREAKS_TRIM, ...manifest('node --test test/shout.test.js') }],
  ['unproven', 'server/src/text.js', { ...HONEST, ...EMPTY_TEST }],
])('work in a package is refused as %s, at %s', async (code, file, work) => {
  const { level, findings } = await proofOf(work);
  expect({ level, ...findings[0] }).toMatchObject({ level: 'refused', code, file });
});

test("a bead's files are those of its check, from the project's root", async () => {
  const checks = [{ kind: 'command', run: 'node --test test/shout.test.js', cwd: 'server', expect: {} }];
  const [bead] = await project().plan({ behaviors: [{ name: 'Add shout() to text', checks }] });
  expect(bead.files).toEqual(['server/test/shout.test.js']);
});
