// A `tests` check runs whichever tests the work writes, and a file check with patterns finds its own files.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../../support/project.js';
import { BROKEN_TRIM, EMPTY_TEST, FILES, HONEST, ID, SHOUT, testFile, TRIM } from '../../support/proof.js';
import { scriptedAgent } from '../../support/run.js';

const OWN_TESTS = { name: 'Add shout() to text', checks: [{ kind: 'tests' }] };
const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const MONOREPO = { ...inFolder('server', FILES), 'web/package.json': { scripts: { test: 'exit 1' } } };

/** Claims a bead, does the work, and gives the report. */
async function handIn(repo, work, id) {
  await repo.ok(['bead-status', id, '--status', 'in_progress']);
  repo.write(work);
  return (await repo.json(['bead-status', id, '--status', 'success'])).data.feedback;
}

async function planned(files, behaviors = [OWN_TESTS], spec = {}) {
  const repo = project(files);
  await repo.plan({ behaviors, ...spec });
  repo.commit();
  repo.hand = (work, id = ID) => handIn(repo, work, id);
  return repo;
}

const commandsOf = ({ checks }) => checks.filter(({ role }) => role === 'main').map(({ command }) => command);

test('the tests in the change run in their package, and guard later work', async () => {
  const later = { name: 'Add whisper() to text', checks: [{ kind: 'tests' }] };
  const repo = await planned(MONOREPO, [OWN_TESTS, later]);
  const report = await repo.hand(inFolder('server', HONEST));
  expect(report.proof).toMatchObject({ level: 'proven', tests: ['server/test/shout.test.js'] });
  expect(commandsOf(report)).toEqual(['node --test test/shout.test.js']);
  expect((await repo.json(['verify', 'demo', '--dry-run'])).exit).toBe(0);

  const whisper = 'export const whisper = (value) => value.toLowerCase();\n';
  const { proof } = await repo.hand(
    inFolder('server', {
      'src/text.js': `${TRIM}export const shout = (value) => value;\n${whisper}`,
      'test/whisper.test.js': testFile({ whispers: "assert.equal(text.whisper('A'), 'a');" }),
    }),
    'DEMO-002',
  );
  expect(proof.findings[0]).toMatchObject({ code: 'regression', file: 'server/test/shout.test.js' });
  expect((await repo.json(['verify', 'demo'])).data.reopened).toEqual([ID]);
});

test.each([
  ['no test', { 'src/text.js': TRIM + SHOUT }, 'check_failed', 'Add a test'],
  [
    'only a helper',
    { 'src/text.js': TRIM + SHOUT, 'test/data.js': 'export const a = 1;\n' },
    'check_failed',
    'Add a test',
  ],
  ['an empty test', { ...HONEST, ...EMPTY_TEST }, 'unproven', 'still pass'],
  ['a failing test', { ...HONEST, 'src/text.js': TRIM }, 'check_failed', 'shout.test.js'],
  ['a break beside it', { ...HONEST, 'src/text.js': BROKEN_TRIM + SHOUT }, 'regression', 'trims'],
])('work with %s is refused', async (_, work, code, words) => {
  const repo = await planned(MONOREPO);
  const { proof } = await repo.hand(inFolder('server', work));
  expect([proof.level, proof.findings[0]]).toMatchObject([
    'refused',
    { code, message: expect.stringContaining(words) },
  ]);
});

test('a test that no runner can start is named, and counts once its package has one', async () => {
  const repo = await planned({ 'README.md': '# Text\n' });
  const spec = "import { shout } from '../src/text.ts';\nit('shouts', () => expect(shout('a')).toBe('A'));\n";
  const { proof } = await repo.hand({ 'src/text.ts': SHOUT, 'test/shout.test.ts': spec });
  expect(proof.findings[0].message).toContain('No test runner was found for test/shout.test.ts');

  rmSync(join(repo.dir, 'test'), { recursive: true });
  rmSync(join(repo.dir, 'src'), { recursive: true });
  const report = await repo.hand({ 'package.json': FILES['package.json'], ...HONEST });
  expect(report.proof).toMatchObject({ level: 'proven', tests: ['test/shout.test.js'] });
});

test('work with no code to test goes to a person, and stays approved', async () => {
  const repo = await planned(FILES, [{ name: 'Keep the header in view', checks: [{ kind: 'tests' }] }]);
  expect((await repo.hand({})).proof.level).toBe('refused');
  const { proof } = await repo.hand({ 'src/page.css': 'header { position: sticky; }\n' });
  expect([proof.level, proof.findings[0].code]).toEqual(['doubted', 'no_check']);
  await repo.ok(['bead', 'approve', ID, '--reason', 'It stays in view']);
  expect((await repo.ok(['verify', 'demo'])).reopened).toEqual([]);
});

