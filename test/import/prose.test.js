import fc from 'fast-check';
import { expect, test } from 'vitest';
import { connect } from '../support/mcp.js';
import { project } from '../support/project.js';

const NODE = { 'package.json': { type: 'module', scripts: { test: 'node --test' } }, 'shelf.js': '' };

const PAGE = `# Lend books: a plan

<!-- Ask about fines. -->

The shelf has no way to lend a book.

## Non-goals

- Sending reminders
- Changing \`books.json\` by hand

## Steps

### 1. Record a loan

Add \`lend(id, reader)\` to shelf.js.

A book can be lent once.

#### Acceptance criteria

- A second loan of one book throws \`AlreadyLent\`

### 2. List the loans ✅

Newest first.

### 3. Return a book

Add \`giveBack(id)\` to shelf.js.

## Verification

\`\`\`sh
npm run lint
node shelf.js loans
\`\`\`

## Risks

1. Two readers may share a name.
`;

const titles = ({ beads }) => beads.map(({ title }) => title);
const piped = (repo, input, ...flags) => repo.json(['import', '-', ...flags], { input });

test('a page of prose reaches its first claim in three commands, and nothing of it is lost', async () => {
  const repo = project({ ...NODE, 'docs/lending.md': PAGE });
  const read = await repo.ok(['import', 'docs/lending.md']);
  expect([read.format, read.session, titles(read)]).toEqual([
    'prose',
    'lending',
    ['Record a loan', 'List the loans', 'Return a book'],
  ]);
  const [first, second, third] = read.beads;
  expect(first.what).toContain('Add `lend(id, reader)` to shelf.js.\n\nA book can be lent once.');
  expect(first.done_when).toEqual(['A second loan of one book throws `AlreadyLent`']);
  expect(first.must_not).toEqual(['Sending reminders', 'Changing `books.json` by hand']);
  expect([second.status, third.requires.includes(second.id)]).toEqual(['completed', true]);
  expect([
    read.proposed_guards,
    repo.exists('.intent/config.yaml') && repo.read('.intent/config.yaml'),
  ]).toEqual([['npm run lint'], expect.not.stringContaining('npm run lint')]);
  expect(read.not_understood).toMatchObject([{ where: 'lending.md:3', reason: 'a comment' }]);

  await repo.ok(['quality', 'lending', '--fix']);
  const { bead, brief } = await repo.ok(['next', 'lending', '--claim']);
  expect([bead.id, bead.kind, bead.status]).toEqual([first.id, 'feature', 'in_progress']);
  for (const text of ['no way to lend', 'share a name', 'node shelf.js loans', '`docs/lending.md`'])
    expect(brief).toContain(text);

  await repo.ok(['import', 'docs/lending.md', '--accept-guards']);
  expect(repo.read('.intent/config.yaml')).toContain('npm run lint');
});

