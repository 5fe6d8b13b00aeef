// A project whose bot talks to a stand-in for Discord.
import { discordServer, IDS } from './discord-server.js';
import { startBot, until } from './loopback.js';
import { project } from './project.js';

export const ALLOWED = '1';
export const STRANGER = '2';
export const BOT = `<@${IDS.bot}>`;

/** Notes each call, then prints `answer.txt` if there is one. */
const AGENT = `
const fs = require('node:fs');
const call = { tools: process.argv[3], prompt: fs.readFileSync(0, 'utf8'), token: process.env.DISCORD_BOT_TOKEN };
fs.appendFileSync('calls.jsonl', JSON.stringify(call) + '\\n');
console.log(fs.existsSync('answer.txt') ? fs.readFileSync('answer.txt', 'utf8') : 'Done, @everyone');
`;

export async function discordProject(chat = {}) {
  const discord = await discordServer();
  const command = [process.execPath, 'agent.cjs'];
  const config = {
    agents: { helper: { command, limit_tools: ['--tools', '{tools}'] }, wild: { command } },
    chat: {
      pause_s: 0.5,
      channels: { general: { tools: ['WebSearch'] }, dev: { tools: ['WebSearch', 'Bash'] } },
      discord: {
        server: IDS.server,
        decisions_channel: IDS.dev,
        allowed_users: [ALLOWED],
        allowed_roles: [IDS.role],
      },
      ...chat,
    },
  };
  const repo = project({ '.intent/config.yaml': config, 'agent.cjs': AGENT, 'calls.jsonl': '' });
  return {
    discord,
    repo,
    start: () => startBot(repo, 'discord', discord.env),
    calls: () =>
      repo
        .read('calls.jsonl')
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    async answer(...said) {
      const message = discord.say(...said);
      return (await until(() => discord.replyTo(message))).content;
    },
  };
}
