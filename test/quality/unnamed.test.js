// What `--fix` proposes where a task does not say which files it writes, or asks for no code.
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../support/project.js';
import { briefly, checklist, checksOf, expectProposals, fixed, SHELF } from '../support/shelf.js';

const TWO_PACKAGES = {
  'server/package.json': { scripts: { test: 'jest' } },
  'server/src/loans.js': '',
  'web/package.json': { scripts: { test: 'vitest run' } },
  'web/src/list.js': '',
};

test('a task in no known package is checked by the tests that its work writes', async () => {
  await expectProposals(
    [
      ['Write tests for renewing an overdue loan', 'test', ['tests']],
      ['Implement renewing an overdue loan', 'feature', ['tests of DEMO-001']],
      ['Show the due date beside each lent book', 'feature', ['tests']],
      [
        'Count the fines in server/src/fines.js',
        'feature',
        ['npx jest test/fines.test.js', 'server/src/fines.js'],
      ],
      ['Checkpoint - Ensure all tests pass', 'chore', ['npm test', 'tests of DEMO-001, DEMO-003']],
    ],
    TWO_PACKAGES,
  );
});

test('a parent runs the tests of its children', async () => {
  const plan =
    '- [ ] Loans\n  - [ ] Record who has borrowed each book\n  - [ ] Reject a second loan of one book\n';
  const { beads } = await fixed(plan, TWO_PACKAGES);
  expect(beads.map(checksOf)).toEqual([['tests of DEMO-002, DEMO-003'], ['tests'], ['tests']]);
});

test.each([
  ['the design has a folder for tests', { 'plan/design.md': '## Tests\n\nThey go in `tests/unit/`.\n' }],
  ['the project has many tests', Object.fromEntries([1, 2, 3, 4].map((n) => [`test/${n}.test.js`, '']))],
  ['a test is named after the file in another way', { 'test/shop-fines.test.js': '' }],
])('no test file is named where %s', async (_, files) => {
  const { beads } = await fixed(checklist(['Count the late fees in fines.js']), {
    ...SHELF,
    'fines.js': '',
    ...files,
  });
  expect(checksOf(beads[0])).toEqual(['tests']);
});

test('work that names no file must change a file of its sort', async () => {
  await expectProposals(
    [
      ['Document how loans are renewed', 'docs', [['*.md']]],
      ['Add JSDoc to the exported functions', 'docs', [['*.js']]],
      ['Set up the CI pipeline', 'chore', [['.github/workflows/']]],
      ['Create a migration for the loans table', 'chore', [['*migrat*']]],
      ['Run the test suite in a nightly workflow', 'chore', [['.github/workflows/']]],
      ['Add a FAQ entry about late fees', 'docs', [['*.md']]],
      ['Bump dayjs to 1.12', 'chore', [['package.json', 'dayjs', '1.12']]],
      ['Stop sending reminders for returned books', 'feature', ['tests']],
      ['Install dayjs', 'chore', [['package.json', 'dayjs']]],
      ['Define the LoanState enum', 'chore', [['*.js', 'LoanState']]],
      ['Configure mkdocs.yml', 'chore', [['**/mkdocs.yml']]],
    ],
    TWO_PACKAGES,
  );
});

test('a line that asks for no code gets no test', async () => {
  await expectProposals(
    [
      ['Safety posture of the first release', undefined, []],
      ['Lending works identically afterwards', 'manual', []],
      ['Analyze which reports the readers use most', undefined, []],
      ['In `server`, run `npm run seed` to fill the shelves', undefined, []],
      ['Remove the legacy export logic', undefined, []],
      ['Restart the server and confirm that the loans are still listed', 'manual', []],
      ['T4.2: Test the lending workflow', 'manual', []],
      [
        'Delete a book together with its loans',
        'feature',
        ['node --test test/delete-book-together-its.test.js'],
      ],
      ['Create disk.css with a 4px border, 8px padding and a shadow', 'chore', [['**/disk.css']]],
    ],
    SHELF,
  );
});

