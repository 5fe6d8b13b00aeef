import { describe, expect, test } from 'vitest';
import { each, imported, planFiles } from '../support/plans.js';
import { project } from '../support/project.js';

const briefOf = async ({ repo, task }, id) => (await repo.ok(['bead', 'show', task[id].id])).brief;

test('Spec Kit: phases and [P] give the order, and the spec the criteria', async () => {
  const result = await imported(planFiles('speckit'));
  const { task } = result;
  expect(each(task, 'requires')).toEqual({
    T001: [],
    T002: ['T001'],
    T003: ['T001'],
    T004: ['T002', 'T003'],
    T005: ['T002', 'T003'],
    T006: ['T003', 'T004', 'T005'],
    T007: ['T004', 'T005', 'T006'],
  });
  expect([task.T001.status, task.T001.verified, task.T003.status]).toEqual(['completed', false, 'pending']);
  expect([task.T001.files, task.T005.files]).toEqual([['package.json'], ['app/(shop)/[id]/page.tsx']]);
  expect(task.T004.source.labels).toEqual(expect.arrayContaining(['parallel', 'US1']));
  expect(task.T004.done_when.map((text) => text.slice(0, 6))).toEqual(['FR-001', 'FR-002']);
  expect(task.T006.done_when).toEqual([
    'Borrow basil and see the stock fall by one',
    'Given 3 packets of basil, When a member borrows one, Then 2 are left',
    'Given no packets, When a member borrows one, Then the loan is refused',
  ]);
  expect(task.T006.edge_cases).toEqual(['What happens when two members want the last packet?']);
  expect(result.not_understood).toMatchObject([
    { where: 'tasks.md:36', text: '- [x] FR-001: covered by T004' },
  ]);
  expect(await briefOf(result, 'T007')).toContain('keep loans for two years');
});

test('Kiro: tasks nest by number, cite criteria, and wait for nothing optional', async () => {
  const { task, counts, groups, not_understood, warnings } = await imported(planFiles('kiro'));
  expect(counts).toEqual({ read: 7, beads: 6, groups: 1, done: 1, skipped: 1 });
  expect(groups).toEqual(['2 Book a firing']);
  expect(each(task, 'requires')).toMatchObject({ 2.1: ['1'], 2.2: ['2.1'], 2.3: ['2.1'], 3: ['2.3'] });
  expect(each(task, 'status')).toMatchObject({ 1: 'completed', 1.1: 'skipped', 2.1: 'pending' });
  expect(task['2.3'].done_when).toEqual(['2.1 When a booking is cancelled, the system shall free its slot']);
  expect(task['2.1'].what).toContain('Lock the row');
  expect([not_understood.length, warnings]).toEqual([1, []]);
});

test('Kiro: waves give the order', async () => {
  const waves = '{"waves": [{"id": 0, "tasks": ["1", "2"]}, {"id": 1, "tasks": ["3"]}]}';
  const text = `# Implementation Plan\n- [ ] 1. Fire\n- [ ] 2. Glaze\n- [ ] 3. Sell\n\n## Graph\n\`\`\`json\n${waves}\n\`\`\`\n`;
  const { task } = await imported({ 'plan/tasks.md': text });
  expect(each(task, 'requires')).toEqual({ 1: [], 2: [], 3: ['1', '2'] });
});

test('OpenSpec: the boxes are trusted, and a task gets the scenario that is about it', async () => {
  const result = await imported(planFiles('openspec'));
  expect(each(result.task, 'status')).toEqual({
    '1.0': 'completed',
    1.1: 'pending',
    2.1: 'pending',
    3.1: 'pending',
  });
  expect(result.task['1.1'].done_when).toEqual([
    'Verify `pytest tests/test_remind.py` passes',
    'Scenario: Due tomorrow: WHEN a loan is due in 24 hours THEN one mail is sent',
  ]);
  expect(result.task['2.1'].requires).toEqual(['1.0', '1.1']);
  expect(result.warnings).toEqual([expect.stringMatching(/3\.1 looks like a follow-up/)]);
  expect(await briefOf(result, '2.1')).toMatch(
    /WHEN a loan is due in 24 hours THEN one mail[^]*two reminders/,
  );
});

