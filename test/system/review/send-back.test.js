import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { HONEST, ID, SHOUT, testFile, textProject, TRIM } from '../../support/proof.js';
import { fileBehavior, idOf, plannedProject, scriptedAgent, SUCCEED } from '../../support/run.js';
import { LINES, turnsThatReplace } from '../../support/shared-file.js';

/** Everything that a revert could change. */
const stateOf = (p) => [
  p.git('rev-parse', 'HEAD'),
  p.git('status', '--porcelain'),
  p.git('diff', 'HEAD'),
  p.git('diff', '--cached'),
];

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

test('rejected work stays in view through failures, and a skip does not get it past the CI check', async () => {
  const p = await plannedProject([fileBehavior(1), fileBehavior(2, { requires: ['b1'] })]);
  const run = ['run', 'demo', ...scriptedAgent({ '*': [SUCCEED] }).option];
  const needs = async () =>
    (await p.ok(['review'])).attention.map(({ kind, bead_id }) => `${kind} ${bead_id}`);
  await p.ok(run);
  await p.ok(['bead', 'reject', ID, '--reason', 'Too short']);
  await p.json(run);
  const { attention, beads } = await p.ok(['review']);
  expect(attention.map(({ kind }) => kind)).toEqual(['stuck', 'rejected', 'undermined']);
  expect(beads[0].notes).toEqual(['Done. All the checks pass.']);
  await p.ok(['decision', 'resolve', attention[0].decision_id, '--choice', '1']);
  expect(await needs()).toEqual([`rejected ${ID}`, `answered ${ID}`, `undermined ${idOf(2)}`]);

  const skip = ['bead-status', ID, '--status', 'skipped'];
  const ciCheck = ['verify', '--dry-run', '--require-complete'];
  await p.ok(skip);
  expect(await needs()).toContain(`abandoned ${ID}`);
  expect((await p.json(ciCheck)).data.incomplete).toMatchObject([{ bead_id: ID }]);
  await p.ok(['bead', 'revert', ID]);
  await p.ok(skip);
  await p.ok(ciCheck);
});

test('a revert that meets later work or an uncommitted edit changes nothing', async () => {
  const p = await plannedProject(2, { files: { 'shared.txt': LINES } });
  const agent = scriptedAgent({
    [ID]: turnsThatReplace('one', 'ONE'),
    [idOf(2)]: turnsThatReplace('ONE', 'Uno'),
  });
  await p.ok(['run', 'demo', ...agent.option]);
  p.write({ 'shared.txt': `${p.read('shared.txt')}mine\n` });
  const before = stateOf(p);
  for (const [id, words] of [
    [ID, 'later work has changed the same lines of shared.txt'],
    [idOf(2), 'your uncommitted changes to shared.txt are in the way'],
  ]) {
    const { exit, error } = await p.json(['bead', 'revert', id]);
    expect([exit, error.code, error.message]).toEqual([1, 'revert_conflict', expect.stringContaining(words)]);
    expect(stateOf(p)).toEqual(before);
  }

  // Git has done the revert here, as if a kill had come between the commit and the record.
  p.git('checkout', 'shared.txt');
  p.git('revert', '--no-edit', 'HEAD');
  expect(await p.ok(['bead', 'revert', idOf(2)])).toMatchObject({
    commit: null,
    bead: { status: 'pending' },
  });
  await p.ok(['bead', 'reject', ID, '--reason', 'Too loud']);
  expect((await p.ok(['bead', 'revert', ID])).bead.rejection.reason).toBe('Too loud');
  expect(p.read('shared.txt')).toBe(LINES);
});

test('work at a terminal is reverted only once it is committed, and without the rest of that commit', async () => {
  const p = await plannedProject(1);
  await p.ok(['next', '--claim']);
  p.write({ 'DEMO-001.txt': 'ok' });
  await p.ok(['bead-status', ID, '--status', 'success']);
  expect((await p.json(['bead', 'revert', ID])).error.message).toContain('its work is not committed');
  p.write({ 'mine.txt': 'mine' });
  p.commit('Both');
  expect((await p.ok(['bead', 'revert', ID])).files).toEqual(['DEMO-001.txt']);
  expect([p.exists('DEMO-001.txt'), p.exists('mine.txt')]).toEqual([false, true]);
});

