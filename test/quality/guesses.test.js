// Where a guess by `--fix` would fail correct work, or pass without it.
import { expect, test } from 'vitest';
import { project } from '../support/project.js';
import { briefly, checklist, checksOf, expectProposals, fixed, SHELF } from '../support/shelf.js';

const CHANGED = { changed: true };
const GONE = { exists: false };
const DESIGN = { 'plan/design.md': `## Storage\n\n${'Loans are kept beside their books. '.repeat(100)}\n` };

test('work at a desk, in git or in a terminal gets a question', async () => {
  const titles = [
    'Search for references to the old shelf',
    'Validate PRD requirements',
    'Create a backup branch',
    'Open a draft PR against `main`',
    'Commit the loans: `git add shelf.js && git commit`',
    'Find the callers in shelf.js: Run `rg count`',
    'Run test to verify it fails',
    'Leak check: confirm that shelf.js closes its files',
    'Change the theme -> verify that the list follows',
    'Run the linter and confirm no warnings',
    'Add `TOKEN` to `.env.local`',
    'Update package-lock.json',
    'Run npx playwright test e2e/loans.spec.js and look at the report',
    'Perform security validation',
    'Run npm run test-ci and verify that all tests pass',
    'Migration path',
    '分析 `count` 的所有调用方',
  ];
  await expectProposals(
    titles.map((title) => [title, undefined, []]),
    SHELF,
  );
});

test('work that may leave the behaviour as it is gets no test of its own', async () => {
  await expectProposals(
    [
      ['Migrate the loans in shelf.js to the new store', 'chore', [['shelf.js', CHANGED], 'npm test']],
      ['Fix disk.js to use the shared helper', 'chore', [['disk.js', CHANGED], 'npm test']],
      ['Refactor shelf.js to use the store', 'chore', [['shelf.js', CHANGED], 'npm test']],
      ['Standardize the error messages', undefined, []],
      ['Get rid of old.js', 'chore', [['old.js', GONE], 'npm test']],
      [
        'Use template literals in shelf.js. Behaviour stays the same',
        'chore',
        [['shelf.js', CHANGED], 'npm test'],
      ],
      ['Create `pantry/__init__.py` with the version', 'chore', ['pantry/__init__.py']],
      ['Delete `README.md`', 'chore', [['README.md', GONE], 'npm test']],
    ],
    SHELF,
  );
});

test('a feature keeps its test though its verb is also said of upkeep', async () => {
  const titles = [
    'Convert Markdown notes to HTML',
    'Keep the reader logged in for 30 days',
    'Export `loans` as CSV',
    'Checkpoint files are written by `saveState()` after each loan',
    'Search for books by title or author',
    'Add `--json` and `--quiet`',
  ];
  await expectProposals(
    titles.map((title) => [title, 'feature', ['tests']]),
    { ...SHELF, ...DESIGN },
  );
});

test('a removal is checked by the files that its steps delete', async () => {
  const plan =
    '### 1. Remove the old importer\n\n- Delete `old.js`\n- Run the build\n\n### 2. Remove the cache\n\n- Edit disk.js\n';
  const { beads } = await fixed(plan);
  expect(beads.map(checksOf)).toEqual([[['old.js', GONE], 'npm test'], []]);
});

test('a plan to refactor creates files by moving code', async () => {
  const tasks = ['Create src/loans.js with the loan functions', 'Add a limit of three loans in shelf.js'];
  const { beads } = await fixed(`# Refactoring plan\n\n${checklist(tasks)}`);
  expect(beads.map((bead) => [bead.kind, checksOf(bead)[0]])).toEqual([
    ['chore', 'src/loans.js'],
    ['feature', 'tests'],
  ]);
});

test('a task is known by its heading, and by what follows its label', async () => {
  const plan = `## Features\n\n- [ ] Overdue books at the top of the shelf\n\n## Tests\n\n- [ ] Backend: renewing twice in one day\n
## Documentation\n\n- [ ] Renewals and their limits\n\n## More\n\n- [ ] E2-T1: Add form validation and UI tests\n- [ ] Document upload page\n`;
  const { beads } = await fixed(plan, { ...SHELF, ...DESIGN });
  expect(beads.map((bead) => [bead.kind, ...briefly(bead)])).toEqual([
    ['feature', 'tests'],
    ['test', 'tests'],
    ['docs', ['*.md']],
    ['test', 'tests'],
    ['feature', 'tests'],
  ]);
});

