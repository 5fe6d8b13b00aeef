import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, scratch } from '../../support/project.js';
import { BROKEN_TRIM, HONEST, ID, SHOUT, textProject } from '../../support/proof.js';
import { CI_CHECK, complete } from '../../support/review.js';
import { idOf, plannedProject } from '../../support/run.js';

/** Every file and folder, git's and the ignored ones too, with its time and its content. */
const everythingIn = ({ dir }) =>
  readdirSync(dir, { recursive: true }).map((name) => {
    const stats = statSync(join(dir, name));
    const content = stats.isFile() ? readFileSync(join(dir, name)) : '';
    return [name, stats.mtimeMs, createHash('sha1').update(content).digest('hex')];
  });

test('a dry run writes nothing, and gives the same answer twice, on a good tree and a broken one', async () => {
  const p = await textProject({ config: { guards: ['node --check src/text.js'] } });
  await complete(p, ID, HONEST);
  p.commit();
  const clone = project();
  clone.git('clone', '-q', p.dir, '.');
  for (const [exit, code, shown] of [
    [0, HONEST['src/text.js'], /✓ DEMO-001[^]*✓ node --test\n✓ node --check/],
    [1, BROKEN_TRIM + SHOUT, /✓ DEMO-001[^]*✗ node --test\n/],
    [1, 'export {', /✗ DEMO-001[^]*✗ node --check/],
  ]) {
    clone.write({ 'src/text.js': code });
    const before = everythingIn(clone);
    const [first, second] = await Promise.all([clone.run(CI_CHECK), clone.run(CI_CHECK)]);
    expect([first.exit, first.stdout]).toEqual([exit, expect.stringMatching(shown)]);
    expect([second.exit, second.stdout]).toEqual([first.exit, first.stdout]);
    expect(everythingIn(clone)).toEqual(before);
  }
});

test("a bead whose commands build on each other does not fail on another bead's result", async () => {
  const state = join(scratch(), 'state');
  const steps = (word) => [
    { kind: 'command', run: `cp ${word}.txt "${state}"` },
    { kind: 'command', run: `cat "${state}"`, expect: { stdout: word } },
  ];
  const p = await plannedProject(
    ['red', 'blue'].map((word) => ({ name: `Store ${word}`, checks: steps(word) })),
  );
  await complete(p, idOf(1), { 'red.txt': 'red' });
  await complete(p, idOf(2), { 'blue.txt': 'blue' });
  expect((await p.ok(CI_CHECK)).results).toMatchObject([{ passed: true }, { passed: true }]);
});

test("a bead does not pass on another's result once its own command has written to the files", async () => {
  const steps = (name) => [
    { kind: 'command', run: `cp ${name}.txt out.txt` },
    { kind: 'command', run: 'cat out.txt', expect: { stdout: 'valid' } },
  ];
  const names = ['a', 'b', 'c'];
  const behaviors = names.map((name) => ({ name: `Build ${name}`, checks: steps(name) }));
  const p = await plannedProject(behaviors, { files: { '.gitignore': 'out.txt\n' } });
  for (const [at, name] of names.entries()) await complete(p, idOf(at + 1), { [`${name}.txt`]: 'valid' });
  p.write({ 'b.txt': 'broken' });
  expect((await p.json(CI_CHECK)).data.results.map(({ passed }) => passed)).toEqual([true, false, true]);
  expect((await p.json([...CI_CHECK, '--junit', '.'])).error.code).toBe('bad_junit_path');
});