test('code that is only moved needs no test', async () => {
  const repo = await planned(FILES, [{ name: 'Give trimming a module', checks: [{ kind: 'tests' }] }]);
  const { proof } = await repo.hand({
    'src/trim.js': TRIM,
    'src/text.js': "export { trim } from './trim.js';\n",
  });
  expect([proof.level, proof.findings[0].code]).toEqual(['doubted', 'no_check']);
});

test('the tests that an earlier bead left failing are enough', async () => {
  const repo = await planned(FILES, [
    { key: 'tests', name: 'Write tests for shout()', kind: 'test', checks: [{ kind: 'tests' }] },
    { ...OWN_TESTS, requires: ['tests'] },
  ]);
  const { 'src/text.js': code, ...tests } = HONEST;
  await repo.hand(tests);
  const report = await repo.hand({ 'src/text.js': code }, 'DEMO-002');
  expect([report.proof.level, commandsOf(report)]).toEqual(['proven', ['node --test test/shout.test.js']]);
  expect((await repo.ok(['verify', 'demo'])).reopened).toEqual([]);
});

const OLD_TEST = "assert.equal(text.trim(' a '), 'a');";

test.each([
  [
    'a test that is added to an old file',
    FILES,
    {
      'src/text.js': TRIM + SHOUT,
      'test/trim.test.js': testFile({ trims: OLD_TEST, shouts: "assert.equal(text.shout('a'), 'A');" }),
    },
    'node --test test/trim.test.js',
  ],
  [
    'pytest, beside a helper that holds no test',
    { 'api/pyproject.toml': '[project]\nname = "api"\n\n[tool.pytest.ini_options]\npythonpath = ["."]\n' },
    inFolder('api', {
      'text.py': 'def shout(value):\n    return value.upper()\n',
      'tests/test_utils.py': 'WORD = "a"\n',
      'tests/test_text.py': 'from text import shout\n\n\ndef test_shout():\n    assert shout("a") == "A"\n',
    }),
    'python3 -m pytest tests/test_text.py',
  ],
  [
    'Go, in a module that the work creates',
    { 'README.md': '# Text\n' },
    {
      'go.mod': 'module example.com/demo\n\ngo 1.21\n',
      'text/text.go':
        'package text\n\nimport "strings"\n\nfunc Shout(v string) string { return strings.ToUpper(v) }\n',
      'text/text_test.go':
        'package text\n\nimport "testing"\n\nfunc TestShout(t *testing.T) {\n\tif Shout("a") != "A" {\n\t\tt.Fatal("quiet")\n\t}\n}\n',
    },
    'go test ./text/',
  ],
  [
    'Rust, beside the code',
    {
      'Cargo.toml': '[package]\nname = "demo"\nversion = "0.1.0"\nedition = "2021"\n',
      '.gitignore': 'target\nCargo.lock\n',
      'src/lib.rs': '',
    },
    {
      'src/lib.rs': 'pub mod text;\n',
      'src/text.rs':
        'pub fn shout(value: &str) -> String {\n    value.to_uppercase()\n}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn shouts() {\n        assert_eq!(super::shout("a"), "A");\n    }\n}\n',
    },
    'cargo test text::',
  ],
])('honest work is proven by %s', async (_, files, work, command) => {
  const report = await (await planned(files)).hand(work);
  expect([report.proof, commandsOf(report)]).toMatchObject([{ level: 'proven' }, [command]]);
});

test('tests that are written first may fail, and then check the code and the bead that sums both up', async () => {
  const ofTests = { kind: 'tests', of: [ID] };
  const repo = await planned(MONOREPO, [
    { key: 'tests', name: 'Write tests for shout()', kind: 'test', checks: [{ kind: 'tests' }] },
    { key: 'code', name: 'Add shout() to text', checks: [ofTests], requires: ['tests'] },
    { name: 'Shouting', kind: 'chore', checkpoint: true, checks: [ofTests], requires: ['code'] },
  ]);
  const { 'src/text.js': code, ...tests } = HONEST;
  const first = await repo.hand(inFolder('server', tests));
  expect([first.verified, first.proof.findings[0].code]).toEqual([true, 'awaits_code']);
  const weakened = await repo.hand(inFolder('server', EMPTY_TEST), 'DEMO-002');
  expect(weakened.proof.level).toBe('refused');
  const second = await repo.hand(inFolder('server', { ...tests, 'src/text.js': code }), 'DEMO-002');
  expect(second.proof.level).toBe('proven');
  expect(await repo.hand({}, 'DEMO-003')).toMatchObject({ verified: true, checks: [{ passed: true }, {}] });
});

