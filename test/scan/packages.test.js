import { expect, test } from 'vitest';
import { scanProject } from '../../src/adapters/scan/index.js';
import { MOST_PACKAGES } from '../../src/adapters/scan/packages.js';
import { ranNoTests } from '../../src/domain/failure/no-tests.js';
import { kitFor, whyNoKit } from '../../src/domain/packages/test-kit.js';
import { project } from '../support/project.js';

const withScript = (command, more = {}) => ({ scripts: { test: command }, ...more });
const XUNIT = '<Project><PackageReference Include="xunit" /></Project>';

const TWO_APPS = {
  'server/package.json': withScript('jest'),
  'server/src/db/store.js': '',
  'server/src/db/store.test.js': '',
  'web/package.json': {
    name: '@shop/storefront',
    dependencies: { react: '1' },
    devDependencies: { vitest: '1' },
  },
  'web/tsconfig.json': '{}',
  'web/src/ui/App.tsx': '',
};
const WITH_CRATE = {
  'package.json': {},
  'tsconfig.json': '{}',
  'src/a.ts': '',
  'engine/Cargo.toml': '[package]\nname = "engine"',
  'engine/src/lib.rs': '',
};
const WORKSPACE = {
  'package.json': withScript('vitest run', { workspaces: ['packages/*'] }),
  'packages/a/package.json': {},
  'packages/a/src/one.js': '',
  'packages/a/src/one.spec.js': '',
  'packages/b/package.json': {},
  'packages/b/src/two.js': '',
  'packages/c/package.json': withScript('jest'),
  'packages/c/three.js': '',
};

async function hintsFor(files, more = {}) {
  const at = project(files);
  return { codebase: await scanProject(at.dir), exists: at.exists, files: [], runners: [], ...more };
}

/** The folder, the new test file and its command, for a bead on this source file. */
async function testOf(files, source, more = {}) {
  const kit = kitFor([source], await hintsFor(files, { files: [source], ...more }));
  const file = kit.pathFor(['jar', 'list'], source);
  return [kit.cwd, file, kit.commandFor(file)];
}

test.each([
  [
    TWO_APPS,
    'server/src/routes/jars.js',
    'server',
    'server/src/routes/jar-list.test.js',
    'npx jest src/routes/jar-list.test.js',
  ],
  [
    TWO_APPS,
    'src/ui/JarList.tsx',
    'web',
    'web/test/jar-list.test.tsx',
    'npx vitest run test/jar-list.test.tsx',
  ],
  [WITH_CRATE, 'engine/src/jars.rs', 'engine', 'engine/tests/jar_list.rs', 'cargo test --test=jar_list'],
  [
    WORKSPACE,
    'packages/b/src/jars.js',
    undefined,
    'packages/b/src/jar-list.spec.js',
    'npx vitest run packages/b/src/jar-list.spec.js',
  ],
  [
    WORKSPACE,
    'packages/new/src/jars.js',
    undefined,
    'packages/new/src/jar-list.spec.js',
    'npx vitest run packages/new/src/jar-list.spec.js',
  ],
  [
    WORKSPACE,
    'packages/c/jars.js',
    'packages/c',
    'packages/c/test/jar-list.test.js',
    'npx jest test/jar-list.test.js',
  ],
  [
    {
      'package.json': withScript('jest'),
      'a.js': '',
      'api/pyproject.toml': '',
      'api/uv.lock': '',
      'api/app/a.py': '',
    },
    'app/jars.py',
    'api',
    'api/tests/test_jar_list.py',
    'uv run python -m pytest tests/test_jar_list.py',
  ],
  [
    {
      'Cargo.toml': '[workspace]\nmembers = ["crates/*"]',
      'crates/a/Cargo.toml': '',
      'crates/a/src/lib.rs': '',
    },
    'crates/new/src/jars.rs',
    'crates/new',
    'crates/new/tests/jar_list.rs',
    'cargo test --test=jar_list',
  ],
  [
    { 'svc/go.mod': 'module svc', 'svc/main.go': '' },
    'svc/store/jars.go',
    'svc',
    'svc/store/jar_list_test.go',
    'go test ./store/',
  ],
  [
    { 'settings.gradle': '', 'app/build.gradle': 'android {\n}', 'app/src/main/kotlin/shop/A.kt': '' },
    'app/src/main/kotlin/shop/Jars.kt',
    undefined,
    'app/src/test/kotlin/shop/JarListTest.kt',
    'gradle testDebugUnitTest --tests=JarListTest --project-dir=app',
  ],
  [
    {
      'src/Shop.sln': '',
      'src/Shop/Shop.csproj': '',
      'src/Shop/A.cs': '',
      'src/Shop.Tests/Shop.Tests.csproj': XUNIT,
    },
    'src/Shop/Jars.cs',
    'src',
    'src/Shop.Tests/JarListTests.cs',
    'dotnet test Shop.Tests --filter JarListTests',
  ],
  [
    { 'mobile/pubspec.yaml': 'dependencies:\n  flutter: {sdk: flutter}', 'mobile/lib/main.dart': '' },
    'lib/jars.dart',
    'mobile',
    'mobile/test/jar_list_test.dart',
    'flutter test test/jar_list_test.dart',
  ],
])('a test runs in its package: %#', async (files, source, ...expected) => {
  expect(await testOf(files, source)).toEqual(expected);
});

