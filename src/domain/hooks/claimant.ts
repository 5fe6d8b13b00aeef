// Decides whether a claim belongs to the caller of a hook. Comparing the actor's name is not enough, since a
// person and all their conversations with agents share one user name.
import * as v from 'valibot';
import type { Context, Env } from '../context.js';
import { Count, Name, Texts } from '../shapes/common.js';

/** What intent could observe about whoever made a claim. */
export const Claimant = v.object({
  /**
   * The ids of the conversations that the claim was made in. There are two if one agent had started another.
   */
  conversations: Texts,
  /**
   * True if those ids come from the environment of a server, which may outlive the conversation that started
   * it.
   */
  ids_may_be_stale: v.boolean(),
  /** The ids of the ancestors of the process that made the claim, nearest first. */
  processes: v.array(Count),
  /** True if there was no sign of a terminal or an agent program, as when a script made the claim. */
  anonymous: v.boolean(),
  root: Name,
});

export type Claimant = v.InferOutput<typeof Claimant>;

/** Whoever calls a hook. */
export interface HookCaller {
  actor: string;
  root: string;
  /** The conversation id in the hook's input. */
  conversation: string | undefined;
  /** The conversation ids in the hook's own environment. */
  inherited: readonly string[];
  /** The process of the program that runs the hook. */
  host(): number | undefined;
}

/**
 * The variables in which agent programs give their shell the conversation's id. Claude Code and Copilot also
 * set them for a server that they start.
 */
const CONVERSATION_VARIABLES = ['CLAUDE_CODE_SESSION_ID', 'CODEX_SESSION_ID', 'COPILOT_AGENT_SESSION_ID'];

/** Variables that identify an agent program which gives no conversation id. */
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

/**
 * True if the claim that `actor` holds was made by the hook's caller. False if that cannot be established.
 */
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
