import { expect, test } from 'vitest';
import { ALLOWED, BOT, discordProject, STRANGER } from '../../support/discord-project.js';
import { IDS } from '../../support/discord-server.js';
import { until } from '../../support/loopback.js';

test("a request gets the channel's tools at most, and a change needs an allowed author", async () => {
  const { discord, start, answer, calls } = await discordProject({ agent: 'helper' });
  await start();
  expect(await answer(ALLOWED, 'general', `${BOT} delete the temp files`)).toMatch(
    /only WebSearch. Ask me in #dev/,
  );
  expect(await answer(ALLOWED, 'thread', `${BOT} delete the temp files`)).toMatch(/only WebSearch/);
  expect(await answer(STRANGER, 'dev', `${BOT} run the cleanup script`)).toMatch(/only allowed users/);
  expect(calls()).toEqual([]);
  expect(await answer(STRANGER, 'dev', `${BOT} look up React 19`)).toBe('Done, @\u200Beveryone');
  await answer(ALLOWED, 'dev', `${BOT} run the tests`);
  await answer(STRANGER, 'dev', `${BOT} what do you think about TypeScript?`);
  expect(calls().map(({ tools }) => tools)).toEqual(['WebSearch', 'WebSearch,Bash', '']);
  expect(calls()[1].prompt).not.toContain('cleanup');
  expect(calls().flatMap(({ token }) => token ?? [])).toEqual([]);
  expect(discord.called(/typing/)).toHaveLength(6);
});

test('it keeps typing while the agent works', async () => {
  const { discord, repo, start } = await discordProject({ agent: 'helper' });
  repo.write({
    'agent.cjs': `setInterval(() => require('node:fs').existsSync('go') && process.exit(), 50);`,
  });
  await start();
  const message = discord.say(ALLOWED, 'dev', `${BOT} run the tests`);
  await until(() => discord.called(/typing/)[1]);
  repo.write({ go: '' });
  expect((await until(() => discord.replyTo(message))).content).toMatch(/without a word/);
});

test('one that cannot be limited is never run', async () => {
  const { repo, start, answer, calls } = await discordProject({ agent: 'wild' });
  await start();
  expect(await answer(ALLOWED, 'dev', `${BOT} run the tests`)).toMatch(/cannot be limited/);
  expect(await answer(ALLOWED, 'dev', `${BOT} status`)).toBe('There is no work here yet.');
  expect(calls()).toEqual([]);
  expect((await repo.run(['doctor'])).stdout).toMatch(/chat agent.*cannot be limited/);
});

test('"do that" fetches what was said before the bot started', async () => {
  const { discord, start, answer, calls } = await discordProject({ agent: 'helper' });
  const author = { id: STRANGER, username: 'tester' };
  discord.messages.push({ id: '5', channel_id: IDS.dev, author, content: 'we need to run the migrations' });
  await start();
  await answer(ALLOWED, 'dev', `${BOT} can you do that?`);
  expect(calls()).toMatchObject([
    { tools: 'WebSearch,Bash', prompt: expect.stringContaining('run the migrations') },
  ]);
});

test('a burst gets one reply after the pause, in parts that fit', async () => {
  const { discord, repo, start, calls } = await discordProject({ agent: 'helper', settle_doubts: false });
  repo.write({ 'answer.txt': 'word '.repeat(700) });
  await start();
  const said = ['so', 'about the build', 'why does it hang?', 'how do I profile it?', 'on linux I mean'];
  const messages = said.map((text) => discord.say(STRANGER, 'general', text));
  await until(() => discord.posted()[1]);
  expect(discord.posted().map(({ message_reference }) => message_reference.message_id)).toEqual([
    messages[3].id,
    messages[3].id,
  ]);
  expect(calls()).toHaveLength(1);
});

test('it settles a doubt, but cannot choose to act', async () => {
  const { discord, repo, start, calls } = await discordProject({ agent: 'helper' });
  repo.write({ 'answer.txt': 'act' });
  const bot = await start();
  discord.say(ALLOWED, 'dev', 'the temp folder is getting big');
  await until(() => bot.stderr.includes('#dev ignore'));
  repo.write({ 'answer.txt': 'Celebrate.' });
  discord.say(ALLOWED, 'general', 'ten years at this company today');
  await until(() => discord.called(/reactions\/🎉/)[0]);
  expect(calls().map(({ tools }) => tools)).toEqual(['', '']);
});

test('interests grow from what it joins, and can be reset', async () => {
  const { repo, start, answer } = await discordProject({
    agent: 'helper',
    personality: { interests: ['chess'] },
  });
  await start();
  for (const what of ['types', 'speed', 'tooling'])
    await answer(STRANGER, 'general', `${BOT} do you like Gleam for its ${what}?`);
  await until(async () => (await repo.ok(['chat', 'personality'])).interests.includes('Gleam'));
  const action = async () =>
    (await repo.ok(['triage', '--message', 'tried gleam on the weekend'])).decision.action;
  expect(await action()).toBe('respond');
  expect((await repo.ok(['chat', 'personality', '--reset'])).interests).toEqual(['chess']);
  expect(await action()).toBe('ignore');
});
