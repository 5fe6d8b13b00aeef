import { expect, test } from 'vitest';
import { BOT, discordProject, STRANGER } from '../../support/discord-project.js';
import { IDS } from '../../support/discord-server.js';
import { ask, until } from '../../support/loopback.js';

test('a 429, a lost reply and a crash neither repeat nor miss one', async () => {
  const { discord, repo, start } = await discordProject();
  discord.trouble.push(429, 502);
  const first = await ask(repo, 'First?');
  const bot = await start();
  await until(() => discord.posted()[0]);
  bot.child.kill('SIGKILL');
  await bot.done;
  repo.write({ [`.intent/local/posts-${IDS.dev}.json`]: {} });
  await repo.ok(['decision', 'resolve', first, '--choice', 'No']);
  await ask(repo, 'Second?');
  await start();
  await until(() => discord.posted()[1]);
  expect(discord.posted().map(({ content }) => content)).toEqual([
    expect.stringMatching(/First[^]*✅ No/),
    expect.stringMatching(/Second/),
  ]);
});

test('it resumes a dropped connection, and answers a repeated event once', async () => {
  const { discord, start, answer } = await discordProject();
  await start();
  const first = discord.say(STRANGER, 'general', `${BOT} status`);
  discord.dispatch('MESSAGE_CREATE', first);
  await until(() => discord.replyTo(first));
  discord.drop(4000);
  await answer(STRANGER, 'general', `${BOT} what failed?`);
  expect([discord.logins, discord.posted().length]).toEqual([['identify', 'resume'], 2]);
});

test.each([
  ['a wrong token', { env: { DISCORD_BOT_TOKEN: 'wrong.secret' } }, /invalid token/i],
  ['a refused intent', { refuse: 4014 }, /4014|disallowed intents/i],
])('%s ends it with the cause', async (_name, { env, refuse }, cause) => {
  const { discord, repo } = await discordProject();
  Object.assign(discord.env, env);
  discord.refuse = refuse;
  const { exit, stderr } = await repo.run(['chat', 'discord'], { env: discord.env });
  expect([exit, stderr]).toEqual([69, expect.stringMatching(cause)]);
  expect(stderr).not.toContain(discord.env.DISCORD_BOT_TOKEN);
});

test('a token that is revoked while it runs ends it', async () => {
  const { discord, start } = await discordProject();
  const bot = await start();
  discord.drop(4004);
  expect(await bot.done).toMatchObject({ exit: 69, stderr: expect.stringContaining('4004') });
});
