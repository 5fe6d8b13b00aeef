import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, ROOT } from '../../support/project.js';

test('a failure in the middle of 100 MB is found within a 64 MB heap', async () => {
  const noise = Buffer.from(`worker 7 ERROR retrying job 12345\n${'.'.repeat(150)}\n`.repeat(280_000));
  const failure = readFileSync(join(ROOT, 'test', 'fixtures', 'logs', 'jest.log'));
  const at = project({ 'big.log': Buffer.concat([noise, failure, noise]) });
  const [{ id }] = await at.plan({ behaviors: [{ name: 'Join words' }] });
  const env = { NODE_OPTIONS: '--max-old-space-size=64' };
  const { feedback } = await at.ok(['bead-status', id, '--status', 'failed', '--output', 'big.log'], { env });
  expect(feedback.evidence.tests[0]).toMatchObject({ name: 'slug > joins words', actual: '"hello_world"' });
  expect(at.read('.intent/feedback-demo.cue').length).toBeLessThan(10_000);
});
