import { TOKENS } from '../chat/setup.js';
import type { Env } from '../context.js';

const CHAT_TOKENS = Object.values(TOKENS).flatMap((tokens) => Object.keys(tokens));
const OWN_SECRETS = [...CHAT_TOKENS, 'INTENT_QUEUE_PASSWORD'];

/**
 * The environment without intent's own secrets, which no agent needs. Names are compared in any letter case,
 * as Windows compares them.
 */
export function withoutOwnSecrets(env: Env): Env {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !OWN_SECRETS.includes(name.toUpperCase())),
  );
}