test.each([
  [
    'an issue from gh',
    'title:\tLend books\nstate:\tOPEN\nlabels:\t\nnumber:\t12\n--\n**Steps to reproduce**\n\n1. Open it\n\n**Plan**\n\n1. **Record a loan**: in shelf.js\n\n   Once a book.\n2. Return a book. It is free again.\n',
  ],
  ['a bare list', '\uFEFF1) Record a loan\r\n2) Return a book\r\n'],
  [
    'headings that give orders',
    '# Lend\n\n## Why\n\nBooks.\n\n## Record a loan\n\nText.\n\n## Return a book\n',
  ],
  [
    'a numbered PRD',
    '# PRD\n\n## 1. Overview\n\nA.\n\n## 2. Features\n\n### 2.1 Record a loan\n\n### 2.2 Return a book\n\n## 3. Risks\n',
  ],
  [
    'underlined headings',
    'Plan\n====\n\nRecord a loan\n-------------\nText.\n\nReturn a book\n-------------\n',
  ],
  [
    'phases of tasks with boxed steps',
    '## Phase 1: Loans\n\n### Task 1: Record a loan\n\n- [ ] **Step 1: Write the test**\n\n### Task 2: Return a book\n\n## Success criteria\n\n- [ ] It works\n',
  ],
  [
    'steps beside a stray box',
    '## Step 1: Record a loan\n\n## Step 2: Return a book\n\n## Before merging\n\n- [ ] Get a review\n',
  ],
  ['bold lines', '**Step 1: Record a loan**\n\nText.\n\n**Step 2: Return a book**\n\nMore.\n'],
  [
    'steps among options',
    '## Plan\n\n### Option A: Paper\n\n### Record a loan\n\n### Why not cards?\n\n### Return a book\n',
  ],
  ['milestones by their initial', '## M1 — Record a loan\n\n- In shelf.js\n\n## M2: Return a book\n'],
  [
    'a table under the heading of the steps',
    '## 1. Mission\n\nLend.\n\n## 2. Stages — keep them small\n\n| # | Stage |\n|---|---|\n| 1 | Record a loan |\n| 2 | Return a book |\n',
  ],
  [
    'a table with no pipes at its edges',
    '# Plan\n\nIn this order:\nID | Task\n- | :--\n1 | Record a loan\n2 | Return a book |\n\nLend | borrow\n',
  ],
  [
    'such a table with a short or an empty first cell',
    '# Plan\n\n# | Task | Owner\n--|--|--\n- | Record a loan | Desk\n  | Return a book | Desk\n',
  ],
  [
    'a table with a sentence straight under it',
    '# Plan\n\n| Task | Days |\n|--|--|\n| Record a loan | 1 |\n| Return a book | 1 |\nRun `npm test | tee log` after each.\n',
  ],
  [
    'a table whose phases are only numbers',
    '# Plan\n\n| Phase | Name | Days |\n|:--|:--|--:|\n| [1](one.md) | Record a loan | 2 |\n| Phase 2 | Return a book | 1 |\n| | **Total** | 3 |\n',
  ],
  [
    'chapters around the work',
    '# Plan\n\n## I. Domain context\n\n## II. Record a loan\n\n## III. Return a book\n\n## IV. Deferred to v2\n',
  ],
  [
    'tasks that spell out the routine of doing them',
    '## Task 1: Record a loan\n\n### Step 1: Write the test\n\n### Step 2: Commit\n\n## Task 2: Return a book\n',
  ],
  [
    'units on one level with their phases',
    '### Phase 1 — Loans\n\n### U1. Record a loan\n\nText.\n\n### Phase 2 — Returns\n\n### U2. Return a book\n\nMore.\n',
  ],
  [
    'a phase with a table of tasks',
    '## Phase 1: Loans\n\nKeep it small.\n\n| ID | Task |\n|---|---|\n| 1 | Record a loan |\n| 2 | Return a book |\n',
  ],
  [
    'a table with blank cells, a blank row and a column of phases',
    '| Phase | Task | Notes |\n|---|---|---|\n| Backend | Record a loan | |\n| - | - | - |\n| | Return a book | - |\n',
  ],
  [
    'tasks beside a table of phases',
    '## Tasks\n\n- Record a loan\n- Return a book\n\n| Phase | Weeks |\n|---|---|\n| Alpha | 1 |\n| Beta | 2 |\n',
  ],
  [
    'a step with a table of its own, and dates to meet',
    '## Steps\n\n### Record a loan\n\n| Task | Schedule |\n|---|---|\n| cleanup | daily |\n\n### Return a book\n\n## Timeline\n\n### M1: Beta in May\n',
  ],
])('%s gives its two steps, in order', async (_name, input) => {
  const { data } = await piped(project(), input);
  expect([data.format, titles(data)]).toEqual(['prose', ['Record a loan', 'Return a book']]);
  expect(data.beads[1].requires).toEqual([data.beads[0].id]);
});

test.each([
  ['notes among boxes', '## Tasks\n\n- [ ] I can log in\n- A note\n- Another\n', ['I can log in']],
  ['a step that is called Validation', '### 1. Parsing\n\n### 2. Validation\n', ['Parsing', 'Validation']],
  [
    'a plan that goes file by file',
    '# Plan\n\n## Context\n\n### `old.js`\n\n## New file: `loans.js`\n\n1. Check the reader\n2. Save the loan\n\n## `shelf.js` changes\n',
    ['New file: `loans.js`', '`shelf.js` changes'],
  ],
  [
    'a subject with steps of its own',
    '### 1. Loans\n\n### 2. Search\n\n**Implementation:**\n\n1. Parser\n2. Index\n\n### 3. Fines\n',
    ['Loans', 'Search', 'Fines'],
  ],
  [
    'phases with no names',
    '## Phase 1 (a week)\n\n## Phase 2 (a day)\n',
    ['Phase 1 (a week)', 'Phase 2 (a day)'],
  ],
  [
    'a plan whose steps sound like background',
    '## 1. Add account overview\n\n## 2. Mission editor\n\n## 3. Deferred loading\n\n### 3.1 Commit history page\n',
    ['Add account overview', 'Mission editor', 'Commit history page'],
  ],
  [
    'a phase with a table of non-goals',
    '## Phase 1: Loans\n\n**Out of scope:**\n\n| Task | Why |\n|---|---|\n| Add fines | Later |\n| Send emails | Never |\n',
    ['Loans'],
  ],
  [
    'a table with one title twice',
    '| Area | Task |\n|---|---|\n| API | Write tests |\n| UI | Write tests |\n',
    ['Write tests (API)', 'Write tests (UI)'],
  ],
])('%s keeps its tasks', async (_name, input, expected) => {
  expect(titles((await piped(project(), input)).data)).toEqual(expected);
});

