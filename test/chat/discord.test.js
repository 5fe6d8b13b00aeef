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

test('an id without quotes is refused, since YAML would round it', async () => {
  const repo = project({ '.intent/config.yaml': 'chat:\n  discord:\n    server: 100000000000000001\n' });
  expect((await repo.json(['chat', 'discord'])).error.message).toMatch(/server needs quotes/);
});
