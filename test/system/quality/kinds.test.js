import { expect, test } from 'vitest';
import { checklist, checksOf, fixed, SHELF } from '../../support/shelf.js';

test('tests that come first may fail, and the task that implements them takes them as its check', async () => {
  const { repo, beads } = await fixed(
    '# Plan\n\n1. Write sorting tests\n2. Add a Backups section to README.md\n3. Implement sorting\n',
  );
  const run = 'node --test test/sorting.test.js';
  expect([beads[0], beads[2]].map((bead) => [bead.kind, checksOf(bead)])).toEqual([
    ['test', [run]],
    ['feature', [run]],
  ]);
  repo.commit();
  const report = async (files) => {
    const { bead } = await repo.ok(['next', 'demo', '--claim']);
    repo.write(files);
    const { data } = await repo.json(['bead-status', bead.id, '--status', 'success']);
    return [data.bead.status, data.bead.verified];
  };
  const tests = `import assert from 'node:assert';\nimport test from 'node:test';\nimport * as shelf from '../shelf.js';\ntest('sorts', () => assert.deepEqual(shelf.sorted([2, 1]), [1, 2]));\n`;
  expect(await report({ 'test/sorting.test.js': tests })).toEqual(['completed', true]);
  expect(await report({ 'README.md': '# Shelf\n\n## Backups\n\nCopy it.\n' })).toEqual(['completed', true]);
  const code = `${SHELF['shelf.js']}export const sorted = (books) => books.toSorted();\n`;
  expect(await report({ 'shelf.js': code })).toEqual(['completed', true]);
});

test('work that leaves alone the file that it had to change is refused', async () => {
  const { repo } = await fixed(checklist(['Explain loans in README.md']));
  repo.commit();
  const { bead } = await repo.ok(['next', 'demo', '--claim']);
  repo.write({ 'NOTES.md': 'Loans.\n' });
  const { exit, data } = await repo.json(['bead-status', bead.id, '--status', 'success']);
  expect([exit, data.bead.proof.findings[0]]).toMatchObject([1, { code: 'unproven', file: 'README.md' }]);
});

test('a refactor need not mend a test that was failing before it', async () => {
  const failing =
    "import test from 'node:test';\ntest('counts', () => {});\ntest('old', () => { throw new Error('Red'); });\n";
  const { repo } = await fixed(checklist(['Refactor shelf.js']), { ...SHELF, 'test/shelf.test.js': failing });
  repo.commit();
  const { bead } = await repo.ok(['next', 'demo', '--claim']);
  repo.write({ 'shelf.js': 'export function count(books) {\n  return books.length;\n}\n' });
  expect((await repo.ok(['bead-status', bead.id, '--status', 'success'])).bead.verified).toBe(true);
  expect((await repo.json(['verify', 'demo'])).data.reopened).toEqual([]);
});

test('a chore need not mend a build that was failing before it, but may not break one', async () => {
  const statusWith = async (build) => {
    const manifest = { type: 'module', scripts: { build } };
    const { repo } = await fixed(checklist(['Create tsconfig.json']), {
      'package.json': manifest,
      'a.js': '',
    });
    repo.commit();
    const { bead } = await repo.ok(['next', 'demo', '--claim']);
    repo.write({ 'tsconfig.json': { compilerOptions: { strict: true } } });
    return (await repo.json(['bead-status', bead.id, '--status', 'success'])).data.bead.status;
  };
  expect(await statusWith('node missing.js')).toBe('completed');
  expect(await statusWith('test ! -f tsconfig.json')).toBe('failed');
});