test("only a mark of its own gives a step's state", async () => {
  const { data } = await piped(
    project(),
    '## Step 1: Show ✅ by a book\n## ~~Step 2: Add Redis~~\n## Step 3: Add colours (cancelled)\n',
  );
  expect(data.beads.map(({ title, status }) => [title, status])).toEqual([
    ['Show ✅ by a book', 'pending'],
    ['Add Redis', 'skipped'],
    ['Add colours', 'skipped'],
  ]);
});

test('a row of a table of tasks keeps its other cells, and takes its state from the status', async () => {
  const table = `## Tasks

| ID | Task | Notes | Status |
| -- | ---- | ----- | ------ |
| T1 | Record a loan. Keep the date. | Split on \\| in loans.js | Todo |
| | **Later** | | |
| T2 | List the loans | — | Done (PR 4) |
| T3 | Add colours | | Deferred |
| T4 | Return a book | | Not done |

| Risk | Cure |
| ---- | ---- |
| Two readers share a name | Use ids |
`;
  const repo = project();
  const { data } = await piped(repo, table, '--session', 'demo');
  expect(data.beads.map(({ title, status }) => [title, status])).toEqual([
    ['Record a loan', 'pending'],
    ['List the loans', 'completed'],
    ['Add colours', 'skipped'],
    ['Return a book', 'pending'],
  ]);
  expect(data.beads[0]).toMatchObject({
    what: expect.stringContaining('Keep the date.\nID: T1\nNotes: Split on | in loans.js'),
    files: ['loans.js'],
  });
  for (const text of ['Later', 'Use ids']) expect(repo.read('.intent/session-demo.cue')).toContain(text);
});

test("an issue's boxes are its criteria or its template's, and no tasks", async () => {
  const issue = '# Lend books\n\n- [x] I have searched the issues\n\nReaders want to borrow.\n';
  expect((await piped(project(), issue)).error.fix).toContain('--agent');
  const { data } = await piped(project(), `${issue}\n## Acceptance criteria\n\n- [ ] A book is lent once\n`);
  expect(data.beads).toMatchObject([{ title: 'Lend books', done_when: ['A book is lent once'] }]);
});

test('a plan in another file gets a session of its own while the first is still there', async () => {
  const todo = (task) => `# TODO\n\n- [ ] ${task}\n- [ ] Write tests\n- [ ] Update docs\n`;
  const repo = project({ 'api/TODO.md': todo('Add a route'), 'web/TODO.md': todo('Add a page') });
  await repo.ok(['import', 'api/TODO.md']);
  expect(await repo.ok(['import', 'web/TODO.md'])).toMatchObject({
    session: 'todo-2',
    changes: { retired: [] },
  });
});

test('every word of a page reaches a bead, a rule or the background', async () => {
  const heading = fc.constantFrom(
    '## Non-goals',
    '## Notes',
    '## Verification',
    '### Task 9: More',
    '## Odd',
    '**Out of scope:**',
  );
  const line = fc.oneof(
    heading,
    fc.constantFrom(
      'W.',
      '- W',
      '1. W',
      '  - W',
      '> W',
      '| W | a |',
      '| Task | Notes |\n|---|---|',
      '```\nW\n```',
      '',
    ),
  );
  for (const lines of fc.sample(fc.array(line, { minLength: 25, maxLength: 40 }), 4)) {
    const page = [
      '# Plan',
      '## Task 1: Begin',
      ...lines.map((text, at) => text.replace('W', `word${at}x`)),
    ].join('\n');
    const repo = project();
    await piped(repo, page, '--session', 'demo');
    const spec = repo.read('.intent/session-demo.cue');
    expect(
      (page.match(/word\d+x/g) ?? []).filter((word) => !spec.includes(word)),
      page,
    ).toEqual([]);
  }
});

