import { resolve } from 'node:path';
import type { Context } from '../../domain/context.js';
import type { HookEvent } from '../../domain/hooks/dialects.js';
import { underRunner } from '../beads/gate.js';
import { openSessions, type Session } from '../store/session.js';

/**
 * Returns the context with `cwd` set to the conversation's folder. An agent program may run its hooks from a
 * different folder.
 */
export function contextOfHook({ cwd, env, now, progress, signal }: Context, event: HookEvent): Context {
  return { cwd: resolve(cwd, event.cwd ?? '.'), env, now, progress, signal };
}

/**
 * The sessions that a hook should look at. There are none for an agent that intent itself started, because
 * that agent already has its brief and does not report for itself.
 */
export async function sessionsOfHook(ctx: Context): Promise<Session[]> {
  return underRunner(ctx) || ctx.env.INTENT_BRIEF_FILE ? [] : openSessions(ctx);
}
