// Decides whether a claim belongs to the caller of a hook. The actor alone cannot show that, since a person
// and all their conversations share one user name.
import * as v from 'valibot';
import type { Context, Env } from '../context.js';
import { Count, Name, Texts } from '../shapes/common.js';

/** What could be seen of whoever made a claim. */
export const Claimant = v.object({
  /** The ids of the conversations that it was made in. One agent that starts another gives two. */
  conversations: Texts,
  /** True if they come from the environment of a server, which may outlive the conversation that started it. */
  ids_may_be_stale: v.boolean(),
  /** The processes that it was made under, nearest first. */
  processes: v.array(Count),
  /** True if nothing showed a terminal or an agent program, as when a script made it. */
  anonymous: v.boolean(),
  root: Name,
});

export type Claimant = v.InferOutput<typeof Claimant>;

/** Whoever calls a hook. */
export interface HookCaller {
  actor: string;
  root: string;
  /** The id that came on stdin. */
  conversation: string | undefined;
  /** The ids in the hook's own environment. */
  inherited: readonly string[];
  /** The process of the program that runs the hook. */
  host(): number | undefined;
}

/** Each program puts these in the environment of its shell. Claude Code and Copilot give them to a server too. */
const CONVERSATION_VARIABLES = ['CLAUDE_CODE_SESSION_ID', 'CODEX_SESSION_ID', 'COPILOT_AGENT_SESSION_ID'];

/** These show an agent program that names no conversation. */
const PROGRAM_VARIABLES = ['GEMINI_CLI', 'OPENCODE', 'CURSOR_AGENT'];

export const conversationsIn = (env: Env) => CONVERSATION_VARIABLES.flatMap((name) => env[name] || []);

export function claimantOf(
  { env, served }: Context,
  seen: { root: string; processes: number[]; hasTerminal: boolean },
): Claimant {
  const conversations = served?.conversation ? [served.conversation] : conversationsIn(env);
  const isAgent =
    served !== undefined || conversations.length > 0 || PROGRAM_VARIABLES.some((name) => env[name]);
  return {
    conversations,
    ids_may_be_stale: served !== undefined && served.conversation === undefined,
    processes: seen.processes,
    anonymous: !isAgent && !seen.hasTerminal,
    root: seen.root,
  };
}

/** True if the claim that `actor` holds is the caller's own. Where that is unsure, it is not. */
export function isOwnClaim(actor: string, claimant: Claimant, caller: HookCaller): boolean {
  const { conversations, ids_may_be_stale, processes, anonymous, root } = claimant;
  if (caller.conversation !== undefined && conversations.includes(caller.conversation)) return true;
  if (actor !== caller.actor) return false;
  if (anonymous) return root === caller.root;
  const namesAnother = conversations.some((id) => !caller.inherited.includes(id));
  if (namesAnother && !ids_may_be_stale) return false;
  const host = caller.host();
  return host !== undefined && processes.includes(host);
}