test.each([
  ['tagged', (text) => text],
  ['legacy', (text) => JSON.stringify(JSON.parse(text).master)],
])('Task Master, %s: subtasks, dependencies, priority and test strategy', async (_name, change) => {
  const { task, warnings } = await imported(planFiles('taskmaster', change));
  expect(each(task, 'requires')).toMatchObject({ 2: ['1', '2.1', '2.2'], 2.2: ['1', '2.1'], 3: ['2.2'] });
  expect(each(task, 'status')).toMatchObject({ 1: 'completed', 1.1: 'skipped', 2: 'pending', 4: 'skipped' });
  expect(each(task, 'priority')).toMatchObject({ 1: 1, 2: 3, 2.2: 3, 3: 2 });
  expect([task[1].files, task[2].done_when]).toEqual([['src/tides.js'], ['At 09:00 the answer is 11:42']]);
  expect(warnings.join('\n')).toMatch(/1\.1 is open under 1[^]*3 depends on 40/);
});

test('Task Master: every tag and every task of a repeated id is kept, and a cycle is named', async () => {
  const one = (id, title, more) => ({ id, title, status: 'pending', ...more });
  const master = { tasks: [one(1, 'Ebb', { dependencies: [2] }), one(2, 'Flood', { dependencies: [1] })] };
  const next = { tasks: [one(1, 'Moon', { subtasks: [one(1, 'New'), one(1, 'Full')] })] };
  const { task, warnings } = await imported({ 'plan/tasks.json': { master, next } });
  expect(Object.keys(task)).toEqual(['1', '2', 'next:1', 'next:1.1', 'next:1.2']);
  expect(warnings.join('\n')).toMatch(/ambiguous[^]*closes a cycle/);
});

test('Ralph: stories, criteria and passes', async () => {
  const result = await imported(planFiles('ralph'));
  expect(result.session).toBe('rehearsals');
  expect(each(result.task, 'status')).toEqual({ 'US-001': 'completed', 'US-004': 'pending' });
  expect(result.task['US-004']).toMatchObject({
    done_when: ['Three absences put a singer on the list'],
    must_not: ['Do not email anyone'],
  });
  expect(await briefOf(result, 'US-004')).toContain('Typecheck passes');
});

test('Ralph: a bare list with no ids', async () => {
  const stories = [
    { category: 'ui', description: 'Show the choir', steps: ['Open the page'], passes: false },
  ];
  const { task } = await imported({ 'plan/prd.json': stories });
  expect(task[1]).toMatchObject({ title: 'Show the choir', done_when: ['Open the page'] });
});

test("Beads: only blocks orders work, and an epic's passes to its children", async () => {
  const { task, counts, not_understood } = await imported(planFiles('beads'));
  expect(counts).toEqual({ read: 6, beads: 4, groups: 2, done: 1, skipped: 1 });
  expect(each(task, 'requires')).toMatchObject({ 'bike-Shop.9': ['bike-e1.1'], 'bike-7': ['bike-e1.1'] });
  expect(each(task, 'done_when')).toMatchObject({
    'bike-Shop.9': ['The ticket has a number', '`go test ./ticket` passes'],
    'bike-e1.1': ['The frame number is stored'],
    'bike-7': ['0.1 and 0.2 make 0.30', 'no total has three decimals'],
  });
  expect(task['bike-8']).toMatchObject({ status: 'skipped', what: expect.stringContaining('Duplicate of') });
  expect(not_understood).toMatchObject([{ where: 'issues.jsonl:7', reason: 'deleted' }]);
});

test('Gherkin: backgrounds, rules, outlines and German', async () => {
  const { beads } = await imported(planFiles('gherkin'));
  const stay = (hours, price) =>
    `Given 10 free lockers; Given the summer prices; When a swimmer leaves after ${hours} hours; Then the price is ${price}`;
  expect(beads.map(({ done_when }) => done_when)).toEqual([
    ['Given 10 free lockers; When a swimmer pays; Then 9 lockers are free'],
    [stay(1, 2), stay(8, 5)],
    ['Angenommen 12 Gäste sind drinnen; Wenn noch einer kommt; Dann bleibt die Tür zu'],
  ]);
});