test("a checklist keeps a box's paragraph, its non-goals and its verification", async () => {
  const page = `# Loans

- [ ] Record a loan
  The shelf keeps who has the book.
- \u001b[32m[ ]\u001b[0m Return a book to
  Central Library

It is free again.

## Non-goals

- Fines

## Verification

Run \`npm run lint\`.
`;
  const { data } = await piped(project(), page);
  expect(data.beads.map(({ what }) => what)).toEqual([
    'Record a loan\n\nThe shelf keeps who has the book.',
    'Return a book to Central Library\n\nIt is free again.',
  ]);
  expect([data.beads[0].must_not, data.proposed_guards]).toEqual([['Fines'], ['npm run lint']]);
});

const WISH =
  '# Lending\n\nReaders want to borrow books. `node shelf.js loans` should list them.\n\n## Non-goals\n\n- Fines\n';
const CUT = [
  { name: 'Record a loan', input: 'node shelf.js lend 1', output: 'lent', files: ['shelf.js'] },
  { name: 'List the loans', input: 'node shelf.js loans', output: '1', requires: ['Record a loan'] },
];
const runs = ({ beads }) => beads.map(({ checks }) => checks.map(({ run }) => run));

function withAgent(reply) {
  const agent = `require('fs').writeFileSync(process.env.XDG_CONFIG_HOME + '/prompt', require('fs').readFileSync(0)); console.log(${JSON.stringify(reply)});`;
  return project({ ...NODE, 'wish.md': WISH, 'agent.cjs': agent });
}

test('a page with no steps is told the ways forward, and each of them works', async () => {
  const repo = withAgent(JSON.stringify({ behaviors: CUT }));
  const { exit, error } = await repo.json(['import', 'wish.md']);
  expect([exit, error.fix]).toEqual([2, expect.stringMatching(/--agent.*--format prose/)]);
  expect(titles(await repo.ok(['import', 'wish.md', '--format', 'prose', '--session', 'one']))).toEqual([
    'Lending',
  ]);

  const cut = await repo.ok(['import', 'wish.md', '--agent-command', 'node agent.cjs']);
  expect([runs(cut), cut.commands]).toEqual([[['node shelf.js lend 1'], []], ['node shelf.js loans']]);
  expect(cut.beads.map(({ gated, must_not }) => [gated, must_not])).toEqual([
    [false, ['Fines']],
    [true, ['Fines']],
  ]);
  const { bead } = await repo.ok(['bead', 'edit', cut.beads[1].id, '--accept', '1']);
  expect(bead.checks).toMatchObject([{ run: 'node shelf.js loans', expect: { stdout_contains: ['1'] } }]);
});

test.each(['I cannot.', '{"behaviors": [{"nmae": "A"}]}'])('the answer %s imports nothing', async (reply) => {
  const repo = withAgent(reply);
  const { error } = await repo.json(['import', 'wish.md', '--agent-command', 'node agent.cjs']);
  expect([error.code, repo.exists('.intent/session-wish.cue')]).toEqual(['bad_agent_answer', false]);
});

test('over MCP the calling agent cuts the page', async () => {
  const repo = project(NODE);
  const { call } = await connect(repo);
  const { beads } = await call('import', { path: 'wish', text: WISH, behaviors: CUT });
  expect(beads.filter(({ gated }) => gated)).toMatchObject([{ title: 'List the loans' }]);
});

test('an oversize plan is refused by counting', async () => {
  const { error } = await piped(project(), '- [ ] a\n'.repeat(1_500_000));
  expect([error.code, error.message]).toEqual(['too_large', 'stdin has over 20000 tasks.']);
});

test.each([
  [
    'a code block that is never closed',
    '## Design\n\n```\nshelf -> loans\n\n## Steps\n\n### Step 1: Lend\n\n### Step 2: Return\n',
  ],
  [
    'numbered chapters and a list of boxes at the end',
    '## 1. Design\n\n### 1.1 Storage\n\n## 2. Steps\n\n### Step 1: Lend\n\n### Step 2: Return\n\n## 3. Verification\n\n- [ ] Lend a book\n',
  ],
  ['phases with a letter', '## Фаза F1 — Lend\n\n## Фаза F2 — Return\n'],
])('the steps of a page with %s are found', async (_, page) => {
  const { format, beads } = await project({ 'plan.md': `# Loans\n\n${page}` }).ok(['import', 'plan.md']);
  expect([format, beads.map(({ title }) => title)]).toEqual(['prose', ['Lend', 'Return']]);
});
