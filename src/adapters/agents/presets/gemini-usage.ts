import { join } from 'node:path';
import { totalUsage } from '../../../domain/agents/usage.js';
import type { Env } from '../../../domain/context.js';
import type { Usage } from '../../../domain/shapes/usage.js';
import { listNames } from '../../files/list.js';
import { eventsWith } from '../events.js';
import { usageOf } from '../figures.js';
import { userFolder } from './gemini-settings.js';

/** The input count includes cached tokens. Thinking tokens are in the total only, not in the output count. */
export interface GeminiStats {
  input_tokens?: number;
  output_tokens?: number;
  total_tokens?: number;
}

interface RecordedReply {
  id?: string;
  tokens?: { input?: number; output?: number; thoughts?: number } | null;
}

export function usageOfStats({ input_tokens = 0, output_tokens = 0, total_tokens = 0 }: GeminiStats): Usage {
  return usageOf({ input: [input_tokens], output: [Math.max(output_tokens, total_tokens - input_tokens)] });
}

function usageOfRecord(path: string): Usage {
  const replies: RecordedReply[] = eventsWith('"tokens"', path);
  // Count each reply once. Gemini CLI records it again whenever one of its tool calls changes state.
  const byId = new Map(replies.map(({ id, tokens }) => [id, tokens]));
  const usages = [...byId.values()].map((tokens) =>
    usageOf({ input: [tokens?.input], output: [tokens?.output, tokens?.thoughts] }),
  );
  return totalUsage(usages);
}

/**
 * Reads a turn's usage from Gemini CLI's record in tmp/PROJECT/chats. It prints no usage for a turn that is
 * stopped, but still records it there.
 */
export function recordedUsage(session: string, env: Env): Usage {
  const projects = join(userFolder(env), 'tmp');
  for (const project of listNames(projects)) {
    const chats = join(projects, project, 'chats');
    const name = listNames(chats).findLast((each) => each.endsWith(`-${session.slice(0, 8)}.jsonl`));
    if (name) return usageOfRecord(join(chats, name));
  }
  return {};
}