test('only the file that a title is about has to be written', async () => {
  await expectProposals(
    [
      ['Create `.gitignore` at the root (exclude `config/local.yml`)', 'chore', ['.gitignore']],
      ['Create `api/README.md` linking to `docs/loans.md`', 'docs', ['api/README.md']],
      ['Add api/Api.csproj to Shelf.sln', 'chore', [['Shelf.sln', CHANGED]]],
      ['Create .env.example in apps/web', 'chore', ['apps/web/.env.example']],
      ['Set up the bundler in tools/bundle/', 'chore', [['tools/bundle/', CHANGED]]],
      ['Configure the loan limits in config/local.yml', 'chore', [['config/local.yml', CHANGED]]],
    ],
    { ...SHELF, 'Shelf.sln': '', 'api/Api.csproj': '', 'apps/web/index.html': '' },
  );
});

test('no test file is invented for a plan with a design of its own', async () => {
  const plan = checklist(['Count the days that a loan is late']);
  expect(checksOf((await fixed(plan)).beads[0])).toEqual(['node --test test/count-days-that-loan.test.js']);
  expect(checksOf((await fixed(plan, { ...SHELF, ...DESIGN })).beads[0])).toEqual(['tests']);
});

test('tests are not paired with code of the same name in another package', async () => {
  const tasks = [
    'Write tests for renewals in server/test/renew.test.js',
    'Implement renewals in web/src/renew.js',
  ];
  const manifest = { scripts: { test: 'node --test' } };
  const { beads } = await fixed(checklist(tasks), {
    'server/package.json': manifest,
    'web/package.json': manifest,
  });
  expect(beads[1].checks.map(({ cwd }) => cwd)).not.toContain('server');
  expect(beads[1].kind).toBe('feature');
});

test('a test file that an earlier bead may write has to change', async () => {
  const tasks = [
    'Count the days that a loan is late',
    'Write tests for late loans in test/setupLoans.test.js',
  ];
  const { beads } = await fixed(checklist(tasks), { ...SHELF, ...DESIGN });
  expect(checksOf(beads[1])).toEqual([
    'node --test test/setupLoans.test.js',
    ['test/setupLoans.test.js', CHANGED],
  ]);
});

test('the agent is told to use a runner only if the plan names no rival', async () => {
  const criteria = async (sentence) => {
    const design = { 'plan/design.md': `${DESIGN['plan/design.md']}\n${sentence}\n` };
    return (await fixed(checklist(['Count the days that a loan is late']), design)).beads[0].done_when.join();
  };
  expect(await criteria('We test with Jest.')).toContain('run with jest');
  expect(await criteria('We test with Vitest, and the jest-dom matchers of Jest.')).not.toContain('run with');
});

test('a plan that wants no tests is checked by its files', async () => {
  const rules = '## Principles\n\nNo automated tests. Manual verification only.\n';
  const { beads } = await fixed(`## Step 1: Record a loan\n\n**File**: \`src/loans.js\`\n\n${rules}`);
  expect(beads.map((bead) => [bead.kind, checksOf(bead)])).toEqual([['feature', ['src/loans.js']]]);
});

async function fixedUnder(constitution) {
  const repo = project({
    ...SHELF,
    '.specify/memory/constitution.md': constitution,
    'specs/001-loans/tasks.md': '# Tasks: Loans\n\n- [ ] T001 Implement lending in src/loans.js\n',
  });
  await repo.ok(['import', 'specs/001-loans', '--session', 'demo']);
  return { repo, ...(await repo.ok(['quality', 'demo', '--fix'])) };
}

test("Spec Kit's constitution can forbid tests, and briefs name it", async () => {
  const { repo, beads } = await fixedUnder(
    '# Shelf\n\n## Speed first\n\nNo unit tests or e2e tests for now.\n',
  );
  expect(beads.map(checksOf)).toEqual([['src/loans.js']]);
  expect((await repo.ok(['bead', 'show', 'DEMO-001'])).brief).toContain('`.specify/memory/constitution.md`');
});

