import type { StatedUsage } from '../../domain/agents/stated-usage.js';
import type { Env } from '../../domain/context.js';
import type { Agent } from '../../domain/shapes/team.js';
import type { Access } from './recipe.js';

export interface AgentCall {
  name: string;
  agent: Agent;
  prompt: string;
  access: Access;
  cwd: string;
  /** The user's folder, if `cwd` is a copy of it. */
  project?: string;
  timeoutMs: number;
  env?: Env;
  /** The dollars at which a tool that can watch its own spending should stop. */
  maxCost?: number | undefined;
  onOutput?(chunk: string): void;
  /** Is called with the usage that the agent reports, however its turn ended. */
  onUsage?(stated: StatedUsage): void;
}

export interface AgentReply {
  /** Its final answer. Empty if it did not get that far. */
  answer: string;
  /** How it ended, if not well: a phrase such as `exited 3: out of memory`. */
  trouble?: string;
  timedOut: boolean;
  /** True when the tool stopped at `maxCost`, with its work unfinished. */
  outOfMoney?: boolean;
}