test("without a claim, tests that came in with an earlier bead's report are run with the suite", async () => {
  const repo = await planned(FILES, [
    OWN_TESTS,
    { name: 'Make shout() public', checks: [{ kind: 'tests' }] },
  ]);
  await repo.hand(HONEST);
  repo.write({
    'src/index.js': "import { shout } from './text.js';\nexport const call = () => shout('hey');\n",
  });
  const { feedback } = await repo.ok(['bead-status', 'DEMO-002', '--status', 'success']);
  expect([feedback.proof.level, commandsOf(feedback)]).toEqual(['doubted', ['npm test']]);
});

test.each([[[]], [['--parallel', '2']]])('a run %j learns from a failure of such tests', async (flags) => {
  const repo = await planned(MONOREPO);
  const wrong = { ...HONEST, 'src/text.js': `${TRIM}export const shout = (value) => value.toLowerCase();\n` };
  const agent = scriptedAgent({ '*': [wrong, HONEST].map((work) => ({ write: inFolder('server', work) })) });
  await repo.ok(['run', 'demo', ...agent.option, ...flags]);
  const [first, second] = agent.calls().map(({ brief }) => brief);
  expect(first).toContain('They are found in your change');
  expect(second).toContain('`server/src/text.js` (suspected)');
  expect((await repo.ok(['status', 'demo'])).beads[0].proof.level).toBe('proven');
});

test('tests that were failing already in the same file do not count against the work', async () => {
  const old = { trims: OLD_TEST, pads: "assert.equal(text.trim('a'), ' a');" };
  const repo = await planned({ ...FILES, 'test/trim.test.js': testFile(old) });
  const withShout = (body) => ({
    'src/text.js': TRIM + SHOUT,
    'test/trim.test.js': testFile({ ...old, shouts: body }),
  });
  expect((await repo.hand(withShout(''))).proof.level).toBe('refused');
  expect((await repo.hand(withShout("assert.equal(text.shout('a'), 'b');"))).proof.level).toBe('refused');
  expect((await repo.hand(withShout("assert.equal(text.shout('a'), 'A');"))).proof.level).toBe('proven');
  expect((await repo.ok(['verify', 'demo'])).reopened).toEqual([]);
});

test('a fix that makes a failing test pass needs no other', async () => {
  const repo = await planned(
    { ...FILES, 'src/text.js': BROKEN_TRIM },
    [{ name: 'Mend trim()', checks: [{ kind: 'tests' }] }],
    { test_command: 'npm test' },
  );
  const report = await repo.hand({ 'src/text.js': TRIM });
  expect([report.proof.level, commandsOf(report)]).toEqual(['proven', ['npm test']]);
});

test("an unclaimed bead is not proven by another bead's tests", async () => {
  const others = ['Make shout() trim too', 'Add whisper()'].map((name) => ({
    name,
    checks: [{ kind: 'tests' }],
  }));
  const repo = await planned(FILES, [OWN_TESTS, ...others]);
  const report = async (id) => (await repo.ok(['bead-status', id, '--status', 'success'])).feedback.proof;
  repo.write(HONEST);
  expect((await report('DEMO-003')).findings[0].message).toContain("no word of the bead's title");
  expect((await report('DEMO-002')).findings[0].message).toContain('nothing has changed since DEMO-003');
});

test('an unclaimed bead is proven by tests that are about it', async () => {
  const repo = await planned(FILES);
  repo.write(HONEST);
  expect((await repo.ok(['bead-status', ID, '--status', 'success'])).feedback.proof.level).toBe('proven');
});

test('a task that its plan calls done is not verified by tests that nobody has seen', async () => {
  const repo = project({ ...FILES, 'plan.md': '- [x] Add shout() to text\n' });
  await repo.ok(['import', 'plan.md', '--session', 'demo']);
  await repo.ok(['bead', 'edit', ID, '--check-json', '{"kind": "tests"}']);
  const { exit, data } = await repo.json(['verify', 'demo']);
  expect([exit, data.results[0].passed]).toEqual([1, false]);
});

