import { describe, expect, test } from 'vitest';
import { project } from '../support/project.js';

const PLAN = { 'todo.md': '- [ ] Greet the user\n' };
const node = (scripts, more = {}) => ({
  'package.json': { scripts: { test: 'node --test', ...scripts }, ...more },
});
const TYPESCRIPT = { devDependencies: { typescript: '^5' } };
const TSCONFIG = { 'tsconfig.json': '{ /* strict */ }', 'a.ts': '' };
const config = (guards) => ({ '.intent/config.yaml': `guards: ${JSON.stringify(guards)}\n` });

describe('the guards that are proposed', () => {
  test.each([
    ['no project', {}, []],
    [
      'scripts for types, lint and build',
      node({ build: 'vite build', lint: 'eslint .', typecheck: 'tsc --noEmit', start: 'node .' }),
      ['npm run typecheck', 'npm run lint', 'npm run build'],
    ],
    ['pnpm', { ...node({ lint: 'eslint .' }), 'pnpm-lock.yaml': '' }, ['pnpm run lint']],
    ['TypeScript with no script', { ...node({}, TYPESCRIPT), ...TSCONFIG }, ['tsc --noEmit']],
    ['a tsconfig without TypeScript', { ...node({}), ...TSCONFIG }, []],
    [
      'a tsconfig of references',
      { ...node({}, TYPESCRIPT), 'tsconfig.json': { references: [{ path: 'a' }] } },
      [],
    ],
    ['a linter that fixes', node({ lint: 'eslint --fix .' }), []],
    [
      'a fixing linter beside one that checks',
      node({ lint: 'eslint . --fix', 'lint:check': 'eslint .' }),
      ['npm run lint:check'],
    ],
    ['a dry run of fixes', node({ lint: 'eslint --fix-dry-run .' }), ['npm run lint']],
    [
      'a script that calls one that writes',
      node({ lint: 'eslint . && npm run tidy', tidy: 'prettier -w .' }),
      [],
    ],
    ['--fix passed on to a script', node({ lint: 'npm run es -- --fix', es: 'eslint .' }), []],
    [
      'a list of scripts of which one writes',
      node({ lint: 'run-s lint:*', 'lint:css': 'stylelint --fix .' }),
      [],
    ],
    ['a build that formats first', node({ prebuild: 'prettier --write .', build: 'vite build' }), []],
    [
      'a workspace that fixes',
      {
        ...node({ lint: 'turbo run lint', build: 'turbo run build' }),
        'web/package.json': { scripts: { lint: 'eslint --fix .', build: 'vite build' } },
      },
      ['npm run build'],
    ],
    [
      'a build whose settings are for publishing',
      node({ build: 'tsc -p tsconfig.publish.json' }),
      ['npm run build'],
    ],
    ['a build in the cloud', node({ build: 'eas build' }), []],
    ['a watcher and a placeholder', node({ build: 'tsc -w', lint: 'echo "none yet"' }), []],
    ['a script that calls itself', node({ lint: 'eslint . && npm run lint -- -q' }), ['npm run lint']],
    ['a linter that runs before the tests', node({ pretest: 'npm run lint', lint: 'eslint .' }), []],
    [
      'a compiler that the test script runs',
      { ...node({ test: 'tsc && node --test', build: 'tsc', lint: 'eslint .' }, TYPESCRIPT), ...TSCONFIG },
      ['npm run lint'],
    ],
    [
      'a linter that a Makefile runs with the tests',
      {
        ...node({ test: 'make check', lint: 'eslint .' }),
        Makefile: 'check: style\n\tnode --test\nstyle:\n\t@npx eslint .\n',
      },
      [],
    ],
    [
      'a guard that the config has',
      { ...node({ lint: 'eslint .', build: 'vite build' }), ...config(['npm run lint']) },
      ['npm run build'],
    ],
    [
      'a guard that the config has in other words',
      { ...node({ lint: 'eslint .' }), ...config(['npx eslint .']) },
      [],
    ],
    [
      'mypy and ruff',
      { 'pyproject.toml': '[tool.mypy]\nstrict = true\n[tool.ruff.lint]\nselect = ["E"]\n' },
      ['python3 -m mypy .', 'python3 -m ruff check .'],
    ],
    [
      'mypy with its own files, and ruff set to fix',
      { 'setup.cfg': '[mypy]\nfiles = src\n', 'ruff.toml': 'fix = true\n', 'uv.lock': '' },
      ['uv run python -m mypy', 'uv run python -m ruff check --no-fix .'],
    ],
    ['Python tools that are not configured', { 'requirements.txt': 'mypy\nruff\n' }, []],
    ['Go', { 'go.mod': 'module demo\n' }, ['go vet ./...']],
    ['Rust', { 'Cargo.toml': '[package]\nname = "demo"\n' }, ['cargo check']],
    [
      'a Rust workspace with Clippy',
      { 'Cargo.toml': '[workspace]\nmembers = ["a"]\n', 'clippy.toml': '' },
      ['cargo clippy --workspace'],
    ],
    [
      'two languages',
      { 'go.mod': 'module demo\n', ...node({ lint: 'eslint .' }) },
      ['go vet ./...', 'npm run lint'],
    ],
    [
      "a second language's broken manifest",
      { 'go.mod': 'module demo\n', 'a.go': '', 'package.json': '{' },
      ['go vet ./...'],
    ],
  ])('%s', async (_name, files, expected) => {
    const result = await project({ ...PLAN, ...files }).ok(['import', 'todo.md']);
    expect(result.proposed_guards).toEqual(expected);
  });
});
