import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { listProjectFiles, scanProject } from '../../src/adapters/scan/index.js';
import { project } from '../support/project.js';

const scan = (files) => scanProject(project(files).dir);

test.each([
  [
    {
      'package.json': {
        scripts: { test: 'vitest', lint: 'eslint .', build: 'tsc' },
        dependencies: { react: '1', next: '1' },
      },
      'pnpm-lock.yaml': '',
      'pnpm-workspace.yaml': 'packages: [apps/*]',
      'tsconfig.json': '{}',
      'src/a.spec.ts': '',
    },
    {
      language: 'typescript',
      framework: 'next',
      test_runner: 'vitest',
      test_command: 'pnpm test',
      lint_command: 'pnpm run lint',
      build_command: 'pnpm run build',
      test_pattern: 'src/{name}.spec.ts',
      workspaces: ['apps/*'],
    },
  ],
  [
    {
      'package.json': {
        packageManager: 'yarn@4.0.0',
        workspaces: { packages: ['p/*'] },
        scripts: { test: 'jest' },
        devDependencies: { express: '1' },
      },
    },
    {
      language: 'javascript',
      framework: 'unknown',
      package_manager: 'yarn',
      test_runner: 'jest',
      workspaces: ['p/*'],
    },
  ],
  [
    { 'package.json': { scripts: { test: 'jest --testPathIgnorePatterns "e2e|slow" --ci 2>&1 | tee log' } } },
    { test_runner: 'jest', runner_command: 'npx jest --ci' },
  ],
  [
    { 'settings.gradle': '', 'lib/core/build.gradle': '', 'buildSrc/build.gradle': '' },
    { test_runner: 'gradle', workspaces: ['lib/core'] },
  ],
  [
    { 'package.json': { scripts: { test: 'bun test' } }, 'bun.lock': '' },
    { test_runner: 'bun', test_command: 'bun run test' },
  ],
  [
    {
      'package.json': {
        scripts: { test: 'npm run unit && xo', unit: 'c8 mocha --require test/env.js "test/**/*.js"' },
      },
    },
    { test_command: 'npm test', runner_command: 'npx mocha --require test/env.js' },
  ],
  [
    {
      'pyproject.toml':
        '[project]\ndescription = "Not django"\ndependencies = ["FastAPI>=1"]\n[dependency-groups]\ndev = ["pytest", "ruff"]',
      'uv.lock': '',
      'package.json': '{}',
      'tests/test_a.py': '',
    },
    {
      language: 'python',
      framework: 'fastapi',
      test_command: 'uv run python -m pytest',
      lint_command: 'uv run python -m ruff check .',
      test_pattern: 'tests/test_{name}.py',
    },
  ],
  [
    {
      'pyproject.toml': '[tool.pytest.ini_options]\naddopts = ["--cov=a", "--cov-fail-under=80"]',
      'a.py': '',
    },
    { test_command: 'python3 -m pytest', runner_command: 'python3 -m pytest --no-cov' },
  ],
  [
    { 'pytest.ini': '[pytest]\naddopts =\n  -q\n  --cov\n', 'a.py': '' },
    { runner_command: 'python3 -m pytest --no-cov' },
  ],
  [
    { 'pytest.ini': '[pytest]\naddopts =\n  # --cov\n  -q\n', 'a.py': '' },
    { runner_command: 'python3 -m pytest' },
  ],
  [
    { 'a.py': '', 'tests/test_a.py': 'import unittest' },
    { language: 'python', test_command: expect.stringContaining('unittest discover -s tests') },
  ],
  [
    {
      'go.mod':
        'module x\nrequire github.com/go-chi/chi/v5 v5.0.0\nrequire github.com/gin-gonic/gin v1.0.0 // indirect',
    },
    { language: 'go', framework: 'chi', test_command: 'go test ./...' },
  ],
  [
    { 'Cargo.toml': '[workspace]\nmembers = ["a"]\n[dependencies]\naxum = "1"' },
    { language: 'rust', framework: 'axum', test_command: 'cargo test --workspace' },
  ],
  [
    { 'pom.xml': '<groupId>org.springframework.boot</groupId>', 'src/test/java/app/ATest.java': '' },
    {
      language: 'java',
      framework: 'spring',
      test_command: 'mvn test',
      test_pattern: 'src/test/java/app/{name}Test.java',
    },
  ],
  [
    { 'build.gradle.kts': '', gradlew: '' },
    { package_manager: 'gradle', test_command: expect.stringContaining('gradlew test') },
  ],
  [
    { Gemfile: "# gem 'rails'\ngem 'sinatra'\ngem 'rspec'" },
    { language: 'ruby', framework: 'sinatra', test_command: 'bundle exec rspec' },
  ],
  [
    { 'mix.exs': '[{:phoenix, "~> 1.7"}]' },
    { language: 'elixir', framework: 'phoenix', test_command: 'mix test' },
  ],
  [
    { 'gleam.toml': '[dependencies]\nwisp = "1"' },
    { language: 'gleam', framework: 'wisp', test_command: 'gleam test' },
  ],
  [{ 'Package.swift': '' }, { language: 'swift', test_command: 'swift test' }],
])('project %#', async (files, expected) => {
  expect(await scan(files)).toMatchObject(expected);
  const saved = Object.entries(files).map(([path, text]) => [
    path,
    `\uFEFF${typeof text === 'string' ? text : JSON.stringify(text, null, 2)}`.replaceAll('\n', '\r\n'),
  ]);
  expect(await scan(Object.fromEntries(saved))).toMatchObject(expected);
});

test('says unknown rather than guess', async () => {
  expect(await scan({ 'a.py': '', 'b.js': '' })).toEqual({ language: 'unknown', framework: 'unknown' });
  const fresh = { scripts: { test: 'echo "Error: no test specified" && exit 1' } };
  expect(await scan({ 'package.json': fresh })).not.toHaveProperty('test_command');
});

test('lists files as git would, and enters no link', async () => {
  const at = project({
    '.gitignore': 'dist/\r\n*.log\r\n',
    'dist/a.js': '',
    'a.log': '',
    'src/.gitignore': '!keep.log',
    'src/keep.log': '',
    'node_modules/x/a.js': '',
  });
  symlinkSync(at.dir, at.path('src/loop'), 'junction');
  expect(await listProjectFiles(at.dir)).toEqual([
    '.gitignore',
    'src/.gitignore',
    'src/keep.log',
    'src/loop',
  ]);
});

test('intent scan shows the project from a subfolder, and names a damaged manifest', async () => {
  const at = project({ 'package.json': { scripts: { test: 'node --test' } }, 'src/a.js': '' });
  at.commit();
  expect((await at.ok(['scan'], { cwd: 'src' })).codebase).toMatchObject({ test_runner: 'node:test' });
  at.write({ 'package.json': '{' });
  expect(await at.json(['scan'])).toMatchObject({ exit: 2, error: { code: 'bad_manifest' } });
});
