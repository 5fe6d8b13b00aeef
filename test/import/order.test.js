import { expect, test } from 'vitest';
import { each, imported } from '../support/plans.js';
import { project } from '../support/project.js';

const tasks = (...lines) => ({ 'plan/tasks.md': `# Tasks: Orchard\n\n${lines.join('\n')}\n` });
const issues = (...all) => ({
  'plan/issues.jsonl': all.map((issue) => JSON.stringify({ status: 'open', ...issue })).join('\n'),
});

test('a ticked task does not let the one after it pass the open one before it', async () => {
  const { task } = await imported(
    tasks('- [ ] T001 Dig', '- [x] T002 Sow', '- [x] T003 Water', '- [ ] T004 Weed', '- [ ] T005 Pick'),
  );
  expect(each(task, 'requires')).toMatchObject({ T004: ['T001', 'T003'], T005: ['T004'] });
  expect(task.T004.waiting_on).toEqual([task.T001.id]);
});

const STORIES = [
  '## Phase 2: Foundational (for US3)',
  '- [ ] T001 Dig',
  '## Phase 3: User Story 1 - Sow (Priority: P1)',
  '- [ ] T002 [US1] Buy seed',
  '- [ ] T003 [US1] Sow',
  '## Phase 4: User Story 2 - Fence (Priority: P2)',
  '- [ ] T004 [P] [US2] Buy posts',
  '- [ ] T005 [P] [US2] Buy wire',
  '## Phase 5: User Story 3 - Pick (Priority: P3)',
  '- [ ] T006 [US3] Pick',
  '## Phase 6: Polish',
  '- [ ] T007 Sweep',
  '## Dependencies & Execution Order',
];
const CHAINED = { T004: ['T003'], T006: ['T004', 'T005'], T007: ['T006'] };

test.each([
  [
    [
      '- **User Story 1 (P1)**: Can start after Foundational (Phase 2) - No dependencies on other stories',
      '- **User Story 2 (P2)**: Can start after Foundational (Phase 2) - May integrate with US1',
      '- **User Story 3 (P3)**: Depends on US1 (its seed) - Can run in parallel with US2',
    ],
    { T004: ['T001'], T005: ['T001'], T006: ['T001', 'T003'], T007: ['T004', 'T005', 'T006'] },
  ],
  [
    ['- User stories can then proceed in parallel (if staffed)'],
    { T004: ['T001'], T006: ['T001'], T007: ['T003', 'T004', 'T005', 'T006'] },
  ],
  [
    ['- US2 and US3 can run in parallel after US1 completes'],
    { T004: ['T001', 'T003'], T006: ['T001', 'T003'], T007: ['T004', 'T005', 'T006'] },
  ],
  [
    ['- Phase 4: Independent of US1', '- Phase 5: Depends on all previous stories'],
    { T004: ['T001'], T006: ['T003', 'T004', 'T005'], T007: ['T006'] },
  ],
  [['- User Stories (Phase 3-5): All depend on Foundational'], CHAINED],
  [['- User stories cannot run in parallel'], CHAINED],
])('Spec Kit stories wait for what the plan says: %j', async (lines, expected) => {
  const { task } = await imported(tasks(...STORIES, ...lines));
  expect(each(task, 'requires')).toMatchObject({ T002: ['T001'], T003: ['T002'], ...expected });
});

test('when nothing is left, next and run name the beads that were skipped', async () => {
  const { repo, session, task } = await imported({
    'plan/tasks.md':
      '# Implementation Plan\n- [x] 1. Beds\n  - [x] 1.1 Dig\n    - [ ] 1.1.1 Sieve\n    - _Requirements: 1.1_\n',
  });
  const warning = `1 bead was skipped and not done: ${task['1.1.1'].id}.`;
  const next = await repo.run(['next']);
  expect(next.stdout + next.stderr).toContain(warning);
  repo.commit();
  const run = await repo.run(['run', session, '--agent-command', 'true']);
  expect(run).toMatchObject({ exit: 0, stdout: expect.stringContaining(warning) });
});

