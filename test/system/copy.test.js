import { execSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, scratch } from '../support/project.js';
import { SHOUT, testFile, textProject, TRIM } from '../support/proof.js';

const shell = (p, command) =>
  execSync(command, { cwd: p.dir, env: p.env, encoding: 'utf8', stdio: 'pipe' }).trim();

test.each([
  ["text.shout('a');", 'refused'],
  ["assert.equal(text.shout('a'), 'A');", 'proven'],
])('in a pnpm workspace, the test %s of another package ends %s', async (body, level) => {
  const pnpm = `node ${join(ROOT, '.tools/runners/node_modules/pnpm/bin/pnpm.cjs')}`;
  const files = {
    '.gitignore': 'node_modules\n',
    'pnpm-workspace.yaml': 'packages: [packages/*]\n',
    'packages/text/package.json': { name: 'text', version: '1.0.0', type: 'module', exports: './index.js' },
    'packages/text/index.js': TRIM,
    'packages/app/package.json': {
      name: 'app',
      type: 'module',
      scripts: { test: 'node --test' },
      dependencies: { text: 'workspace:*' },
    },
  };
  const behavior = {
    name: 'Add shout',
    check: `${pnpm} --filter app test shout.test.js`,
    files: ['packages/text/index.js'],
  };
  const p = await textProject({ files, behaviors: [behavior] });
  shell(p, `${pnpm} install --offline --store-dir ${scratch()}`);
  await p.claim();
  p.write({
    'packages/text/index.js': TRIM + SHOUT,
    'packages/app/shout.test.js': testFile({ shouts: body }, 'text'),
  });
  expect((await p.report()).level).toBe(level);
});

const PYTHON_TEST = (body) =>
  `import unittest\nimport text\n\n\nclass Shout(unittest.TestCase):\n    def test_shouts(self):\n        ${body}\n`;

test.each([
  ['in the project', "text.shout('a')", 'refused'],
  ['in the project', "self.assertEqual(text.shout('a'), 'A')", 'proven'],
  ['elsewhere', "text.shout('a')", 'refused'],
  ['elsewhere', "self.assertEqual(text.shout('a'), 'A')", 'proven'],
])('with an editable install in an environment %s, the test %s ends %s', async (where, body, level) => {
  const environment = where === 'elsewhere' ? join(scratch(), 'env') : '.venv';
  const python = `${environment}/bin/python`;
  // Without a pyproject.toml, only the environment's own path file leads to the code.
  const manifest = where === 'elsewhere' ? { 'pyproject.toml': '[project]\nname = "text"\n' } : {};
  const files = { ...manifest, '.gitignore': '.venv\n', 'src/text.py': 'NAME = "text"\n' };
  const behavior = {
    name: 'Add shout',
    check: `${python} -m unittest tests/test_shout.py`,
    files: ['src/text.py'],
  };
  const p = await textProject({ files, behaviors: [behavior] });
  shell(p, `python3 -m venv --without-pip ${environment}`);
  const packages = shell(p, `${python} -c "import site; print(site.getsitepackages()[0])"`);
  writeFileSync(join(packages, 'text.pth'), `${p.path('src')}\n`);
  await p.claim();
  p.write({
    'src/text.py': 'NAME = "text"\n\n\ndef shout(value):\n    return value.upper()\n',
    'tests/test_shout.py': PYTHON_TEST(body),
  });
  expect((await p.report()).level).toBe(level);
  expect(shell(p, `${python} -B -c "import text; print(text.__file__)"`)).toBe(p.path('src/text.py'));
});
