import { resolve } from 'node:path';
import type { Context } from '../../domain/context.js';
import type { HookEvent } from '../../domain/hooks/dialects.js';
import { underRunner } from '../beads/gate.js';
import { openSessions, type Session } from '../store/session.js';

/** The context in the conversation's folder, which a program need not run its hooks in. */
export function contextOfHook({ cwd, env, now, progress, signal }: Context, event: HookEvent): Context {
  return { cwd: resolve(cwd, event.cwd ?? '.'), env, now, progress, signal };
}

/** The sessions that concern a hook. An agent that intent itself started has its own brief, and reports nothing. */
export async function sessionsOfHook(ctx: Context): Promise<Session[]> {
  return underRunner(ctx) || ctx.env.INTENT_BRIEF_FILE ? [] : openSessions(ctx);
}
