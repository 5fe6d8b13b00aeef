import { join } from 'node:path';
import type { Env } from '../../../domain/context.js';
import { listNames } from '../../files/list.js';
import { codexHome } from '../codex-config.js';
import { eventsWith } from '../events.js';

/** The input holds the cached tokens, and the output holds the reasoning. */
export interface CodexTokens {
  input_tokens?: number;
  output_tokens?: number;
}

interface CountEvent {
  payload?: { info?: { total_token_usage?: CodexTokens } | null };
}

/** A turn lasts a day at most, so it started in one of the two latest folders at each level. */
const latestIn = (folder: string) =>
  listNames(folder)
    .filter((name) => /^\d+$/.test(name))
    .slice(-2)
    .map((name) => join(folder, name));

/** Codex prints no usage for a turn that fails or is stopped, but counts it in sessions/YEAR/MONTH/DAY. */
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
