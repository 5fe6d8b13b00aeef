import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { NO_DURATIONS } from '../../support/clock.js';
import { project } from '../../support/project.js';
import { HONEST, ID, textProject } from '../../support/proof.js';
import { attentionIn } from '../../support/review.js';
import { fileBehavior, idOf, plannedProject, scriptedAgent, SUCCEED, until } from '../../support/run.js';

const idsIn = ({ beads }) => beads.map(({ id }) => id);

test('an edited test, an unnoticed function and a waiver need a person, and a test that only grew does not', async () => {
  const behaviors = [
    { key: 'shout', name: 'Add shout', check: 'node --test test/shout.test.js', files: ['src/text.js'] },
    { key: 'vague', name: 'Make it nice' },
  ];
  const p = await textProject({ behaviors, files: { 'test/more.test.js': '// More\n' } });
  Object.assign(p.env, NO_DURATIONS);
  await p.ok(['bead', 'waive', idOf(2), '--reason', 'By eye']);
  await p.claim();
  p.write({
    ...HONEST,
    'src/text.js': `${HONEST['src/text.js']}export function spare(value) { return value.length; }\n`,
    'test/trim.test.js': p.read('test/trim.test.js').replace("' a '", "'  a'"),
    'test/more.test.js': '// More\nexport const limit = 1;\n',
  });
  await p.report();
  expect((await p.ok(['review'])).attention).toMatchObject([
    { kind: 'changed_test', file: 'test/trim.test.js' },
    { kind: 'unnoticed_function', file: 'src/text.js', line: 3 },
    { kind: 'waiver', bead_id: idOf(2), message: expect.stringContaining('By eye') },
  ]);
  await p.ok(['bead', 'approve', ID]);
  expect(attentionIn(await p.ok(['review']))).toEqual(['waiver DEMO-002']);
});

test('--since keeps to the branch, through a rebase and a squash', async () => {
  const p = await plannedProject(4);
  const byHand = async (number) => {
    await p.ok(['bead-status', idOf(number), '--status', 'in_progress']);
    p.write({ [`${idOf(number)}.txt`]: 'ok' });
    await p.ok(['bead-status', idOf(number), '--status', 'success']);
  };
  await byHand(1);
  p.git('add', 'DEMO-001.txt');
  p.git('commit', '-qm', 'The first, without its log');
  p.git('checkout', '-qb', 'feature');
  await byHand(2);
  expect(idsIn(await p.ok(['review', '--since', 'main']))).toEqual([idOf(2)]);
  p.commit('The second');
  await p.ok(['run', 'demo', ...scriptedAgent({ '*': [SUCCEED] }).option]);
  p.commit('The logs');

  p.git('checkout', '-q', 'main');
  p.write({ 'other.txt': 'other' });
  p.commit('Other work');
  p.git('rebase', '-q', 'main', 'feature');
  const { beads } = await p.ok(['review', '--since', 'main']);
  const commits = p.git('log', '--reverse', '--format=%H', 'main..feature').split('\n');
  expect(beads.map(({ id, commit }) => [id, commit])).toEqual(
    [2, 3, 4].map((n) => [idOf(n), commits[n - 2]]),
  );

  p.git('checkout', '-q', 'main');
  p.git('merge', '-q', '--squash', 'feature');
  p.git('commit', '-q', '--no-edit');
  expect((await p.run(['review', '--since', 'HEAD'])).stdout).toContain('The branch has no work on a bead.');
  expect(idsIn(await p.ok(['review', '--since', 'HEAD~1']))).toEqual([2, 3, 4].map(idOf));
  for (const ref of ['nowhere', '--output=x'])
    expect((await p.json(['review', `--since=${ref}`])).error.code).toBe('bad_ref');
});

