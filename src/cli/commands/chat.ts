import { asOnlyBot } from '../../app/chat/start.js';
import type { Handler } from '../command.js';

const stopped = { data: {}, text: () => 'Stopped.' };

export const slack: Handler = async (_args, terminal) => {
  await asOnlyBot(terminal, 'slack', async (config) =>
    (await import('../../chat/slack.js')).serveSlack(terminal, config),
  );
  return stopped;
};

export const discord: Handler = async (_args, terminal) => {
  await asOnlyBot(terminal, 'discord', async (config) =>
    (await import('../../chat/discord.js')).serveDiscord(terminal, config),
  );
  return stopped;
};