test("a revert leaves what was amended into the bead's commit, and shows in the branch's review", async () => {
  const p = await plannedProject(2);
  await p.ok(['run', 'demo', ...scriptedAgent({ '*': [SUCCEED] }).option]);
  p.write({ 'mine.txt': 'mine' });
  p.git('add', '-A');
  p.git('commit', '-q', '--amend', '--no-edit');
  p.git('checkout', '-qb', 'undo');
  const [{ files }] = (await p.ok(['bead', 'diff', idOf(2)])).diffs;
  expect(files.map(({ path }) => path)).toEqual(['DEMO-002.txt']);
  expect((await p.ok(['bead', 'revert', idOf(2)])).files).toEqual(['DEMO-002.txt']);
  expect([await p.statuses(), p.read('mine.txt')]).toEqual([['completed', 'pending'], 'mine']);
  const { attention } = await p.ok(['review', '--since', 'main']);
  expect(attention).toMatchObject([{ kind: 'rejected', bead_id: idOf(2) }]);
});

test('a revert needs no snapshots where only the logs have joined the commit, and leaves those', async () => {
  const p = await plannedProject(2);
  await p.ok(['run', 'demo', ...scriptedAgent({ '*': [SUCCEED] }).option]);
  p.git('add', '-A');
  p.git('commit', '-q', '--amend', '--no-edit');
  rmSync(p.path('.intent/local'), { recursive: true });
  expect((await p.ok(['bead', 'revert', idOf(2)])).files).toEqual(['DEMO-002.txt']);
  expect(await p.statuses()).toEqual(['completed', 'pending']);
});

test('a squash holds the work of a bead whose files a later one changed again', async () => {
  const sharing = (word) => ({ kind: 'file', path: 'shared.txt', expect: { contains: [word] } });
  const behaviors = ['ONE', 'TWO'].map((word) => ({ name: `Write ${word}`, checks: [sharing(word)] }));
  const p = await plannedProject(behaviors, { files: { 'shared.txt': LINES } });
  p.git('checkout', '-qb', 'feature');
  const turn = (word) => [{ ...turnsThatReplace(word.toLowerCase(), word)[0], write: {} }];
  await p.ok(['run', 'demo', ...scriptedAgent({ [ID]: turn('ONE'), [idOf(2)]: turn('TWO') }).option]);
  p.commit('The logs');
  p.git('checkout', '-q', 'main');
  p.git('merge', '-q', '--squash', 'feature');
  p.git('commit', '-qm', 'Both');
  const squash = p.git('rev-parse', 'HEAD');
  expect((await p.ok(['review'])).beads.map(({ commit }) => commit)).toEqual([squash, squash]);
});

test('a rejected part reopens its whole, and a reverted whole takes back its parts', async () => {
  const checks = ['a', 'b'].map((name) => ({
    kind: 'file',
    path: `${name}.txt`,
    expect: { contains: ['ok'] },
  }));
  const p = await plannedProject([fileBehavior(1, { checks })]);
  const [first, second] = (await p.ok(['bead', 'split', ID])).parts.map(({ id }) => id);
  const agent = scriptedAgent({
    [first]: [{ write: { 'a.txt': 'ok' } }],
    [second]: [{ write: { 'b.txt': 'ok' } }],
  });
  await p.ok(['run', 'demo', ...agent.option]);
  expect((await p.ok(['bead', 'diff', ID])).diffs.map(({ bead_id }) => bead_id)).toEqual([first, second]);
  expect((await p.ok(['bead', 'reject', second, '--reason', 'No'])).reopened).toEqual([second, ID]);
  expect(await p.ok(['bead', 'revert', ID])).toMatchObject({
    reopened: [ID, first, second],
    files: ['a.txt', 'b.txt'],
  });
  expect(await p.statuses()).toEqual(['pending', 'pending', 'pending']);
  const same = { write: { 'a.txt': 'ok' } };
  agent.rescript({
    [first]: [same, same, { write: { 'a.txt': 'ok!' } }],
    [second]: [{ write: { 'b.txt': 'ok!' } }],
  });
  await p.ok(['run', 'demo', '--parallel', '1', ...agent.option]);
  expect((await p.reports(first)).map(({ result }) => result)).toEqual(['success', 'failed', 'success']);
  expect(await p.statuses()).toEqual(['completed', 'completed', 'completed']);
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
