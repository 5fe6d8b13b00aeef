import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/project.js';
import { redisServer, startWorker } from '../support/redis.js';
import { plannedProject } from '../support/run.js';

/** Tries the checks as its brief says, before and after the work. */
const AGENT = `try=$(sed -n 's/.*\`\\(.*intent check [^\`]*\\)\` tries.*/\\1/p' "$INTENT_BRIEF_FILE")
$try; echo "exit $?"
echo ok unseen > a.txt
$try; echo "exit $?"
cat "$INTENT_ORDER_FILE"
`;

test("a worker's agent tries its checks with intent check, and is shown no hidden one", async () => {
  const checks = [
    { kind: 'file', path: 'a.txt', expect: { contains: ['ok'] } },
    { kind: 'file', path: 'a.txt', expect: { contains: ['unseen'] }, hidden: true },
  ];
  const p = await plannedProject([{ name: 'Write a file', checks }], { files: { 'agent.sh': AGENT } });
  const redis = await redisServer();
  const log = join(scratch(), 'log');
  startWorker(p, redis.url, ['--agent-command', `sh agent.sh > "${log}" 2>&1`]);
  await p.ok(['run', 'demo', '--queue', redis.url, '--max-attempts', '1']);
  const seen = readFileSync(log, 'utf8');
  expect(seen).toMatch(/✗ .*a\.txt[^]*exit 1\n✓ .*a\.txt[^]*exit 0\n.*"a\.txt"/);
  expect(seen).not.toContain('unseen');
});