test('two plans that are both headed TODO get a session each, and keep it', async () => {
  const repo = project({
    'api/TODO.md': '# TODO\n- [ ] Page the list\n- [ ] Rate-limit logins\n',
    'web/TODO.md': '# TODO\n- [ ] Add a dark theme\n- [ ] Focus the search box\n',
  });
  const api = await repo.ok(['import', 'api/TODO.md']);
  const web = await repo.ok(['import', 'web/TODO.md']);
  expect(web.session).toBe(`${api.session}-2`);
  repo.write({ 'web/TODO.md': '# TODO\n- [x] Add a dark theme\n- [ ] Show a spinner\n' });
  expect((await repo.ok(['import', 'web/TODO.md'])).session).toBe(web.session);
  const { beads } = await repo.ok(['beads', api.session]);
  expect(beads.map(({ status }) => status)).toEqual(['pending', 'pending']);
});

test.each([
  ['Alarms: snooze until 9:30', 'Alarms: snooze until 9:30'],
  ['Feature Specification: Alarms: snooze', 'Alarms: snooze'],
  ['功能规格说明：闹钟', '闹钟'],
])('the title %s gives the goal %s', async (title, goal) => {
  const { task } = await imported({ ...tasks('- [ ] T001 Ring'), 'plan/spec.md': `# ${title}\n` });
  expect(task.T001.goal).toBe(goal);
});

test('criteria are found under a heading or a label in another language', async () => {
  const { task } = await imported(
    issues(
      { id: 'a-1', title: '登录', description: '背景\n\n## ✅ 验收标准\n- 返回 200\n\n## 备注\n- 别的' },
      { id: 'a-2', title: 'Entrar', description: '**Criterios de aceptación**\n- Devuelve 401' },
      { id: 'a-3', title: 'ログイン', description: '受け入れ条件：302 を返す' },
    ),
  );
  expect(each(task, 'done_when')).toEqual({
    'a-1': ['返回 200'],
    'a-2': ['Devuelve 401'],
    'a-3': ['302 を返す'],
  });
});

test('an epic is never a bead: its children go by their ids, and an empty one is named', async () => {
  const blocks = (id) => [{ depends_on_id: id, type: 'blocks' }];
  const { task, groups, not_understood } = await imported(
    issues(
      { id: 'a-1', title: 'Beds', issue_type: 'epic' },
      { id: 'a-1.1', title: 'Dig', issue_type: 'task' },
      { id: 'a-2', title: 'Harvest', issue_type: 'epic', dependencies: blocks('a-1') },
      { id: 'a-3', title: 'Sell', issue_type: 'task', dependencies: blocks('a-2') },
    ),
  );
  expect(each(task, 'requires')).toEqual({ 'a-1.1': [], 'a-3': ['a-1.1'] });
  expect(groups).toEqual(['a-1 Beds']);
  expect(not_understood).toMatchObject([{ where: 'issues.jsonl:3', text: 'a-2 Harvest' }]);
});

test('one overlong field does not refuse the plan, and a criterion that is cut is named', async () => {
  const log = 'done '.repeat(6000);
  const { task, warnings } = await imported(
    issues(
      { id: 'a-1', title: 'Crash', description: `${log}\n\n## Acceptance\n- It starts` },
      { id: 'a-2', title: 'Hang', acceptance_criteria: log },
    ),
  );
  expect(task['a-1'].done_when).toEqual(['It starts']);
  expect(task['a-1'].what).toContain(log.trim());
  expect(warnings).toEqual(['Issue a-2 has a criterion of over 10000 characters, which is cut there.']);
});

test('a priority may be written in quotes', async () => {
  const behaviors = [{ name: 'Ring', input: 'node ring.js', output: 'ding', priority: '1' }];
  const repo = project({ 'answers.json': { goal: 'Ring a bell', behaviors } });
  await repo.ok(['interview', '--session', 'bell', '--answers', 'answers.json']);
  expect((await repo.ok(['beads', 'bell'])).beads).toMatchObject([{ priority: 1 }]);
});
