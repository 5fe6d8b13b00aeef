import { describe, expect, test } from 'vitest';
import { ALLOWED, BOT, discordProject, STRANGER } from '../support/discord-project.js';
import { IDS } from '../support/discord-server.js';
import { answerOf, ask, TRADEOFF, until } from '../support/loopback.js';
import { project } from '../support/project.js';

describe('decisions', () => {
  test('a click counts from an allowed role only, and updates the message', async () => {
    const { discord, repo, start } = await discordProject();
    const bot = await start();
    const id = await ask(repo, 'Which caching strategy?', ['Redis', 'SQLite'], ...TRADEOFF);
    const message = await until(() => discord.posted()[0]);
    expect(message.content).toMatch(
      /^\*\*⚖️ Tradeoff: Which caching strategy\?\*\*\n[^]*recommendation: Redis/,
    );
    discord.click(STRANGER, message, 0);
    const refusal = await until(() => discord.called(/callback/)[0]);
    expect(refusal.body).toMatchObject({
      type: 4,
      data: { flags: 64, content: expect.stringMatching(/not among/) },
    });
    discord.click(STRANGER, message, 1, [IDS.role]);
    expect(await answerOf(repo, id)).toMatchObject({ choice: 'SQLite', actor: 'user2 (discord:2)' });
    await until(() => message.components.length === 0);
    expect(message.content).toContain('✅ SQLite, answered by user2');
    expect(discord.called(/callback/)[1].body.type).toBe(6);
    bot.child.kill('SIGINT');
    expect((await bot.done).exit).toBe(0);
  });

  test("a click on another project's decision is left to that project's bot", async () => {
    const { discord, repo, start } = await discordProject();
    await start();
    const id = await ask(repo, 'Ship?');
    const own = await until(() => discord.posted()[0]);
    const foreign = JSON.parse(JSON.stringify(own).replaceAll(id, 'D-OTHER1'));
    discord.click(STRANGER, foreign, 0);
    discord.click(ALLOWED, foreign, 0);
    discord.click(ALLOWED, own, 1);
    expect((await answerOf(repo, id)).choice).toBe('No');
    // Discord takes one acknowledgement of a click, so a second bot's would make the right one's fail.
    expect(discord.called(/callback|webhooks/)).toHaveLength(1);
  });

  test.each([25, 100])('%i long options fit, and ping nobody', async (length) => {
    const { discord, repo, start } = await discordProject();
    const options = Array.from({ length }, (_, index) => `${index}${'x'.repeat(120)}: ${'*'.repeat(90)}`);
    const id = await ask(repo, `@everyone ${'_'.repeat(3000)}`, options);
    await start();
    const message = await until(() => discord.posted()[0]);
    expect(message).toMatchObject({
      allowed_mentions: { parse: [] },
      content: expect.not.stringContaining('@everyone'),
    });
    discord.click(ALLOWED, message, length - 1);
    expect((await answerOf(repo, id)).choice).toMatch(`${length - 1}x`);
    await until(() => message.content.includes('✅'));
  });

  test('one without options is answered in a form', async () => {
    const { discord, repo, start } = await discordProject();
    const id = await ask(repo, 'Which port?', []);
    await start();
    const message = await until(() => discord.posted()[0]);
    discord.click(ALLOWED, message, 0);
    const { custom_id } = (await until(() => discord.called(/callback/)[0])).body.data;
    const components = [{ type: 1, components: [{ type: 4, custom_id: 'answer', value: '8080' }] }];
    discord.interact(ALLOWED, message, 5, { custom_id, components });
    expect((await answerOf(repo, id)).choice).toBe('8080');
  });
});

describe('without an agent', () => {
  test('it reacts without typing, and answers about the work', async () => {
    const { discord, repo, start, answer } = await discordProject();
    const [bead] = await repo.plan({
      behaviors: [{ name: 'Join words', input: 'node slug.js "A b"', output: 'a-b' }],
    });
    repo.write({ 'slug.js': 'console.log("A-b")' });
    await repo.run(['bead-status', bead.id, '--status', 'success']);
    await start();
    discord.say(STRANGER, 'general', 'just shipped the new feature! 🚀');
    discord.say(STRANGER, 'general', 'does anyone know a good profiler?');
    await until(() => discord.called(/reactions\/🎉/)[0]);
    expect(discord.called(/typing/)).toEqual([]);
    expect(await answer(STRANGER, 'general', `${BOT} what failed?`)).toMatch(
      /DEMO-001.*should give `a-b` and gave `A-b`/,
    );
    expect(await answer(STRANGER, 'general', `<@&${IDS.botRole}> status`)).toBe(
      'demo: 0 of 1 completed, 1 failed',
    );
    await ask(repo, 'Ship?');
    expect(await answer(STRANGER, 'general', `${BOT} any decisions?`)).toMatch(/^D-\w+ Ship\?$/);
    expect(await answer(ALLOWED, 'dev', `${BOT} run the tests`)).toMatch(/needs an agent/);
    expect(discord.called(new RegExp(`POST.*${IDS.general}/messages`))).toHaveLength(3);
  });
});

describe('with an agent', () => {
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
});

test('an id without quotes is refused, since YAML would round it', async () => {
  const repo = project({ '.intent/config.yaml': 'chat:\n  discord:\n    server: 100000000000000001\n' });
  expect((await repo.json(['chat', 'discord'])).error.message).toMatch(/server needs quotes/);
});
