import type { Bead } from '../../domain/beads/state.js';
import type { Context } from '../../domain/context.js';
import type { HookEvent } from '../../domain/hooks/dialects.js';
import { primerFor } from '../agents/prime.js';
import { getStatus } from '../beads/status.js';
import { ownClaims } from './claimant.js';
import { contextOfHook, sessionsOfHook } from './sessions.js';

/** What a new or compacted conversation should know. Undefined where nothing has been planned. */
export async function primeConversation(caller: Context, event: HookEvent): Promise<string | undefined> {
  const ctx = contextOfHook(caller, event);
  const sessions = await sessionsOfHook(ctx);
  if (sessions.length === 0) return undefined;
  const own = sessions.flatMap((session) => ownClaims(ctx, session, event.conversation));
  const isOwn = ({ id, session }: Bead) =>
    own.some((claim) => claim.bead.id === id && claim.session.name === session);
  const { text, next } = primerFor(await getStatus(ctx), isOwn);
  return next ? `${text}\n\nNext: ${next}` : text;
}
