import { expect, test } from 'vitest';
import { imported } from '../support/plans.js';

const briefOf = async ({ repo, task }, id) => (await repo.ok(['bead', 'show', task[id].id])).brief;

const DESIGN = `# Design

## Label printer

Labels are 62 mm wide, and are drawn by \`drawLabel\`.

## Stock ledger

The ledger is append-only.

${Array.from({ length: 300 }, (_, n) => `## Topic ${n}\n\n${`filler${n} `.repeat(150)}\n`).join('\n')}`;

test('a brief quotes the design and the requirements that concern its task, and names the rest', async () => {
  const result = await imported({
    'plan/design.md': DESIGN,
    'plan/requirements.md':
      '### Requirement 1\n\n1. WHEN a jar is filled THEN the system SHALL date it\n2. WHEN the cellar floods THEN the system SHALL ring a bell\n',
    'plan/tasks.md':
      '# Implementation Plan\n\n- [ ] 1. Print a label\n  - _Requirements: 1.1_\n- [ ] 2. Keep the ledger\n',
  });
  const brief = await briefOf(result, '1');
  for (const text of ['62 mm', 'SHALL date it', '`plan/design.md`', '`plan/requirements.md`'])
    expect(brief).toContain(text);
  for (const text of ['append-only', 'ring a bell', 'filler']) expect(brief).not.toContain(text);
  expect(await briefOf(result, '2')).toContain('append-only');

  result.repo.write({ 'plan/design.md': DESIGN.replace('62 mm', '29 mm') });
  await result.repo.ok(['import', 'plan']);
  expect(await briefOf(result, '1')).toContain('29 mm');
});

test('a long background is cut to what concerns the task, and the rest is named', async () => {
  const steps = '## Steps\n\n1. Keep the ledger\n2. Print a label\n';
  const result = await imported({ 'plan/plan.md': DESIGN.replaceAll('## ', '## Notes / ') + steps });
  const brief = await briefOf(result, 'print-a-label');
  expect(brief).toContain('62 mm');
  expect(brief).toContain('also hold');
  expect(brief.length).toBeLessThan(15_000);
});

test("a subtask's brief has its parent's text, and what the work before it changed", async () => {
  const subtasks = [
    { id: 1, title: 'Write docs/sizes.md', status: 'pending', dependencies: [] },
    { id: 2, title: 'Write docs/fonts.md', status: 'pending', dependencies: [1] },
  ];
  const parent = {
    id: 1,
    title: 'Labels',
    details: 'All of it is for the cellar.',
    status: 'pending',
    dependencies: [],
    subtasks,
  };
  const result = await imported({ 'plan/tasks.json': { master: { tasks: [parent] } } });
  const { repo, task, session } = result;
  await repo.ok(['quality', session, '--fix']);
  repo.commit();
  const finish = async (id, files) => {
    await repo.ok(['bead-status', task[id].id, '--status', 'in_progress']);
    repo.write(files);
    return (await repo.ok(['bead-status', task[id].id, '--status', 'success'])).bead;
  };
  await finish('1.1', { 'docs/sizes.md': 'Wide.\n' });
  const brief = await briefOf(result, '1.2');
  expect(brief).toContain('Part of "Labels": All of it is for the cellar.');
  expect(brief).toContain('It changed `docs/sizes.md`.');

  await finish('1.2', { 'docs/fonts.md': 'Serif.\n' });
  expect(await finish('1', {})).toMatchObject({ verified: true, proof: { level: 'passed' } });
});