test('a test that is not run beside one that is raises a doubt', async () => {
  const repo = await planned({ ...inFolder('server', FILES), 'web/package.json': {} });
  const { proof } = await repo.hand({
    ...inFolder('server', HONEST),
    'web/list.test.ts': "it('lists', () => {});\n",
  });
  expect([proof.level, proof.findings[0]]).toMatchObject([
    'doubted',
    { code: 'test_not_run', file: 'web/list.test.ts' },
  ]);
});

test('a bead that sums up work with no tests goes to a person, and one that names no bead fails', async () => {
  const summing = (name, of) => ({ name, kind: 'chore', checkpoint: true, checks: [{ kind: 'tests', of }] });
  const repo = await planned(FILES, [OWN_TESTS, summing('Looks', [ID]), summing('Sounds', ['NONE-9'])]);
  await repo.hand({ 'src/page.css': 'h1 { text-transform: uppercase; }\n' });
  expect((await repo.hand({}, 'DEMO-002')).proof.level).toBe('doubted');
  expect((await repo.hand({}, 'DEMO-003')).error.message).toContain('the tests of NONE-9 cannot be run');
});

test('a pair of beads still shares its tests after an export and an import under another name', async () => {
  const first = await planned(FILES, [
    { key: 'tests', name: 'Write tests for shout()', kind: 'test', checks: [{ kind: 'tests' }] },
    { name: 'Add shout() to text', checks: [{ kind: 'tests', of: [ID] }], requires: ['tests'] },
  ]);
  const { stdout } = await first.run(['export', 'demo', '--format', 'beads']);
  const repo = project({ ...FILES, 'issues.jsonl': stdout });
  await repo.ok(['import', 'issues.jsonl', '--session', 'copy', '--accept-commands']);
  repo.commit();
  const { 'src/text.js': code, ...tests } = HONEST;
  await handIn(repo, tests, 'COPY-001');
  expect((await handIn(repo, { 'src/text.js': code }, 'COPY-002')).proof.level).toBe('proven');
});

test('a file check with patterns asks for new content in a file that matches', async () => {
  const expected = { changed: true, matching: ['*.md'], contains: ['Loans'] };
  const checks = [{ kind: 'file', path: 'docs', expect: expected }];
  const files = {
    'docs/a.md': '# Loans\n\n- [ ] Explain them\n',
    'docs/b.md': 'Old.\n',
    '.gitignore': 'built/\n',
  };
  const repo = await planned(files, [{ name: 'Explain loans', kind: 'docs', checks }]);
  await repo.ok(['bead-status', ID, '--status', 'in_progress']);
  rmSync(join(repo.dir, 'docs/b.md'));
  const idle = {
    'docs/a.md': '# Loans\n\n- [x] Explain them\n',
    'docs/c.md': '\n',
    'README.md': 'Loans last a week.\n',
  };
  expect((await repo.hand(idle)).proof.findings[0].message).toContain('a file in docs like *.md');
  const ignored = await repo.hand({ 'docs/a.md': 'It holds books.\n', 'docs/built/a.md': '# Loans\n' });
  expect(ignored.error.message).toContain('holds no such file with "Loans"');
  const written = await repo.hand({ 'docs/explanation.md': '# Loans\n\nLoans last two weeks.\n' });
  expect(written.proof).toMatchObject({ level: 'proven', findings: [] });
});

test('a file that is usually empty counts as written', async () => {
  const checks = [{ kind: 'file', path: '.', expect: { changed: true, matching: ['**/py.typed'] } }];
  const repo = await planned({ 'shop/__init__.py': '' }, [
    { name: 'Mark the package as typed', kind: 'chore', checks },
  ]);
  expect((await repo.hand({ 'shop/py.typed': '' })).result).toBe('success');
});

test("a bead's own copy of an older suite command is not taken to have passed because the new one did", async () => {
  const stale = { kind: 'command', id: 'suite', role: 'guard', run: 'node gone.js' };
  const changed = { kind: 'file', path: 'README.md', expect: { changed: true } };
  const tidy = { name: 'Tidy the README', kind: 'chore', checks: [changed, stale] };
  const repo = await planned(FILES, [OWN_TESTS, tidy], { test_command: 'npm test' });
  await repo.hand(HONEST);
  const { proof } = await repo.hand({ 'README.md': '# Text\n\nTrims and shouts.\n' }, 'DEMO-002');
  expect(proof.findings.map(({ code }) => code)).not.toContain('regression');
  expect(proof.level).not.toBe('refused');
});
