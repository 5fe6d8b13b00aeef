import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import which from 'which';
import { claimed } from '../support/shop.js';
import { OWN_MODULES, RUNNER_MODULES } from '../support/test-results.js';

const withModules = (modules) => (at) => symlinkSync(modules, at.path('node_modules'), 'junction');
const BASE = { '.gitignore': 'node_modules\n.venv\n__pycache__\n', 'package.json': {} };

test('vitest with a named project and a config: the source is suspected, and a count of calls is quoted', async () => {
  const files = {
    ...BASE,
    'vitest.config.mjs': `export default { test: { name: 'main' } };`,
    'tell.ts': `export function tell(items: string[], say: (item: string) => void): void {
  if (items.length === 1) {
    return;
  }
  items.forEach(say);
}\n`,
    'tell.test.ts': `import { expect, test, vi } from 'vitest';
import { tell } from './tell';
test.each([[['a', 'b']], [['a']]])('tells of %j', (items) => {
  const say = vi.fn();
  tell(items, say);
  expect.soft(say).toHaveBeenCalledTimes(items.length);
  expect.soft(say.mock.calls.length).toBe(items.length);
});\n`,
  };
  const check = 'npx vitest run --config vitest.config.mjs tell.test.ts';
  const { fail } = await claimed(files, { check }, {}, withModules(OWN_MODULES));
  const { entry, brief } = await fail('--strategy', 'inversion');
  expect(brief).toContain('and then: expected +0 to be 1');
  expect(entry.root_cause).toMatch(/`tells of \["a"\]` fails with .*to be called 1 times, but got 0 times/);
  expect(entry.suspects).toMatchObject([{ file: 'tell.ts', line: 3, function: 'tell' }]);
  expect(JSON.stringify(entry.bead.lesson)).not.toContain('vitest.config');
});

test('jest: its own diff is kept, and a wrong text is traced to the table that holds it', async () => {
  const files = {
    ...BASE,
    'labels.js': `const LABELS = {\n  save: 'Save',\n  quit: 'Quitt now',\n};\nexports.menu = () => Object.values(LABELS).join('\\n');\n`,
    'labels.test.js': `test('lists', () => {\n  expect(require('./labels').menu()).toBe('Save\\nQuit now');\n});\n`,
  };
  const { fail } = await claimed(files, { check: 'npx jest labels' }, {}, withModules(RUNNER_MODULES));
  const { entry, brief } = await fail('--strategy', 'inversion');
  expect(brief).toMatch(/- expected, \+ actual:\n {4}Save\n {2}- Quit now\n {2}\+ Quitt now/);
  expect(entry.suspects).toContainEqual(expect.objectContaining({ file: 'labels.js', line: 3 }));
});

const PYTHON = {
  ...BASE,
  'uv.lock': '',
  'pyproject.toml': '[project]\nname = "rates"\n[tool.pytest.ini_options]\npythonpath = ["."]\n',
  'rates.py': 'def rate(country):\n    return {"fr": 20}[country]\n',
  'tests/test_known.py': 'from rates import rate\n\ndef test_france():\n    assert rate("fr") == 20\n',
  'tests/test_rates.py': `import pytest
from rates import rate

@pytest.fixture
def ledger():
    yield
    raise OSError("still open")

@pytest.mark.parametrize("country", ["de"])
def test_rate(ledger, country):
    print("asking"); assert rate(country) == 19
`,
};

function withVenv(at) {
  at.write({ '.venv/bin/pytest': `#!/bin/sh\nexec ${which.sync('pytest')} "$@"\n` });
  spawnSync('chmod', ['+x', at.path('.venv/bin/pytest')]);
}

test("pytest: the real exception comes before the teardown's, with its arguments and its source", async () => {
  const { fail } = await claimed(PYTHON, { check: '.venv/bin/pytest tests/test_rates.py' }, {}, withVenv);
  const { entry, brief } = await fail('--log-only');
  expect(entry.root_cause).toMatch(/^Crash at `rates\.py:2`.*KeyError: 'de'/);
  for (const fact of [
    'in teardown: OSError: still open',
    "rate(country='de')",
    'printed: asking',
    '>11|     print("asking"); assert rate(country) == 19',
  ])
    expect(brief).toContain(fact);
});

test("a check from a pytest log starts as the bead's own does, whatever the lock file, and lets the fix pass", async () => {
  const check = '.venv/bin/pytest tests/test_known.py';
  const { 'tests/test_rates.py': tests, ...files } = PYTHON;
  const { at, id, regenerate } = await claimed(files, { check }, {}, withVenv);
  at.write({ 'tests/test_rates.py': tests });
  const input = spawnSync('pytest', ['tests/test_rates.py'], { cwd: at.dir, env: at.env }).stdout;
  await at.ok(['bead-status', id, '--status', 'failed', '--output', '-'], { input });
  const { entry, brief } = await regenerate('--strategy', 'inversion');
  expect(entry.root_cause).toContain("KeyError: 'de'");
  expect(brief).toMatch(/country = 'de'[^]*return \{"fr": 20\}\[country\]/);
  expect(entry.bead.checks[1].run).toBe('.venv/bin/pytest tests/test_rates.py');
  at.write({
    'rates.py': PYTHON['rates.py'].replace('20}', '20, "de": 19}'),
    'tests/test_rates.py': PYTHON['tests/test_rates.py'].replace(/ +raise.*\n/, ''),
  });
  expect((await at.json(['bead-status', id, '--status', 'success'])).exit).toBe(0);
});

test('go: the branch that only the failing test takes is the first suspect', async () => {
  const files = {
    'go.mod': 'module example.com/abs\n\ngo 1.21\n',
    'abs.go': 'package abs\n\nfunc Abs(n int) int {\n\tif n < 0 {\n\t\treturn n\n\t}\n\treturn n\n}\n',
    'abs_test.go': `package abs
import "testing"
func TestUp(t *testing.T) { if Abs(1) != 1 { t.Fatal("wrong") } }
func TestDown(t *testing.T) { t.Log("starting"); if got := Abs(-1); got != 1 { t.Fatalf("got %d, want 1", got) } }\n`,
  };
  const { fail } = await claimed(files, { check: 'go test -run "TestUp|TestDown" .' });
  const { entry } = await fail('--strategy', 'inversion');
  expect(entry.root_cause).toContain('`TestDown` fails with `got -1, want 1`');
  expect(entry.suspects).toMatchObject([{ file: 'abs.go', line: 5, function: 'Abs' }]);
});

test.each([
  ['python3 -m unittest', /9 != 6[^]*in the subtest \(n=3\)\n +and then: AssertionError: 16 != 8 \(n=4\)/],
  ['pytest', /`Doubles > test_all` fails with `AssertionError: 9 != 6`/],
])('%s tells of failing subtests, though a later one passes', async (runner, said) => {
  const tests = `import unittest
class Doubles(unittest.TestCase):
    def test_all(self):
        for n in (3, 4, 2):
            with self.subTest(n=n):
                self.assertEqual(n * n, n + n)\n`;
  const { fail } = await claimed({ 'test_doubles.py': tests }, { check: `${runner} test_doubles.py` });
  const { brief } = await fail('--log-only');
  expect(brief).toMatch(said);
});
