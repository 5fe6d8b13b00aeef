import { join } from 'node:path';
import type { Env } from '../../../domain/context.js';
import { listNames } from '../../files/list.js';
import { codexHome } from '../codex-config.js';
import { eventsWith } from '../events.js';

/** The input count includes cached tokens, and the output count includes reasoning tokens. */
export interface CodexTokens {
  input_tokens?: number;
  output_tokens?: number;
}

interface CountEvent {
  payload?: { info?: { total_token_usage?: CodexTokens } | null };
}

/**
 * The two latest year, month or day folders in `folder`. A turn lasts a day at most, so it started in one of
 * them.
 */
const latestIn = (folder: string) =>
  listNames(folder)
    .filter((name) => /^\d+$/.test(name))
    .slice(-2)
    .map((name) => join(folder, name));

/**
 * Reads a turn's token counts from Codex's record in sessions/YEAR/MONTH/DAY. Codex prints no usage for a
 * turn that fails or is stopped, but still records it there.
 */
export function recordedTokens(thread: string, env: Env): CodexTokens | undefined {
  const years = latestIn(join(codexHome(env), 'sessions'));
  for (const day of years.flatMap(latestIn).flatMap(latestIn)) {
    const name = listNames(day).find((each) => each.endsWith(`${thread}.jsonl`));
    if (!name) continue;
    const counts: CountEvent[] = eventsWith('"total_token_usage"', join(day, name));
    return counts.flatMap(({ payload }) => payload?.info?.total_token_usage ?? []).at(-1);
  }
  return undefined;
}
