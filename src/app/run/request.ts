import type { AgentChoice } from '../agents/ask.js';

export interface RunRequest extends AgentChoice {
  session: string;
  /**
   * How many attempts may run at once. If it is given at all, even as 1, each attempt gets a copy of the
   * project.
   */
  parallel?: number;
  /** A Redis URL. The attempts then run on workers. */
  queue?: string;
  max_attempts?: number;
  /** For one agent's turn. */
  timeout_s?: number;
  /** For the whole run. */
  max_minutes?: number;
  /** No attempt starts once the run has used this many dollars, or tokens. */
  max_cost?: number;
  max_tokens?: number;
  wait?: boolean;
}