test('titles in Spanish, Portuguese, French and German get the kinds of their English', async () => {
  const cases = [
    ['Documentar el sistema de préstamos', 'docs'],
    ['Escrever testes para o empréstimo de livros', 'test'],
    ['Implémenter le renouvellement des prêts en retard', 'feature'],
    ['Abhängigkeiten installieren', 'chore'],
  ];
  const { beads } = await fixed(checklist(cases.map(([title]) => title)));
  expect(beads.map(({ title, kind }) => [title, kind])).toEqual(cases);
});

test.each(['/Users/dev/code/shelf/server/src/loans.js', 'C:\\code\\shelf\\server\\src\\loans.js'])(
  'the path %s on the machine of the plan is found in this project',
  async (path) => {
    const { beads } = await fixed(checklist([`Count the open loans in ${path}`]), TWO_PACKAGES);
    expect(beads[0].files).toEqual(['server/src/loans.js', 'server/test/loans.test.js']);
  },
);

test("a missing folder is the project's root only if it has the name of the project's folder", async () => {
  const repo = project(SHELF);
  const tasks = [
    `Implement lending in ${basename(repo.dir)}/shelf.js`,
    'Implement the queue in worker/disk.js',
  ];
  repo.write({ 'plan.md': checklist(tasks) });
  await repo.ok(['import', 'plan.md', '--session', 'demo']);
  const { beads } = (await repo.json(['quality', 'demo', '--fix'])).data;
  expect(beads.map(({ files }) => files[0])).toEqual(['shelf.js', 'worker/disk.js']);
});

test("paths that start with the project's own name are read from its root", async () => {
  const files = { ...SHELF, 'package.json': { ...SHELF['package.json'], name: 'library' } };
  const tasks = ['Count the loans in library/shelf.js', 'Count the fines in library/src/fines.js'];
  const { beads } = await fixed(checklist(tasks), files);
  expect(beads.map(({ files }) => files[0])).toEqual(['shelf.js', 'src/fines.js']);
});

test('a task whose steps move code needs no new test', async () => {
  const plan = '- [ ] Create `lib/count.js` for counting\n  - Move count() from shelf.js\n  - Re-export it\n';
  const { beads } = await fixed(plan);
  expect([beads[0].kind, checksOf(beads[0])]).toEqual(['chore', ['lib/count.js', 'npm test']]);
});

test('after a generator has run, a file that it may have made has to change', async () => {
  const { beads } = await fixed(
    checklist(['Scaffold the project with `npm create vite`', 'Update tsconfig.json']),
    {},
  );
  expect(checksOf(beads[1])).toEqual([['.', { changed: true, matching: ['**/tsconfig.json'] }]]);
});

test('the first step of a new project must write a manifest', async () => {
  const { beads } = await fixed(checklist(['Repository scaffold and packaging']), {});
  expect(briefly(beads[0])).toEqual([['package.json']]);
});

test('the answer "tests" leaves the tests to the work', async () => {
  const { repo } = await fixed(checklist(['Loan history']));
  repo.write({ 'answers.yaml': 'DEMO-001: Tests\n' });
  const { beads } = await repo.ok(['quality', 'demo', '--fix', '--answers', 'answers.yaml']);
  expect(checksOf(beads[0])).toEqual(['tests']);
});

test('a scenario with no steps yet is run by the runner that the manifest declares', async () => {
  const repo = project({
    'package.json': { devDependencies: { '@cucumber/cucumber': '11' } },
    'features/fines.feature': 'Feature: Fines\n  Scenario: Manually waiving a fine\n    Given a loan\n',
  });
  await repo.ok(['import', 'features/fines.feature']);
  const { beads } = await repo.ok(['quality', 'fines', '--fix']);
  expect(checksOf(beads[0])).toEqual([
    'npx cucumber-js features/fines.feature --name="Manually waiving a fine"',
  ]);
});
