import { canBeLimited } from '../../adapters/agents/index.js';
import { PLATFORMS, setupProblems } from '../../domain/chat/setup.js';
import type { Context } from '../../domain/context.js';
import { agentIn } from '../../domain/routing/team.js';
import type { Config } from '../../domain/shapes/config.js';
import type { Diagnosis } from '../doctor/diagnosis.js';

/**
 * Checks the settings of each configured platform, without connecting to it. Problems are only warnings,
 * because tokens are often set only on the machine where the bot runs.
 */
export function chatHealth(ctx: Context, config: Config): Diagnosis[] {
  const { chat } = config;
  const found = PLATFORMS.flatMap((platform): Diagnosis[] => {
    const settings = chat[platform];
    const subject = `chat ${platform}`;
    if (!settings) return [];
    const problems = setupProblems(platform, chat, ctx.env).map(({ message, fix }) => ({ message, fix }));
    if (
      settings.allowed_users.length === 0 &&
      !(platform === 'discord' && chat.discord?.allowed_roles.length)
    ) {
      problems.push({
        message: 'allows nobody to answer decisions',
        fix: `List ids in chat.${platform}.allowed_users.`,
      });
    }
    if (problems.length === 0) return [{ subject, status: 'ok', message: 'has its settings and tokens' }];
    return problems.map((problem) => ({ subject, status: 'warning', ...problem }));
  });
  if (chat.agent === undefined || canBeLimited(agentIn(config, chat.agent))) return found;
  const fix = 'Use the claude or opencode preset, or give its command `limit_tools`.';
  return [
    ...found,
    {
      subject: 'chat agent',
      status: 'warning',
      message: 'cannot be limited to tools, so chat will not use it',
      fix,
    },
  ];
}
