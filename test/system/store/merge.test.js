import { expect, test } from 'vitest';
import { fail, loggedProject } from '../../support/store.js';

async function twoBranches() {
  const p = await loggedProject({ beads: 2 });
  await p.ok(['decision', 'request', '--prompt', 'From before?']);
  p.commit();
  const work = async (name, ...commands) => {
    p.git('checkout', '-q', '-b', name, 'main');
    if (name === 'ahead') p.write({ 'DEMO-002.txt': 'ok' });
    for (const args of [
      ['bead', 'edit', 'DEMO-001', '--must-not', `Rule of ${name}`],
      ['bead', 'add', 'demo', '--title', `Added on ${name}`],
      ['decision', 'request', '--prompt', `Asked on ${name}?`],
      fail(name),
      ...commands,
    ])
      await p.ok(args);
    p.commit(name);
  };
  await work('ahead', ['bead-status', 'DEMO-002', '--status', 'success']);
  await work('stale', fail('again'), fail('and again'), [
    'bead-status',
    'DEMO-002',
    '--status',
    'in_progress',
  ]);
  return p;
}

test('two branches merge or rebase to one state, either way round, with nothing lost', async () => {
  const p = await twoBranches();
  const states = [];
  for (const [way, from, onto] of [
    ['merge', 'ahead', 'stale'],
    ['merge', 'stale', 'ahead'],
    ['rebase', 'ahead', 'stale'],
    ['rebase', 'stale', 'ahead'],
  ]) {
    p.git('checkout', '-q', '--detach', from);
    p.git(way, '-q', onto);
    await p.ok(['validate']);
    states.push({ ...(await p.ok(['status'])), reasons: await p.reasons() });
  }
  const [{ beads, decisions, reasons }] = states;
  for (const state of states) expect(state).toEqual(states[0]);
  expect(beads[0].must_not.sort()).toEqual(['Rule of ahead', 'Rule of stale']);
  expect([beads[1].status, beads.length, decisions.length]).toEqual(['completed', 4, 3]);
  expect(reasons.sort()).toEqual(['again', 'ahead', 'and again', 'first', 'stale']);
});
