import { expect, test } from 'vitest';
import { HONEST, ID, SHOUT, testFile, textProject, TRIM } from '../support/proof.js';
import { fileBehavior, idOf, plannedProject, scriptedAgent, SUCCEED } from '../support/run.js';
import { LINES, turnsThatReplace } from '../support/shared-file.js';

test('a rejection leads the next brief, and the same work is not taken again', async () => {
  const p = await textProject();
  expect((await p.json(['bead', 'reject', ID, '--reason', 'No'])).error.code).toBe('not_completed');
  await p.claim();
  p.write(HONEST);
  await p.report();
  expect((await p.json(['bead', 'reject', ID, '--reason', ' '])).error.code).toBe('reason_required');
  const byAgent = await p.json(['bead', 'reject', ID, '--reason', 'No'], { env: { INTENT_ATTEMPT: 'a' } });
  expect(byAgent.error.code).toBe('not_for_agents');

  const { bead } = await p.ok(['bead', 'reject', ID, '--reason', 'It must trim too', '--as', 'lead']);
  expect(bead).toMatchObject({ status: 'pending', rejection: { actor: 'lead', reason: 'It must trim too' } });
  expect(await p.ok(['verify', 'demo'])).toMatchObject({ restored: [] });
  expect((await p.ok(['review'])).attention).toMatchObject([{ kind: 'rejected' }]);
  expect((await p.report()).findings[0].message).toContain('the very work that a person rejected');

  await p.ok(['beads-regenerate', 'demo', '--log-only']);
  const { brief } = await p.ok(['next', '--claim']);
  expect(brief).toMatch(
    /^# DEMO-001: Add shout\n\n## A person rejected the earlier work\n\nIt must trim too\n/,
  );
  p.write({
    'src/text.js': TRIM + SHOUT.replace('value.to', 'value.trim().to'),
    'test/shout.test.js': testFile({ shouts: "assert.equal(text.shout(' a'), 'A');" }),
  });
  expect((await p.report()).level).toBe('proven');
  expect((await p.ok(['bead', 'show', ID])).brief).not.toContain('rejected');
  expect((await p.ok(['review'])).attention.at(-1)).toMatchObject({ kind: 'reworked' });
  expect((await p.run(['history', ID])).stdout).toMatch(/lead +rejected: It must trim too/);
});

test("a revert commits, reopens the bead and names its dependents, and leaves the user's changes alone", async () => {
  const behaviors = [
    fileBehavior(1),
    fileBehavior(2, { requires: ['b1'] }),
    fileBehavior(3, { requires: ['b2'] }),
  ];
  const p = await plannedProject(behaviors, { files: { 'shared.txt': LINES } });
  const agent = scriptedAgent({
    [ID]: turnsThatReplace('one', 'ONE'),
    [idOf(2)]: turnsThatReplace('seven', 'SEVEN'),
    '*': [SUCCEED],
  });
  await p.ok(['run', 'demo', ...agent.option]);
  const own = p.git('log', '--format=%H', '--grep=^DEMO-001');
  p.write({ 'README.md': 'Staged\n', 'notes.txt': 'Untracked\n' });
  p.git('add', 'README.md');

  expect(await p.ok(['bead', 'revert', ID, '--reason', 'Not in capitals'])).toMatchObject({
    bead: { status: 'pending' },
    commit: p.git('rev-parse', 'HEAD'),
    reverted: [own],
    dependents: [
      { id: idOf(2), status: 'completed' },
      { id: idOf(3), status: 'completed' },
    ],
  });
  expect(p.git('show', '--format=%B', '--name-status')).toBe(
    `Revert "DEMO-001: Write file 1"\n\nNot in capitals\n\nThis reverts commit ${own}.\n\n\nD\tDEMO-001.txt\nM\tshared.txt`,
  );
  expect(p.read('shared.txt')).toBe(LINES.replace('seven', 'SEVEN'));
  expect(p.git('status', '--porcelain', '--', ':!.intent')).toBe('M  README.md\n?? notes.txt');
  expect((await p.json(['bead', 'revert', ID])).error.message).toContain('already reverted');
  expect((await p.ok(['review'])).beads[0]).toMatchObject({ commit: null, files: [] });

  agent.rescript({ [ID]: turnsThatReplace('one', 'One') });
  await p.ok(['run', 'demo', ...agent.option]);
  const [, again] = agent.calls(ID);
  expect(again.brief).toMatch(/rejected the earlier work\n\nNot in capitals\n\nThat work has been taken out/);
  expect((await p.ok(['review'])).beads[0].commits).toEqual([p.git('rev-parse', 'HEAD')]);
});
