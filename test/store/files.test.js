import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fail, formatOne, LOG, loggedProject, projectWithThreeReports } from '../support/store.js';

test.each([
  ['a BOM', (text) => `\uFEFF${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['no last newline', (text) => text.trimEnd()],
  [
    'comments and blank lines',
    (text) => `// Kept by hand\n\n${text.replaceAll('}\n', '} // seen\n\n')}// The end`,
  ],
  ['a repeated line', (text) => `${text}${text.trimEnd().split('\n').at(-1)}\n`],
  ['a record of an unknown kind', (text) => `${text}vote: "01ARZ3NDEKTSV4RRFFQ69G5FAV": {"v":1,"seq":9}\n`],
])('a log with %s reads the same, and can be appended to', async (_name, save) => {
  const p = await projectWithThreeReports();
  const saved = save(p.read(LOG));
  p.write({ [LOG]: saved });
  await p.ok(fail('fourth'));
  expect([await p.reasons(), p.read(LOG).startsWith(saved)]).toEqual([
    ['first', 'second', 'third', 'fourth'],
    true,
  ]);
});

test.each([
  ['a torn line', (lines) => lines.with(5, lines[5].slice(0, 90)), ['first', 'third']],
  [
    'a torn line that the next one joins',
    (lines) => lines.toSpliced(5, 2, lines[5].slice(0, 90) + lines[6]),
    ['first', 'third'],
  ],
  [
    'conflict markers',
    (lines) => lines.toSpliced(5, 2, '<<<<<<< HEAD', lines[5], '=======', lines[6], '>>>>>>> other'),
    ['first', 'second', 'third'],
  ],
  [
    'a record with a wrong value',
    (lines) => lines.with(5, lines[5].replace('"failed"', '"maybe"')),
    ['first', 'third'],
  ],
])(
  '%s is an error with its line, and doctor --fix keeps a backup and the rest',
  async (_name, damage, kept) => {
    const p = await projectWithThreeReports();
    const damaged = damage(p.read(LOG).split('\n')).join('\n');
    p.write({ [LOG]: damaged });
    for (const args of [['status'], fail('more'), ['doctor']]) {
      const { exit, error } = await p.json(args);
      expect([exit, error.message]).toEqual([2, expect.stringContaining('feedback-demo.cue:6:')]);
    }
    const { findings } = await p.ok(['doctor', '--fix']);
    expect(readFileSync(findings.find(({ backup }) => backup).backup, 'utf8')).toBe(damaged);
    expect(await p.reasons()).toEqual(kept);
  },
);

test.each([
  ['file', (text) => text.replace('version: 1', 'version: 2')],
  ['record', (text) => text.replace('"v":1', '"v":2')],
])('a %s from a newer format is never written to', async (_name, newer) => {
  const p = await loggedProject();
  const text = newer(p.read(LOG));
  p.write({ [LOG]: text });
  expect((await p.json(fail('more'))).error).toMatchObject({ code: 'newer_format', fix: 'Upgrade intent.' });
  await p.run(['doctor', '--fix']);
  expect(p.read(LOG)).toBe(text);
});

test('a cache that is stale, damaged or deleted changes no answer', async () => {
  const p = await loggedProject({ bytes: 100_000 });
  const failures = async () => (await p.ok(['bead', 'show', 'DEMO-001'])).bead.failures;
  const count = await failures();
  const caches = p.path('.intent/local/cache');
  expect(readdirSync(caches)).toContain('feedback-demo.cue.json');
  expect(p.git('status', '--porcelain')).toBe(`?? ${LOG}`);
  p.write({
    [LOG]: p.read(LOG).replace('"result":"failed"', '"result":"skipped"').replace('"first"', '"firs"'),
  });
  expect(await failures()).toBe(count - 1);
  for (const name of readdirSync(caches))
    writeFileSync(
      join(caches, name),
      readFileSync(join(caches, name), 'latin1').replaceAll('1', '2'),
      'latin1',
    );
  expect(await failures()).toBe(count - 1);
  rmSync(caches, { recursive: true });
  expect(await failures()).toBe(count - 1);
});

test('doctor --fix restores the git settings', async () => {
  const p = await loggedProject();
  p.write({ '.intent/.gitattributes': '# mine' });
  expect((await p.run(['doctor'])).stdout).toContain('! .gitattributes');
  await p.ok(['doctor', '--fix']);
  expect(p.git('check-attr', 'merge', LOG)).toContain('union');
});

test('files of format version 1 open whole, and can be written to', async () => {
  const p = formatOne();
  for (const [line, data] of Object.entries(JSON.parse(p.read('expected.json'))))
    expect(await p.ok(line.split(' '))).toMatchObject(data);
  await p.ok(fail('later', 'SLUG-002'));
  await p.ok(['validate']);
});
