import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { answerOf, ask, until } from '../../support/loopback.js';
import { outcome, slackProject } from '../../support/slack-project.js';

test('a restart neither repeats nor misses a decision, even without its notes', async () => {
  const { slack, repo, start } = await slackProject();
  const first = await ask(repo, 'First?');
  await ask(repo, 'Second?');
  const bot = await start();
  await until(() => slack.messages[1]);
  bot.child.kill('SIGKILL');
  await bot.done;
  rmSync(repo.path('.intent/local'), { recursive: true });
  await repo.ok(['decision', 'resolve', first, '--choice', 'No']);
  await ask(repo, 'Third?');
  await start();
  await until(() => slack.messages[2]);
  expect(slack.messages.map(({ text }) => text)).toEqual(['First?', 'Second?', 'Third?']);
  expect(await outcome(slack.messages[0])).toMatch(/^✅ No/);
});

test('it gets past a 429, repeats no post whose reply was lost, and reconnects through an outage', async () => {
  const { slack, repo, start } = await slackProject();
  slack.trouble.push(429, 503);
  const id = await ask(repo, 'Ship?');
  await start();
  await until(() => slack.messages[0]);
  slack.connectTrouble.push(503);
  slack.sockets[0].send(JSON.stringify({ type: 'disconnect', reason: 'refresh_requested' }));
  await until(() => slack.sockets[1]);
  await slack.click('U1', slack.messages[0], 0);
  expect((await answerOf(repo, id)).choice).toBe('Yes');
  await outcome(slack.messages[0]);
  expect(slack.messages).toHaveLength(1);
});

test.each(['invalid_auth', 'token_revoked'])('a reconnect refused with %s gives exit 69', async (refusal) => {
  const { slack, start } = await slackProject();
  const bot = await start();
  slack.connectTrouble.push(refusal);
  slack.sockets[0].terminate();
  const { exit, stderr } = await bot.done;
  expect([exit, stderr]).toEqual([69, expect.stringMatching(`Cannot use Slack: .*${refusal}`)]);
  expect(stderr).not.toMatch(/^ +at /m);
});

test('a second bot in the same project is refused', async () => {
  const { slack, repo, start } = await slackProject();
  await start();
  expect((await repo.json(['chat', 'slack'], { env: slack.env })).exit).toBe(75);
});
