// A project whose bot talks to a stand-in for Slack.
import { startBot, until } from './loopback.js';
import { project } from './project.js';
import { slackServer } from './slack-server.js';

export async function slackProject(channel = 'C1') {
  const slack = await slackServer();
  const repo = project({
    '.intent/config.yaml': { chat: { slack: { channel, allowed_users: ['U1', 'U2'] } } },
  });
  return { slack, repo, start: () => startBot(repo, 'slack', slack.env) };
}

/** Waits for the line that takes the place of a message's buttons once it is answered. */
export const outcome = (message) => until(() => message.blocks.at(-1).text?.text);
