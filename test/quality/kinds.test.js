import { expect, test } from 'vitest';
import { project } from '../support/project.js';
import { checklist, checksOf, fixed, SHELF } from '../support/shelf.js';

const CHANGED = { changed: true };

test('each sort of task gets its kind, and what proves that kind or else a question', async () => {
  const cases = [
    ['Add a Backups section to README.md', 'docs', [['README.md', { changed: true, contains: ['Backups'] }]]],
    ['Explain loans in `docs/User Guide.md`', 'docs', [['docs/User Guide.md', CHANGED]]],
    ['Create the bucket by hand in the dashboard', 'manual', []],
    ['Decide whether loans expire', 'manual', []],
    ['Check that the list looks right on mobile', 'manual', []],
    ['Refactor shelf.js', 'refactor', [['shelf.js', CHANGED], 'npm test']],
    ['Delete disk.js', 'chore', [['disk.js', { exists: false }], 'npm test']],
    ['Set up a `pantry/` package with `__init__.py`', 'chore', ['pantry/__init__.py']],
    [
      'Add a manual override for a lost book',
      'feature',
      ['node --test test/manual-override-lost-book.test.js'],
    ],
    ['Route saving through shelf.js/disk.js', 'feature', ['node --test test/disk.test.js']],
    ['Save the loans to data/loans.json on exit', 'feature', ['node --test test/save-loans-exit.test.js']],
    ['Fix the count of lent books', 'fix', ['node --test test/fix-count-lent-books.test.js']],
    ['`GET /books/77` returns 404', 'feature', [['GET /books/77', { status: 404 }]]],
    ['Count in shelf.js: `count([1, 2])` returns 2', 'feature', [['count([1, 2])', { value: '2' }]]],
    [
      '`POST /books` returns 400 for an empty title',
      'feature',
      ['node --test test/post-books-returns-400.test.js'],
    ],
    ['In shelf.js, `eval("1")` returns 1', 'feature', ['tests']],
    ['Add a "Loans" section to the README', 'docs', [['README.md', { changed: true, contains: ['Loans'] }]]],
    ['Rename the "Usage" section in README.md', 'docs', [['README.md', CHANGED]]],
    [
      'Delete old.js and update the imports in shelf.js',
      'chore',
      [['old.js', { exists: false }], 'npm test'],
    ],
    ['Split shelf.js into books.js and loans.js', 'refactor', ['books.js', 'loans.js', 'npm test']],
    ['Remove lodash from package.json', 'chore', [['package.json', CHANGED], 'npm test']],
    ['Decide the winner of a bid in bids.js', 'feature', ['node --test test/bids.test.js', 'bids.js']],
    ['Move late loans to the top in list.js', 'feature', ['node --test test/list.test.js', 'list.js']],
    ['Fix the crash: `GET /books/abc` returns 404', 'fix', ['node --test test/fix-crash-get-books.test.js']],
    ['Fix the crash: `GET /books/x` should return 400', 'fix', [['GET /books/x', { status: 400 }]]],
    ['open /books, click "Lend" -> see "Lent"', 'feature', [['open /books', { see: [{ name: 'Lent' }] }]]],
    ['Write unit tests U-1 to U-3 for lending', 'test', ['node --test test/u-1-3-lending.test.js']],
    ['Create the fixtures/ directory', 'chore', ['fixtures/']],
    ['Number the books, tested in test/numbers.test.js', 'feature', ['node --test test/numbers.test.js']],
    ['Push to origin', undefined, []],
    ['Update README.md if needed', undefined, []],
    ['Polish the look of the list', undefined, []],
    ['Verify that nothing else broke', undefined, []],
  ];
  const { beads, questions } = await fixed(checklist(cases.map(([title]) => title)));
  expect(beads.map((bead) => [bead.title, bead.kind, checksOf(bead)])).toEqual(cases);
  expect(beads.flatMap(({ files }) => files)).not.toContain('data/loans.json');
  expect(questions.map(({ key }) => key)).toEqual(beads.filter(({ kind }) => !kind).map(({ id }) => id));
});

