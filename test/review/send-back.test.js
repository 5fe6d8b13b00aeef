import { expect, test } from 'vitest';
import { HONEST, ID, SHOUT, testFile, textProject, TRIM } from '../support/proof.js';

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