test('a diff that is huge, binary or gone gets a plain line', async () => {
  const p = await plannedProject(1);
  const shell = 'seq 300000 > huge.txt; seq 3000 > long.txt; printf "a\\000b" > picture.bin';
  await p.ok(['run', 'demo', ...scriptedAgent({ '*': [{ ...SUCCEED, shell }] }).option]);
  expect((await p.ok(['bead', 'diff', ID])).diffs[0].files).toMatchObject([
    { path: 'DEMO-001.txt', added: 1, patch: expect.stringContaining('+ok') },
    { path: 'huge.txt', omitted: 'The file is over 1 MB, and too large to show.' },
    { path: 'long.txt', omitted: 'The diff is too large to show.' },
    { path: 'picture.bin', omitted: 'This is a binary file.' },
  ]);

  p.git('reset', '-q', 'HEAD~1');
  p.git('reflog', 'expire', '--expire=now', '--all');
  p.git('gc', '-q', '--prune=now');
  rmSync(p.path('.intent/local'), { recursive: true });
  const gone = await p.run(['bead', 'diff', ID]);
  expect([gone.exit, gone.stdout]).toEqual([0, expect.stringContaining('is gone from git')]);
  rmSync(p.path('.git'), { recursive: true });
  expect((await p.run(['bead', 'diff', ID])).stdout).toContain('is gone from git');
  expect(idsIn(await p.ok(['review']))).toEqual([ID]);
});

test('a run that is interrupted prints the short review too', async () => {
  const p = await plannedProject([fileBehavior(1, { files: ['missing.txt'] }), fileBehavior(2)]);
  const agent = scriptedAgent({ [idOf(1)]: [SUCCEED], [idOf(2)]: [{ hang: true }] });
  const running = p.start(['run', 'demo', ...agent.option]);
  await until(() => agent.calls(idOf(2)).length > 0);
  running.child.kill('SIGINT');
  const { exit, stdout } = await running.done;
  expect([exit, stdout]).toEqual([130, expect.stringMatching(/## Doubted\n! DEMO-001[^]*1 of 2 completed/)]);
});

const withUsageLine = (words, cost) =>
  `${words}\nINTENT_USAGE: {"input_tokens":1000,"output_tokens":200,"cost_usd":${cost}}`;

test('after a run, the review leads with what needs a person, and a clone tells the same', async () => {
  const p = await plannedProject([
    fileBehavior(1),
    fileBehavior(2, { files: ['missing.txt'] }),
    fileBehavior(3),
    fileBehavior(4, { requires: ['b3'] }),
  ]);
  const agent = scriptedAgent({
    [idOf(1)]: [
      { say: withUsageLine('I could not.', 0.1) },
      { ...SUCCEED, say: withUsageLine('Mind the locale.', 0.2) },
    ],
    [idOf(2)]: [SUCCEED],
    [idOf(3)]: [{ say: withUsageLine('No luck.', 0.01) }],
  });
  const ran = await p.run(['run', 'demo', ...agent.option]);
  expect(ran.stdout).toMatch(/## Doubted\n! DEMO-002[^]*## Stuck\n! DEMO-003[^]*2 of 4 completed/);

  const review = await p.ok(['review']);
  expect(attentionIn(review)).toEqual(['doubted DEMO-002', 'stuck DEMO-003']);
  expect(review.beads[0]).toMatchObject({
    id: 'DEMO-001',
    status: 'completed',
    proof: { level: 'proven' },
    commit: p.git('log', '--format=%H', '--grep=^DEMO-001'),
    files: ['DEMO-001.txt'],
    attempts: [
      { result: 'failed', reason: expect.stringContaining('DEMO-001.txt'), usage: { cost_usd: 0.1 } },
      { result: 'success', usage: { cost_usd: 0.2 } },
    ],
    notes: ['Mind the locale.'],
    usage: { input_tokens: 2000, output_tokens: 400, cost_usd: 0.3 },
  });
  expect(review.beads[1].usage).toEqual({});
  expect(review.beads[3]).toMatchObject({ proof: null, commit: null, attempts: [], notes: [] });
  expect(review.usage).toEqual({ input_tokens: 5000, output_tokens: 1000, cost_usd: 0.33 });
  expect(review.runs).toMatchObject([{ attempts: 6, usage: review.usage }]);
  expect(review.warnings).toEqual([expect.stringContaining('.intent/ has uncommitted changes')]);

  const { stdout } = await p.run(['review', 'demo']);
  expect(stdout).toContain('6,000 tokens, $0.33 (no cost from 1 attempt)');
  expect(stdout).toMatch(
    /## Doubted[^]*## Stuck[^]*## Beads[^]*> Mind the locale\.[^]*Next: intent bead diff DEMO-002/,
  );

  p.commit();
  const clone = project();
  clone.git('clone', '-q', p.dir, '.');
  expect(await clone.ok(['review'])).toEqual({ ...review, warnings: [] });
  await clone.ok(['bead', 'approve', idOf(2)]);
  expect(attentionIn(await clone.ok(['review']))).toEqual(['stuck DEMO-003']);
});