test("a plan's command is checked for the result that it states, and only once it is accepted", async () => {
  const cases = [
    ['`node shelf.js show 77` prints an error and exits 1', [['node shelf.js show 77', { exit: 1 }]]],
    [
      '`node shelf.js hours` prints `open today`',
      [['node shelf.js hours', { stdout_contains: ['open today'] }]],
    ],
    [
      'Running `node shelf.js lend` says "which book?" and exits with code 2',
      [['node shelf.js lend 2>&1', { exit: 2, stdout_contains: ['which book?'] }]],
    ],
    ['`node shelf.js check 0` fails', []],
    ['`node shelf.js hi` prints `helo` instead of `hello`', []],
    ['`node shelf.js quiet` must not exit 1', []],
    ['`node shelf.js count` prints `3 books` or `no books`', []],
    ['After a loan, `node shelf.js loans` prints `1`', []],
  ];
  const plan = checklist(cases.map(([title]) => title));
  const repo = project({ ...SHELF, 'todo.md': plan });
  const { beads } = await repo.ok(['import', 'todo.md', '--accept-commands']);
  expect(beads.map((bead) => [bead.title, checksOf(bead)])).toEqual(cases);
  const unaccepted = await fixed(plan);
  expect(JSON.stringify(unaccepted.beads.map(checksOf))).not.toContain('node shelf.js');
});

test("a call is made in the file that its task names, and follows the plan's words", async () => {
  const plan = (slug) =>
    `1. Add src/slug.js\n\n   \`slug("A b")\` returns \`${slug}\`\n2. Add a Usage section to README.md\n`;
  const { repo, beads } = await fixed(plan('a-b'));
  const { id } = beads[0];
  repo.write({ 'src/slug.js': "export const slug = (text) => text.toLowerCase().replace(' ', '-');\n" });
  await repo.ok(['bead', 'edit', id, '--example', 'slug("C") -> "c"']);
  expect((await repo.ok(['check', id])).passed).toBe(true);

  repo.write({ 'plan/tasks.md': plan('a b') });
  const again = await repo.ok(['import', 'plan', '--session', 'demo']);
  expect(checksOf(again.beads[0])).toEqual([
    ['slug("C")', { value: '"c"' }],
    ['slug("A b")', { value: '"a b"' }],
  ]);
});

test('a task that only writes tests is not asked to change the code that it names', async () => {
  const { beads } = await fixed(checklist(['Add tests for disk.js', 'Add `dist/` to .gitignore']));
  expect(beads.map(({ files }) => files)).toEqual([['test/disk.test.js'], ['.gitignore']]);
});

test("a scenario is run by the project's own steps", async () => {
  const repo = project({
    'features/fines.feature': 'Feature: Fines\n  Scenario: A day late costs $1\n    Given a loan\n',
    'features/steps/fines.py': '',
  });
  await repo.ok(['import', 'features/fines.feature']);
  const { beads } = await repo.ok(['quality', 'fines', '--fix']);
  expect(checksOf(beads[0])).toEqual(['behave features/fines.feature --name="A day late costs .1"']);
});

test("a project that does not exist yet gets the runner of the plan's design", async () => {
  const design = {
    'plan/design.md': '## Testing\n\nWe use Vitest rather than Jest, and Playwright for pages.\n',
  };
  const { beads } = await fixed(checklist(['Parse a price in src/price.ts']), design);
  expect(checksOf(beads[0])).toEqual(['npx vitest run test/price.test.ts', 'src/price.ts']);
});

test.each([
  [
    'a browser runner in the test script',
    { scripts: { test: 'playwright test' }, devDependencies: { vitest: '1' } },
  ],
  ['a folder of routes that is called test', { scripts: { test: 'vitest run' } }],
])('%s does not decide where a unit test goes', async (_name, manifest) => {
  const files = { 'package.json': manifest, 'server/api/test/ping.js': '' };
  const { beads } = await fixed(checklist(['Count the days that a loan is late']), files);
  expect(checksOf(beads[0])).toEqual(['npx vitest run test/count-days-that-loan.test.js']);
});

test("a plan for another language gets a question, and not the project's own runner", async () => {
  const plan = `# A SwiftUI app\n\nWritten in Swift, with Xcode.\n\n${checklist(['Store the late loans between launches'])}`;
  const { questions } = await fixed(plan);
  expect(questions).toMatchObject([{ prompt: expect.stringContaining('does not know') }]);
});

test('front-end work gets no test in a back end, and a vague word gets a hint of its own sort', async () => {
  const files = { 'pyproject.toml': '[project]\nname = "shop"\n', 'shop/__init__.py': '' };
  const tasks = [
    'Build the React page that lists open orders',
    'Answer quickly and gracefully in shop/api.py',
  ];
  const { beads, questions } = await fixed(checklist(tasks), files);
  expect(checksOf(beads[0])).toEqual(['tests']);
  expect(new Set(questions.map(({ example }) => example)).size).toBe(2);
});
