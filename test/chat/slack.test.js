import { expect, test } from 'vitest';
import { answerOf, ask, startBot, TRADEOFF, until } from '../support/loopback.js';
import { project } from '../support/project.js';
import { outcome, slackProject } from '../support/slack-project.js';

test('an allowed click answers a decision once, and the message says who', async () => {
  const { slack, repo, start } = await slackProject();
  const bot = await start();
  const id = await ask(repo, 'Which caching strategy?', ['Redis: Shared', 'SQLite'], ...TRADEOFF);
  const message = await until(() => slack.messages[0]);
  expect(message.text).toBe('⚖️ Tradeoff: Which caching strategy?');
  expect(message.blocks[1].text.text).toMatch(/recommendation: Redis\n• Redis: Shared/);
  const open = structuredClone(message);

  await slack.click('U9', open, 0);
  await until(() => slack.called('chat.postEphemeral')[0]);
  await Promise.all([slack.click('U1', open, 1), slack.click('U1', open, 1)]);
  expect(await answerOf(repo, id)).toMatchObject({ choice: 'SQLite', actor: 'reviewer (slack:U1)' });
  expect(await outcome(message)).toBe('✅ SQLite, answered by reviewer (slack:U1)');
  await slack.click('U2', open, 0);
  await until(() => slack.called('chat.postEphemeral').some(({ body }) => body.user === 'U2'));
  expect(slack.called('chat.postEphemeral').map(({ body }) => [body.user, body.text])).toEqual([
    ['U9', expect.stringMatching(/not among/)],
    ['U2', expect.stringMatching(/already answered by reviewer/)],
  ]);
  bot.child.kill('SIGINT');
  expect(await bot.done).toMatchObject({ exit: 0, stdout: 'Stopped.\n' });
});

test('a bot that shares its app says so, and asks for a click again that was meant for the other', async () => {
  const { slack, repo, start } = await slackProject();
  await start();
  const id = await ask(repo, 'Which port?', []);
  const message = await until(() => slack.messages[0]);
  const other = project({ '.intent/config.yaml': repo.read('.intent/config.yaml') });
  const otherBot = await startBot(other, 'slack', slack.env);
  expect.soft(otherBot.stderr).toContain('This Slack app has 2 connections');
  await slack.click('U1', message, 0);
  const view = { callback_id: `intent:${id}:form`, state: { values: { answer: { text: { value: '80' } } } } };
  expect(await slack.interact('U1', { type: 'view_submission', view })).toEqual({
    response_action: 'errors',
    errors: { answer: expect.stringContaining('Try again') },
  });
  const told = await until(() => slack.called('chat.postEphemeral')[0]);
  expect(told.body).toMatchObject({ user: 'U1', text: expect.stringContaining('Try again') });
});

test('a long decision fits, gets a menu, pings nobody and shows no token', async () => {
  const { slack, repo, start } = await slackProject();
  const options = Array.from(
    { length: 100 },
    (_, index) => `${100 - index} ${'x'.repeat(90)}: ${'y'.repeat(90)}`,
  );
  const id = await ask(
    repo,
    `<!channel> <@U1> @everyone ${slack.env.SLACK_BOT_TOKEN} ${'z'.repeat(5000)}`,
    options,
  );
  await start();
  const message = await until(() => slack.messages[0]);
  expect(JSON.stringify([message.text, message.blocks])).not.toMatch(/<!channel|<@U1|@everyone|xoxb/);
  await slack.click('U1', message, 99);
  expect((await answerOf(repo, id)).choice).toBe(`1 ${'x'.repeat(90)}`);
});

test('a decision without options is answered in a form', async () => {
  const { slack, repo, start } = await slackProject();
  const id = await ask(repo, 'Which port?', []);
  await start();
  await slack.click('U1', await until(() => slack.messages[0]), 0);
  const { view } = (await until(() => slack.called('views.open')[0])).body;
  await slack.interact('U1', {
    type: 'view_submission',
    view: { ...view, state: { values: { answer: { text: { value: '8080' } } } } },
  });
  expect((await answerOf(repo, id)).choice).toBe('8080');
});

test.each([
  ['C1', { SLACK_APP_TOKEN: '' }, 2, /SLACK_APP_TOKEN is not set/],
  ['C1', { SLACK_BOT_TOKEN: 'xapp-wrong-secret' }, 2, /should start with xoxb-/],
  ['#dev', {}, 2, /"#dev" is not a slack id/],
  ['C1', { SLACK_BOT_TOKEN: 'xoxb-wrong-secret' }, 69, /invalid_auth/],
  ['C1', { SLACK_APP_TOKEN: 'xapp-wrong-secret' }, 69, /invalid_auth/],
  ['C2', {}, 69, /channel_not_found/],
])('channel %s with %j names what is wrong, and no token', async (channel, wrong, exit, message) => {
  const { slack, repo } = await slackProject(channel);
  const env = { ...slack.env, ...wrong };
  const result = await repo.run(['chat', 'slack'], { env });
  expect(result).toMatchObject({ exit, stdout: '', stderr: expect.stringMatching(message) });
  expect(result.stderr).not.toContain('wrong-secret');
  expect((await repo.run(['doctor'], { env })).stdout).toMatch(
    exit === 2 ? message : /has its settings and tokens/,
  );
});