const JEST = { 'package.json': withScript('jest') };

test.each([
  [{ ...JEST, 'src/db/a.test.ts': '' }, 'src/routes/jars.ts', 'npx jest src/routes/jar-list.test.ts'],
  [{ ...JEST, 'src/a.test.ts': '' }, 'src/ui/JarList.tsx', 'npx jest src/ui/JarList.test.tsx'],
  [
    { ...JEST, 'src/db/__tests__/a.test.js': '' },
    'src/ui/jars.js',
    'npx jest src/ui/__tests__/jar-list.test.js',
  ],
  [
    { ...JEST, 'tests/unit/a.test.js': '', 'tests/setup.js': '' },
    'src/jars.js',
    'npx jest tests/unit/jar-list.test.js',
  ],
  [
    { ...JEST, 'e2e/a.spec.js': '', 'scripts/test-db.js': '' },
    'src/jars.js',
    'npx jest test/jar-list.test.js',
  ],
  [
    { 'package.json': {}, 'src/a.test.ts': "import { test } from 'bun:test';" },
    'src/jars.ts',
    'bun test src/jar-list.test.ts',
  ],
  [
    { 'test/a.test.js': "const test = require('node:test');" },
    'jars.js',
    'node --test test/jar-list.test.js',
  ],
  [
    { 'package.json': { scripts: { test: 'playwright test && npm run unit -- --run', unit: 'vitest' } } },
    'src/jars.js',
    'npx vitest run test/jar-list.test.js',
  ],
  [{ 'Cargo.toml': '', 'src/main.rs': '' }, 'src/shop/jars.rs', 'cargo test shop::jar_list_tests::'],
  [{ 'manage.py': '', 'shop/views.py': '' }, 'shop/jars.py', 'python3 manage.py test tests.test_jar_list'],
  [
    { Gemfile: "gem 'rspec'", 'app/models/a.rb': '', 'spec/models/a_spec.rb': '' },
    'app/jobs/jars.rb',
    'bundle exec rspec spec/jobs/jar_list_spec.rb',
  ],
  [
    {
      'composer.json': { 'require-dev': { 'pestphp/pest': '3' } },
      'tests/Feature/ATest.php': '',
      'package.json': {},
    },
    'app/Jars.php',
    'php vendor/bin/pest tests/Feature/JarListTest.php',
  ],
])('a new test goes where the project would put it: %#', async (files, source, command) => {
  expect(await testOf(files, source)).toEqual([undefined, expect.any(String), command]);
});

