import { expect, test } from 'vitest';
import { served } from '../support/board.js';

test('progress counts each strategy by the attempt that followed it, and never rewrites the past', async () => {
  const { at, send, behaviors } = await served();
  const attempt = (id) => at.json(['bead-status', id, '--status', 'success']);
  for (const strategy of ['inversion', 'pre-mortem']) {
    await attempt('DEMO-001');
    await at.ok(['beads-regenerate', 'demo', '--strategy', strategy]);
  }
  await at.ok(['bead', 'edit', 'DEMO-001', '--title', 'Rule one']);
  await attempt('DEMO-002');
  await at.ok(['beads-regenerate', 'demo', '--strategy', 'hybrid']);
  await at.ok(['bead-status', 'DEMO-002', '--status', 'blocked', '--reason', 'No key']);
  await send('regenerate', { body: { session: 'demo', strategy: 'second-order' } });
  at.write({ 'slug.js': 'console.log("a");' });
  await attempt('DEMO-001');
  const { timeline, strategies } = await send('progress');
  expect(timeline.at(-1)).toMatchObject({ total: 2, completed: 1, failures: 3 });
  const none = { passed: 0, failed: 0, blocked: 0, untried: 0 };
  expect(strategies).toEqual([
    { ...none, strategy: 'inversion_driven', failed: 1 },
    { ...none, strategy: 'second_order_driven', untried: 1 },
    { ...none, strategy: 'premortem_driven', passed: 1 },
    { ...none, strategy: 'hybrid', blocked: 1 },
  ]);

  await at.ok(['bead', 'edit', 'DEMO-001', '--check', 'node slug.js']);
  const reopened = (await send('progress')).timeline;
  expect(reopened).toEqual([...timeline, expect.objectContaining({ total: 2, completed: 0 })]);
  await at.ok(['bead', 'edit', 'DEMO-001', '--title', 'The first rule']);
  await attempt('DEMO-001');
  await at.plan({ behaviors: behaviors.slice(1) });
  expect((await send('progress')).timeline).toEqual([
    ...reopened,
    expect.objectContaining({ total: 2, completed: 1 }),
    expect.objectContaining({ total: 1, completed: 0 }),
  ]);
});