test.each(['- ', '* ', '+ ', '1. ', '1) '])(
  'a checklist with "%s" keeps its nesting and ticks',
  async (mark) => {
    const files = planFiles('checklist', (text) => text.replace(/^( *)- /gm, `$1$1${mark}`));
    const { task, format, counts, not_understood } = await imported(files);
    expect([format, counts.beads, counts.done]).toEqual(['checklist', 6, 2]);
    expect(task['take-an-order'].requires).toEqual(['choose-a-day', 'write-tests']);
    expect(task['take-cards'].requires).toEqual(['take-cards/write-tests']);
    expect(not_understood).toMatchObject([{ text: 'Ask the bank about fees' }]);
  },
);

test.each(['speckit', 'kiro', 'openspec', 'taskmaster', 'ralph', 'beads', 'gherkin', 'checklist'])(
  '%s reads the same with a BOM, CRLF and blank lines',
  async (format) => {
    const saved = (text) => `\uFEFF${text.replaceAll('\n\n', '\n\n\n').replaceAll('\n', '\r\n')}\r\n`;
    const [clean, other] = await Promise.all([
      imported(planFiles(format)),
      imported(planFiles(format, saved)),
    ]);
    expect(other.format).toBe(format);
    expect(other.beads).toEqual(clean.beads);
  },
);

test('no-break spaces hide no task', async () => {
  const pasted = planFiles('kiro', (text) => text.replaceAll(' ', '\u00A0'));
  expect((await imported(pasted)).beads).toEqual((await imported(planFiles('kiro'))).beads);
});

test('a Kiro plan in Japanese is known by its citations, and gives its paths', async () => {
  const tasks = '# 作業\n\n- [ ] 1. index.htmlの見出しをsrc/title.jsに移す\n  - _要件: 1.1_\n- [ ] 2. 確認\n';
  expect(await imported({ 'plan/tasks.md': tasks })).toMatchObject({
    format: 'kiro',
    beads: [{ files: ['index.html', 'src/title.js'] }, { requires: [expect.any(String)] }],
  });
});

test('Task Master tags may stand under `tags`', async () => {
  const tags = { master: { tasks: [{ id: 1, title: 'Sow', status: 'pending', dependencies: [] }] } };
  expect((await imported({ 'plan/tasks.json': { version: '1.0', tags } })).beads).toMatchObject([
    { title: 'Sow' },
  ]);
});

describe('refuses, and writes nothing for', () => {
  test.each([
    [
      'tasks.json',
      { version: '2.0.0', tasks: [{ label: 'build', type: 'shell', command: 'make' }] },
      /no tasks in a format/,
    ],
    ['tasks.json', { tasks: [{ id: 1, title: 'Buy milk', completed: false }] }, /no tasks in a format/],
    [
      'tasks.json',
      { tasks: [{ id: 1, title: 'Buy milk', status: 'pending', dueDate: '2030-01-01' }] },
      /no tasks in a format/,
    ],
    ['issues.jsonl', '{"id":1,"number":4,"title":"A bug","state":"open"}\n', /no tasks in a format/],
    ['prd.json', { name: 'shop', stories: ['./src/*.stories.js'] }, /no tasks in a format/],
    ['requirements.md', '# Requirements\n\n- Node 20\n- git\n', /no tasks in a format/],
    ['tasks.json', '{"tasks": [{"id": 1,', /not valid JSON/],
    ['issues.jsonl', '{"id":"a-1","title":"A","status":"open"}\n<<<<<<< HEAD\n', /issues\.jsonl:2/],
    ['a.feature', 'Feature: A\n  scenario: b\n    Given c\n', /letter case/],
    ['a.feature', '<feature id="org.example.tools"/>\n', /a\.feature/],
    ['todo.md', '', /is empty/],
    ['prd.json', '// stories\n[]', /not valid JSON/],
    ['issues.jsonl', '# export\n{"id":"a-1","title":"A","status":"open"}', /issues\.jsonl:1/],
  ])('%s holding %j', async (name, content, message) => {
    const repo = project({ [name]: content });
    const { exit, error } = await repo.json(['import', name]);
    expect([exit, repo.exists('.intent')]).toEqual([2, false]);
    expect(error.message).toMatch(message);
  });
});

test('a folder with two plans names both', async () => {
  const repo = project({ 'specs/a/tasks.md': '- [ ] One', 'specs/b/tasks.md': '- [ ] Two' });
  expect((await repo.json(['import', 'specs'])).error.message).toMatch(/a.tasks\.md, b.tasks\.md/);
});