test('a bead that names no file goes by its text, and otherwise gets no kit', async () => {
  const hints = await hintsFor(TWO_APPS);
  const folderFor = (text) => kitFor([], hints, text)?.cwd;
  expect(folderFor('Show the jars on the frontend')).toBe('web');
  expect(folderFor('Add a React list of jars')).toBe('web');
  expect(folderFor('Export Jar from @shop/storefront')).toBe('web');
  expect(folderFor('Page the jars in the server\nThe frontend asks for ten.')).toBe('server');
  expect(kitFor([], hints, 'Read a bundle\nIt may be TypeScript.')).toBeUndefined();
  expect(kitFor([], hints, 'Wire the frontend to the backend')).toBeUndefined();
  expect(kitFor([], hints, 'Retry when the web server is down')).toBeUndefined();
  expect(whyNoKit([], hints, 'List the jars')).toEqual({
    needs: 'package',
    why: 'It names no source file, and could belong to any of these packages: `server`, `web`.',
  });
});

test('an answered runner is used where it fits, and the question says why not elsewhere', async () => {
  const hints = await hintsFor(WITH_CRATE, { answered: 'cargo' });
  expect(kitFor([], hints, 'List the jars')).toMatchObject({
    cwd: 'engine',
    manifest: 'engine/Cargo.toml',
    suiteCommand: 'cargo test',
  });
  expect(whyNoKit(['src/jars.ts'], hints).why).toMatch(
    /^cargo runs Rust tests, and this work is in JavaScript/,
  );
});

test('a project that does not exist yet has the packages and runners of its plan', async () => {
  const files = ['backend/pyproject.toml', 'frontend/package.json', 'frontend/src/App.tsx'];
  const plan = { files, runners: ['playwright', 'vitest'] };
  expect(await testOf({}, 'backend/app/jars.py', plan)).toEqual([
    'backend',
    'backend/tests/test_jar_list.py',
    'python -m pytest tests/test_jar_list.py',
  ]);
  const kit = kitFor([], await hintsFor({}, plan), 'List the jars in the frontend');
  expect(kit).toMatchObject({ runner: 'vitest', cwd: 'frontend', manifest: 'frontend/package.json' });
  expect(kit.pathFor(['jars'])).toBe('frontend/test/jars.test.tsx');
  expect(kit.commandFor('backend/tests/a.test.ts')).toBeUndefined();
});

test('intent scan lists the packages, without fixtures and despite a broken manifest', async () => {
  const repo = project({ ...TWO_APPS, 'server/fixtures/x/package.json': {}, 'old/package.json': '{' });
  const { stdout } = await repo.run(['scan']);
  expect(
    stdout
      .slice(stdout.indexOf('package '))
      .trimEnd()
      .split('\n')
      .map((row) => row.split(/ {2,}/)),
  ).toEqual([
    ['package', 'language', 'test runner', 'test command', 'test pattern'],
    ['old', 'unknown', 'unknown', 'unknown'],
    ['server', 'javascript', 'jest', 'npm test', 'src/db/{name}.test.js'],
    ['web', 'typescript', 'vitest', 'npx vitest run', 'test/{name}.test.ts'],
  ]);
});

test('only the shallowest packages of a huge monorepo are read', async () => {
  const deep = Array.from({ length: MOST_PACKAGES + 5 }, (_, at) => [`libs/p${at}/go.mod`, '']);
  const { dir } = project({ ...Object.fromEntries(deep), 'web/package.json': {} });
  const { packages } = await scanProject(dir);
  expect(packages).toHaveLength(MOST_PACKAGES);
  expect(packages.at(-1).path).toBe('web');
});

test('dotnet test does not pass by finding no test project', () => {
  const command = 'dotnet test --filter JarTests';
  const restored = ['Determining projects to restore...', 'Restored App/App.csproj (in 216 ms).'];
  expect(ranNoTests(restored, command)).toBe(true);
  expect(ranNoTests([...restored, 'Testlauf für "App.Tests.dll" (.NETCoreApp)'], command)).toBe(false);
});