test.each(['A change with no automated tests is rejected.', 'No automated tests may call the network.'])(
  'a constitution that says "%s" forbids no tests',
  async (rule) => {
    const { beads } = await fixedUnder(`# Shelf\n\n## Tests\n\n${rule}\n`);
    expect(checksOf(beads[0])).toContain('node --test test/loans.test.js');
  },
);

test('work in a language with no known runner must leave the files or the type that it names', async () => {
  const plan = `# A SwiftUI app\n\nWritten in Swift, with Xcode.\n\n- [ ] Create LoanRow view\n- [ ] Store the loans\n  - Create \`Shelf/Store.swift\`\n`;
  const { beads } = await fixed(plan, {});
  expect(beads.map(briefly)).toEqual([[['*.swift', 'LoanRow']], [['**/Shelf/Store.swift']]]);
});

test('a feature that only a file check covers is left for a person to approve', async () => {
  const tasks = [
    'Add a test of `src/loans.clj` in `test/loans_test.clj`',
    'Store each loan in `src/loans.clj`',
  ];
  const { repo, beads } = await fixed(checklist(tasks), { 'src/loans.clj': '', 'test/loans_test.clj': '' });
  expect(beads.map((bead) => [bead.kind, ...checksOf(bead)])).toEqual([
    ['test', ['test/loans_test.clj', CHANGED]],
    ['feature', ['src/loans.clj', CHANGED]],
  ]);
  for (const { id, files } of beads) {
    await repo.ok(['bead-status', id, '--status', 'in_progress']);
    repo.write({ [files[0]]: '(def loans [])\n' });
    const { bead } = await repo.ok(['bead-status', id, '--status', 'success']);
    expect([bead.status, bead.verified, bead.proof.level]).toEqual(['completed', false, 'doubted']);
    expect(bead.warnings.join()).not.toContain('before any work');
  }
});

test('a package that the manifest lists already gets a question', async () => {
  const manifest = { keywords: ['zod'], dependencies: { dayjs: '1', 'zod-utils': '1' } };
  const { beads, questions } = await fixed(checklist(['Install dayjs', 'Install zod', 'Install `dayjs@2`']), {
    ...SHELF,
    'package.json': { ...SHELF['package.json'], ...manifest },
  });
  const adding = (name) => [['package.json', { ...CHANGED, contains: [name] }]];
  expect(beads.map(checksOf)).toEqual([[], adding('zod'), adding('dayjs')]);
  expect(questions[0].prompt).toContain('seems to have this already');
});

test('packages are read from a command in a description, and not from prose about one', async () => {
  const plan = `- [ ] Set up the calendar\n  - Run \`npm install dayjs\` first
- [ ] Set up the printer\n  - Run npm install commands to add what it needs\n`;
  const { beads } = await fixed(plan);
  expect(beads.map(checksOf)).toEqual([[['package.json', { ...CHANGED, contains: ['dayjs'] }]], []]);
});

test('Cucumber for Ruby is made to fail on undefined steps, and an empty scenario gets a question', async () => {
  const repo = project({
    Gemfile: "gem 'cucumber'\n",
    'features/fines.feature': 'Feature: Fines\n  Scenario: Late\n    Given a loan\n  Scenario: Lost\n',
  });
  await repo.ok(['import', 'features/fines.feature']);
  const { data } = await repo.json(['quality', 'fines', '--fix']);
  expect(data.beads.map(checksOf)).toEqual([
    ['bundle exec cucumber --strict features/fines.feature --name="Late"'],
    [],
  ]);
});

test('replacing a guessed check takes its test file and its criterion away too', async () => {
  const { repo, beads } = await fixed(
    '## Step 1: Count the days that a loan is late\n\nFrom its due date.\n',
  );
  const [{ id, checks, files }] = beads;
  expect(files).toEqual(['test/count-days-that-loan.test.js']);
  const { brief } = await repo.ok(['bead', 'show', id]);
  expect(brief).toContain('ask a person instead of bending the work');
  expect(brief.match(/Count the days/g)).toHaveLength(1);

  const example = ['--example', 'node count-days-that-loan.js -> 3'];
  const { bead } = await repo.ok([
    'bead',
    'edit',
    id,
    '--remove-check',
    checks[0].id,
    '--reason',
    'A guess',
    ...example,
  ]);
  expect([bead.files, bead.done_when]).toEqual([[], [expect.stringContaining('node count-days')]]);
});
