import { mkdirSync } from 'node:fs';
import { readConfig } from '../../adapters/store/config-file.js';
import { lockForCommand } from '../../adapters/store/run-lock.js';
import { ensureWorkspace, localPath, locate } from '../../adapters/store/workspace.js';
import { type Platform, setupProblems } from '../../domain/chat/setup.js';
import type { Context } from '../../domain/context.js';
import { EXIT, IntentError } from '../../domain/errors.js';
import { maskSecrets } from '../../domain/secrets.js';
import type { ChatConfig } from '../../domain/shapes/chat.js';
import { oneLine } from '../../domain/text.js';

export const messageOf = (ctx: Context, error: unknown) =>
  oneLine(maskSecrets(error instanceof Error ? error.message : String(error), ctx.env), 400);

/** Logs an error, since the bot must go on after a failure with one message. */
export const logError = (ctx: Context, error: unknown) => ctx.progress(`! ${messageOf(ctx, error)}`);

export const unreachable = (ctx: Context, platform: string, error: unknown, fix: string) =>
  new IntentError(
    'chat_unavailable',
    `Cannot use ${platform}: ${messageOf(ctx, error)}`,
    fix,
    EXIT.unavailable,
  );

/**
 * Returns a copy of the context whose signal also aborts when `lost` does. The caller aborts `lost` when it
 * loses its connection to the platform.
 */
export function untilLost({ cwd, env, now, progress, signal: stopped }: Context) {
  const lost = new AbortController();
  const signal = AbortSignal.any([lost.signal, stopped ?? lost.signal]);
  return { ctx: { cwd, env, now, progress, signal }, lost };
}

/**
 * Runs `serve` if the platform is fully set up and no other bot in this project is serving it. Two bots would
 * post everything twice.
 */
export async function asOnlyBot(
  ctx: Context,
  platform: Platform,
  serve: (config: ChatConfig) => Promise<void>,
): Promise<void> {
  const workspace = locate(ctx);
  const { chat } = await readConfig(workspace);
  const problems = setupProblems(platform, chat, ctx.env);
  const [first] = problems;
  if (first) throw new IntentError(first.code, problems.map(({ message }) => message).join(' '), first.fix);
  ensureWorkspace(workspace);
  mkdirSync(localPath(workspace), { recursive: true });
  const release = await lockForCommand(localPath(workspace, platform));
  if (!release) {
    const message = `\`intent chat ${platform}\` is already running here.`;
    throw new IntentError('locked', message, 'Stop that one first.', EXIT.locked);
  }
  try {
    await serve(chat);
  } finally {
    await release();
  }
}
