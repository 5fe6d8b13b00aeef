import type { Env } from '../context.js';
import type { Problem } from '../errors.js';
import type { ChatConfig } from '../shapes/chat.js';

export const PLATFORMS = ['slack', 'discord'] as const;
export type Platform = (typeof PLATFORMS)[number];

/** Each platform's environment variables for tokens, with the prefix that each token must have. */
export const TOKENS: Record<Platform, Record<string, string>> = {
  slack: { SLACK_BOT_TOKEN: 'xoxb-', SLACK_APP_TOKEN: 'xapp-' },
  discord: { DISCORD_BOT_TOKEN: '' },
};

const problem = (message: string, fix: string): Problem => ({ code: 'chat_not_set_up', message, fix });

function badIds(platform: Platform, { slack, discord, channels }: ChatConfig): string[] {
  if (platform === 'slack')
    return [slack?.channel ?? [], slack?.allowed_users ?? []]
      .flat()
      .filter((id) => !/^[A-Z][A-Z\d]+$/.test(id));
  const ids = [
    discord?.server,
    discord?.decisions_channel,
    discord?.allowed_users,
    discord?.allowed_roles,
    Object.values(channels).map(({ id }) => id),
  ];
  return ids.flat().flatMap((id) => (id === undefined || /^\d+$/.test(id) ? [] : id));
}

/** The problems that keep a platform's bot from starting. Their messages never include a token. */
export function setupProblems(platform: Platform, config: ChatConfig, env: Env): Problem[] {
  const tokens = Object.entries(TOKENS[platform]).flatMap(([name, start]) => {
    const fix = `Set it in the environment. docs/chat.md says where to get it.`;
    if (!env[name]) return problem(`${name} is not set.`, fix);
    if (/[^!-~]/.test(env[name]))
      return problem(`${name} holds a space or a character that no token has.`, fix);
    return env[name].startsWith(start) ? [] : problem(`${name} should start with ${start}.`, fix);
  });
  const needed = platform === 'slack' ? 'chat.slack.channel' : 'chat.discord.server';
  return [
    ...(config[platform]
      ? []
      : [problem(`${needed} is not set.`, 'Add it to .intent/config.yaml, as docs/chat.md shows.')]),
    ...badIds(platform, config).map((id) =>
      problem(`"${id}" is not a ${platform} id.`, 'Give the id in .intent/config.yaml, not the name.'),
    ),
    ...tokens,
  ];
}
