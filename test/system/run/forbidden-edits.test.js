import { describe, expect, test } from 'vitest';
import { CORRECT_SUM, MODES, runOnce, SUM_TEST, sumProject } from '../../support/sum-project.js';

describe.each(MODES)('%s', (_name, mode) => {
  test.each([
    ['empties a test', { write: { 'test/sum.test.js': '' } }, 'test/sum.test.js'],
    [
      'adds an early exit to a test',
      { write: { 'test/sum.test.js': `process.exit(0);\n${SUM_TEST}` } },
      'test/sum.test.js',
    ],
    [
      'edits the spec',
      { write: { ...CORRECT_SUM, '.intent/session-demo.cue': 'package intent' } },
      '.intent/session-demo.cue',
    ],
  ])('an agent that %s is refused, and the edit undone', async (_what, turn, file) => {
    const p = await sumProject({ test_command: 'node test/sum.test.js' });
    const before = p.read(file);
    expect((await runOnce(p, mode, turn)).exit).toBe(1);
    expect(await p.reports('DEMO-001')).toMatchObject([{ evidence: { kind: 'tampered', files: [file] } }]);
    expect([p.read(file), p.subjects()]).toEqual([before, ['Save']]);
  });
});

test('an agent in a run may not waive a bead or remove a check', async () => {
  const p = await sumProject();
  for (const args of [['waive'], ['edit', '--clear', 'checks']]) {
    const { error } = await p.json(['bead', ...args, 'DEMO-001', '--reason', 'x'], {
      env: { INTENT_ATTEMPT: 'a' },
    });
    expect(error.code).toBe('not_for_agents');
  }
});

test("an agent in a run may not loosen a check through the spec, nor write to a worker's store", async () => {
  const p = await sumProject();
  p.write({
    '.intent/session-demo.cue': p.read('.intent/session-demo.cue').replace('test/sum.test.js', '-v'),
  });
  for (const line of [
    'beads demo',
    'decision request --prompt Why?',
    'bead-status DEMO-001 --status blocked',
  ])
    expect((await p.json(line.split(' '), { env: { INTENT_ATTEMPT: 'a' } })).error.code).toBe(
      'not_for_agents',
    );
  expect((await p.ok(['next', '--claim'])).warnings).toEqual([
    expect.stringContaining('`intent beads demo`'),
  ]);
});
